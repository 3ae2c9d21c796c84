package walk

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var testNeedles = []string{"null_resource", "terraform_data", "ignore_changes all", "ignore_changes *", "replace_triggered_by"}

func TestPrefilter(t *testing.T) {
	filter := newPrefilter(testNeedles)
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
			`ignore_changes = [tags["["]], "*"`, "ignore_changes = [tags]\nall", "ignore_changes = [tags, allowed]", "ignore_changes = [a] # \"*\"",
		},
	} {
		for _, text := range texts {
			if filter.matches([]byte(text)) != want {
				t.Errorf("matches(%.60q) = %v", text, !want)
			}
		}
	}
}

// The single pass skips most positions, and must still find a needle at any.
func TestPrefilterAgreesWithPlainSearch(t *testing.T) {
	filter := newPrefilter(testNeedles)
	pieces := rapid.SampledFrom([]string{"null_resource", "null_", "resource", "terraform_dat", "a", "ignore_changes", " = ", "all", "[", "]", `"*"`, "x", "\n"})
	rapid.Check(t, func(t *rapid.T) {
		text := []byte(strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "pieces"), ""))
		if want := slices.ContainsFunc(testNeedles, func(needle string) bool { return Holds(text, needle) }); filter.matches(text) != want {
			t.Fatalf("matches(%q) = %v", text, !want)
		}
	})
}

func TestNeedles(t *testing.T) {
	long := strings.Repeat("long", 2000)
	for _, c := range []struct {
		needle, text string
		want         bool
	}{
		{`"${`, `a = "${b}"`, true},
		{`"${`, `a = "x${b}"`, false},
		{"${", `a = "x${b}"`, true},
		{"${", `a = "$b{"`, false},
		{"x", "x", true},
		{"x", "", false},
		{"", "anything", true},
		{"é", "café", true},
		{"id all", "id = all", true},
		{"id all", "id = none", false},
		{"aa x", "aaa x", true},
		{"triggers $", "triggers = {}", true},
		{"triggers $", "triggers_replace = {}", false},
		{long, "a" + long, true},
		{long, long[1:], false},
		{"name " + long, "name = " + long, true},
	} {
		inOnePass := newPrefilter([]string{"null_resource", c.needle}).matches([]byte(c.text))
		if alone := Holds([]byte(c.text), c.needle); alone != c.want || inOnePass != c.want {
			t.Errorf("%.20q in %.20q: Holds = %v, the prefilter = %v, want %v", c.needle, c.text, alone, inOnePass, c.want)
		}
	}
}

func TestAnyNeedleIsFoundAnywhere(t *testing.T) {
	text := rapid.OneOf(rapid.StringOf(rapid.RuneFrom([]rune("ab \"${[]#/*_\n\x00"))), rapid.String())
	// A needle with a space describes an argument, and is not searched for as it is written.
	word := rapid.Map(text, func(s string) string { return strings.ReplaceAll(s, " ", "") })
	rapid.Check(t, func(t *rapid.T) {
		needles := rapid.SliceOfN(word, 1, 4).Draw(t, "needles")
		src := []byte(text.Draw(t, "before") + needles[0] + text.Draw(t, "after"))
		if !newPrefilter(needles).matches(src) || !Holds(src, needles[0]) {
			t.Fatalf("%q is not found in %q", needles[0], src)
		}
	})
}

func TestDirsNamedIn(t *testing.T) {
	got := DirsNamedIn("top/env", []byte(`a = "./x" b = "../m//y/" c = "..\\z" d = "git::./no" e = ".hidden/no" f = "./open`))
	want := []string{Resolve("top", "env/x"), Resolve("top", "m/y"), Resolve("top", "z")}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkPrefilter(b *testing.B) {
	filter := newPrefilter(testNeedles)
	text := []byte(strings.Repeat("resource \"aws_sqs_queue\" \"q\" {\n  name = var.name\n  lifecycle {\n    ignore_changes = [tags]\n  }\n}\n", 1000))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if filter.matches(text) {
			b.Fatal("matched")
		}
	}
}

func TestNeedlesAboutValues(t *testing.T) {
	for _, c := range []struct {
		needle  string
		in, out []string
	}{
		{`a "`, []string{`a = "b"`, `a /* c */ = ("b")`, `a = [b.c, "d"]`, "a = {\n # }\n b = \"c\"\n}", `a = [b["]"], "c"]`},
			[]string{`a "b" {}`, `a = b["c"]`, `a = [b["c"]]` + "\nd = \"e\"", `a = { b = c }, "d"`, "a = ["}},
		{"z .", []string{"z = [b.c]\n", "z = [b[0].c.d]\n", "z = var.b\n", "z = [b] == c ? d : e\n", "z = [b[c]]\n", `"z": ["b"]`, "z = [f(b)]\n"},
			[]string{"z = all\n", "z = []\n", "z = [\n  b, # c.d\n  e[0].f,\n  g[\"h.i\"],\n] }"}},
	} {
		for _, text := range slices.Concat(c.in, c.out) {
			if got := Spells([]byte(text), c.needle); got != slices.Contains(c.in, text) {
				t.Errorf("Spells(%q, %q) = %v", text, c.needle, got)
			}
		}
	}
}
