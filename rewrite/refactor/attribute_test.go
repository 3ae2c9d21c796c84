package refactor

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/flow"
)

func TestRenameAttribute(t *testing.T) {
	subject := func(lines ...string) string { return block(`resource "t" "a"`, append(lines, "old = 1")...) }
	watching := func(value string) string {
		return block(`resource "t" "w"`, block("lifecycle", "replace_triggered_by = "+value))
	}
	counted := subject("count = 2")
	transformtest.Run(t, cases{
		{Name: "the argument and its override", Input: subject() + "-- override.tf --\n" + subject(), Grades: "safe", Has: `{ new = 1 } resource "t" "a" { new = 1 }`},
		{Name: "reads", Input: subject() + output(`[t.a.old.k, t.a["old"].k, t.a.other.old, t.b.old]`), Grades: "safe", Has: `[t.a.new.k, t.a["new"].k, t.a.other.old, t.b.old]`},
		{Name: "an index and a splat", Input: counted + output("[t.a[var.i].old, t.a[*].old]"), Grades: "safe", Has: "[t.a[var.i].new, t.a[*].new]"},
		{Name: "a loop over a local", Input: counted + "locals { all = t.a }\n" + output("[for r in local.all : r.old]"), Grades: "safe", Has: ": r.new]"},
		{Name: "self", Input: subject(block(`provisioner "local-exec"`, "command = [self.old, var.v.old]")), Grades: "safe", Has: "[self.new, var.v.old]"},
		{Name: "ignore_changes", Input: subject(block("lifecycle", `ignore_changes = [old["k"], other, 1]`)), Grades: "safe", Has: `[new["k"], other, 1]`},
		{Name: "replace_triggered_by", Input: counted + watching("[t.a, t.a[0].old, t.a[0].other]"), Grades: "safe", Has: "[t.a, t.a[0].new, t.a[0].other]"},
		{Name: "an expression in replace_triggered_by", Input: subject() + watching("[md5(t.a.old)]"), Grades: "safe", Has: "md5(t.a.new)"},
		{Name: "a key in replace_triggered_by", Input: subject() + watching("[t.b[t.a.old]]"), Grades: "safe", Has: "t.b[t.a.new]"},
		{Name: "a computed name", Input: counted + output("t.a[*][var.name]"), Grades: "manual", Says: "computed name"},
		{Name: "the whole resource escapes", Input: subject() + output("t.a"), Grades: "review", Says: "it escapes"},
	}, once(func(p *rewrite.Pass, f *rewrite.Finding) {
		r := p.Module.Lookup(address("t.a"))
		attribute := FindAttribute(p, r, "old", p.Flow.Uses(r.Address))
		RenameAttribute(f, attribute, "new")
		for _, use := range attribute.Uses {
			if use.Kind == flow.Escape && use.Shape.Attribute == "" {
				f.Raise(rewrite.GradeReview, use.Expr.Range(), "it escapes")
			}
		}
	}))
}
