package ignored

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
)

func TestAKeyIsAddedUnlessAWorkingEntryCoversIt(t *testing.T) {
	resource := func(body string) string { return "resource \"aws_instance\" \"a\" {\n" + body + "\n}\n" }
	ignoring := func(list string) string { return resource("lifecycle {\nignore_changes = " + list + "\n}") }
	owner := addr.Path{}.With("tags", addr.Attribute).With("Owner", addr.Key)
	transformtest.Run(t, []transformtest.Case{
		{Name: "no lifecycle block", Input: resource(""), Grades: "safe", Has: `tags["Owner"], # set by a policy`},
		{Name: "another entry", Input: ignoring("[ami]"), Grades: "safe", Has: `tags["Owner"]`},
		{Name: "the key", Input: ignoring(`[tags["Owner"]]`)},
		{Name: "the map", Input: ignoring("[tags]")},
		{Name: "all", Input: ignoring("all")},
		{Name: "a key after a dot, which the engines do not follow", Input: ignoring("[tags.Owner]"), Grades: "safe", Has: `tags["Owner"]`},
		{Name: "no list", Input: ignoring("var.list"), Grades: "manual", Says: "not a literal list"},
	}, rewrite.Transform{Name: "ignore-owner", Run: func(p *rewrite.Pass) []rewrite.Finding {
		r := p.Module.Resources("aws_instance")[0]
		if Covers(p, r, owner) {
			return nil
		}
		f := rewrite.Safe(r.Header, "a policy sets the owner")
		Add(&f, r, "a policy", owner)
		return []rewrite.Finding{f}
	}})
}
