package walk

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

var testNeedles = append(syntax.Words("null_resource", "terraform_data", "replace_triggered_by"), syntax.Needle{Word: "ignore_changes", Form: syntax.NotPlainPaths})

func TestPrefilter(t *testing.T) {
	filter := newPrefilter(testNeedles, nil)
	for want, texts := range map[bool][]string{
		true: {
			"null_resource", `"null\u005fresource"`, `"null\U0000005fresource"`, "\xff\xfer\x00", "r\x00e\x00", "caf\xe9",
			"ignore_changes = all", "ignore_changes\t=\t(all)", `"ignore_changes": "all"`, "ignore_changes = [all]",
			"ignore_changes /* why */ = all", "ignore_changes = [\n # ]\n \"*\"\n]", `ignore_changes = ["a", tags["b"], "*"]`,
			`ignore_changes = [tags["a//b"], "*"]`, `ignore_changes = [tags["#"], "*"]`, `ignore_changes = [tags["]]"], "*"]`,
			`"ignore_changes": ["tags[\"a]//\"]", "*"]`, `ignore_changes = [tags["\\"], "*"]`, `ignore_changes = [tags["${"]"}"], "*"]`,
			"ignore_changes = [" + strings.Repeat("a, ", 5000) + `"*"]`,
		},
		false: {
			"", "null_resourc", `"C:\users"`, `"\\u0041"`, "café",
			`ignore_changes = [tags["["]]`, "ignore_changes = [tags]\nall", "ignore_changes = [tags, allowed]", "ignore_changes = [a] # \"*\"",
		},
	} {
		for _, text := range texts {
			if filter.search([]byte(text)).needle != want {
				t.Errorf("matches(%.60q) = %v", text, !want)
			}
		}
	}
}

func TestPrefilterTellsItsFindingsApart(t *testing.T) {
	filter := newPrefilter(testNeedles, syntax.Words(`"map"`))
	for text, want := range map[string]contents{
		`resource "null_resource" "a" {}`: {needle: true},
		`type = "map"`:                    {sign: true},
		`source = var.s`:                  {computedSource: true},
		`source = "./a"`:                  {},
	} {
		if got := filter.search([]byte(text)); got != want {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestDirsNamedIn(t *testing.T) {
	got := DirsNamedIn("top/env", []byte(`a = "./x" b = "../m//y/" c = "..\\z" d = "git::./no" e = ".hidden/no" f = "./open`))
	want := []string{Resolve("top", "env/x"), Resolve("top", "m/y"), Resolve("top", "z")}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkPrefilter(b *testing.B) {
	filter := newPrefilter(testNeedles, nil)
	text := []byte(strings.Repeat("resource \"aws_sqs_queue\" \"q\" {\n  name = var.name\n  lifecycle {\n    ignore_changes = [tags]\n  }\n}\n", 1000))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if filter.search(text).needle {
			b.Fatal("matched")
		}
	}
}
