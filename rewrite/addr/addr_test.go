package addr

import (
	"fmt"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Address{
		"aws_instance.web":   Resource("aws_instance", "web"),
		"data.aws_ami.base":  Data("aws_ami", "base"),
		"ephemeral.secret.a": {KindEphemeral, "secret", "a"},
		"module.app":         Module("app"),
		"var.größe":          Variable("größe"),
		"local.a-b":          Local("a-b"),
		"output.url":         Output("url"),
		"each.key":           EachKey,
		"self":               Self,
	} {
		got, ok := Parse(text)
		if !ok || got != want || got.String() != text {
			t.Errorf("Parse(%s) = %#v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "a", "a.", "a.b.c", "a.b[0]", "data.a", "module.m.a.b", "a.b c", "a.1"} {
		if got, ok := Parse(text); ok || got.Exists() {
			t.Errorf("Parse(%q) = %#v, %v", text, got, ok)
		}
	}
}

func TestOfBlock(t *testing.T) {
	for _, c := range []struct {
		kind   string
		labels []string
		want   Address
	}{
		{"resource", []string{"t", "n"}, Resource("t", "n")},
		{"data", []string{"t", "n"}, Data("t", "n")},
		{"variable", []string{"n"}, Variable("n")},
		{"module", []string{"n"}, Module("n")},
		{"module", nil, Address{}},
		{"resource", []string{"t"}, Address{}},
		{"provider", []string{"null"}, Address{}},
	} {
		if got := OfBlock(c.kind, c.labels); got != c.want {
			t.Errorf("OfBlock(%s, %v) = %#v", c.kind, c.labels, got)
		}
	}
}

func TestParseAbsolute(t *testing.T) {
	for text, want := range map[string]Absolute{
		"t.n[0]":                           {"", Resource("t", "n")},
		`module.a["x.\"]"].module.b.t.n`:   {"module.a.module.b", Resource("t", "n")},
		`module.a[1].data.t.n["module.b"]`: {"module.a", Data("t", "n")},
		"module.a.module.b":                {"module.a", Module("b")},
	} {
		if got, ok := ParseAbsolute(text); !ok || got != want || got.String() != WithoutKeys(text) {
			t.Errorf("ParseAbsolute(%s) = %#v, %v", text, got, ok)
		}
	}
	if got, ok := ParseAbsolute("module.a.t"); ok {
		t.Errorf("half an address gives %#v", got)
	}
}

func TestParsePath(t *testing.T) {
	for text, want := range map[string]string{
		"tags.Team":         "tags.Team",
		`tags[ "Team" ]`:    `tags["Team"]`,
		"disk[0].size":      "disk[0].size",
		`tags["$${a}\n\""]`: `tags["$${a}\n\""]`,
		"disk[1.5]":         "",
		"disk[1e99]":        "",
		"tags[var.key]":     "",
		"":                  "",
	} {
		if got, ok := ParsePath(text); got.String() != want || ok != (want != "") {
			t.Errorf("ParsePath(%s) = %s, %v", text, got, ok)
		}
	}
}

func TestWithLeavesItsPathAlone(t *testing.T) {
	base := MustParsePath("a.b.c")
	plain, odd := base.With("d", Attribute), base.With("d e", Attribute)
	if plain.String() != "a.b.c.d" || odd.String() != `a.b.c["d e"]` {
		t.Errorf("got %s and %s", plain, odd)
	}
}

func TestUnion(t *testing.T) {
	for want, texts := range map[string][]string{
		"[tags]":          {`tags["a"]`, "tags"},
		`[a["b"]]`:        {"a.b.c", `a["b"]`},
		"[tags tags_all]": {"tags_all", "tags"},
		"[a.b]":           {`a["b"].c`, "a.b"},
		"[a[0].x a[1].x]": {"a[1].x", "a[0].x", "a[1].x"},
	} {
		var paths []Path
		for _, text := range texts {
			paths = append(paths, MustParsePath(text))
		}
		if got := fmt.Sprint(Union(paths[:1], paths[1:])); got != want {
			t.Errorf("Union(%v) = %s, want %s", texts, got, want)
		}
	}
}
