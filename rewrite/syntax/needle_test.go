package syntax

import (
	"slices"
	"testing"
)

func TestNeedles(t *testing.T) {
	for _, c := range []struct {
		needle  Needle
		in, out []string
	}{
		{Needle{Word: "ab"}, []string{"ab", "cabd", `"\u0061b"`}, []string{"", "a b", `"\\u0061b"`}},
		{Needle{}, []string{"", "anything"}, nil},
		{Needle{"acl", Whole}, []string{"acl", "acl = 1", `{"acl":1}`, `dynamic "acl"`}, []string{"oracle", "acls", "acl_id"}},
		{Needle{"f", Called}, []string{"f(a)", "1-f (a)", "core::f/**/(\n)", "\ufefff()", `"${\nf\t()}"`}, []string{"f", "if(a)", "fg(a)", `"f"(`}},
		{
			Needle{"a", Quoted},
			[]string{`a = "b"`, `a /* c */ = ("b")`, `a = [b.c, "d"]`, "a = {\n # }\n b = \"c\"\n}", `a = [b["]"], "c"]`, "a = ["},
			[]string{`a "b" {}`, `ba = "c"`, `a = [b["c"]]` + "\nd = \"e\"", `x { a = b } "d"`, `"a": "b"`},
		},
		{
			Needle{"z", NotPlainPaths},
			[]string{"z = all", "z = [all]", `z = ["*"]`, "z = [b.c]", "z = [b[0].c.d]", "z = var.b", "z = [b] == c ? d : e", "z = [b[c]]", `"z": ["b"]`, "z = [f(b)]"},
			[]string{"z = []\n", "z = [allowed] # \"*\"", "z = [\n  b, # c.d\n  e[0].f,\n  g[\"h.i\"],\n] }"},
		},
		{
			ComputedSource,
			[]string{"source = var.s", `source = "${var.s}/a"`, `source /**/ = "a" == b ? c : d`, `"source": "${var.s}"`},
			[]string{`source = "./a" # b`, `resource = var.s`, `source_dir = var.s`},
		},
	} {
		for _, text := range slices.Concat(c.in, c.out) {
			if got := c.needle.MayBeIn([]byte(text)); got != slices.Contains(c.in, text) {
				t.Errorf("%v in %q: got %v", c.needle, text, got)
			}
		}
	}
}
