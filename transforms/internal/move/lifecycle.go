package move

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

func (mv *mover) ignored() {
	for _, arg := range mv.r.Lifecycle("ignore_changes") {
		if module.IgnoresAll(arg) {
			mv.ifIgnoredSecret("", arg.Value.Range())
		}
	}
	for _, entry := range mv.r.Entries("ignore_changes") {
		_, steps := entry.Path()
		if len(steps) == 0 || steps[0].Name != "triggers" {
			continue
		}
		mv.Edit(edit.Rename(entry.File(), steps[0], "triggers_replace"))
		if len(steps) == 1 {
			mv.ifIgnoredSecret("", entry.Range())
		} else {
			mv.ignoredKey(entry, steps[1])
		}
	}
}

func (mv *mover) ignoredKey(entry syntax.Expr, key syntax.Step) {
	switch {
	case !key.HasDotForm():
		mv.Raise(rewrite.GradeManual, entry.Range(), "the ignored key in "+entry.Text()+" is not a valid name to write after a dot, and in brackets it would ignore every trigger; rename the key first")
		return
	case !mv.triggers.has(key.Name):
		mv.Raise(rewrite.GradeManual, entry.Range(), "the ignored key "+key.Name+" may not be set, and without it the next plan replaces the resource; set it in triggers, or stop ignoring it")
	case key.Bracket:
		mv.Edit(edit.SwitchForm(entry.File(), key))
		mv.RaiseUntilPlanned(entry.Range(), "if the ignored key "+key.Name+" was added after the resource was created, the state lacks it and the next plan replaces it once")
	default:
		mv.Raise(rewrite.GradeReview, entry.Range(), entry.Text()+" ignored nothing on a map; from now on a change of "+key.Name+" replaces nothing")
	}
	mv.ifIgnoredSecret(key.Name, entry.Range())
}

// watcher returns the entry of replace_triggered_by that starts with a reference.
func watcher(ref module.Ref) (module.Ref, bool) {
	if _, isList := ref.Arg.Value.Node.(*hclsyntax.TupleConsExpr); !isList || !ref.Arg.IsStatic() || ref.Arg.Name != "replace_triggered_by" {
		return ref, false
	}
	entry := ref.Expr
	for entry.Parent() != ref.Arg.Value {
		entry = entry.Parent()
	}
	if root, _ := entry.Path(); root != ref.Expr {
		return ref, false
	}
	return module.PathRef(entry)
}

func (mv *mover) watch(entry module.Ref) {
	steps := entry.Attribute()
	oneInstance := mv.r.Repetition() == nil && !mv.r.Enabled().Exists() || len(steps) < len(entry.Rest)
	if len(steps) > 0 && steps[0].Name != "triggers" {
		return
	}
	key := ""
	if len(steps) > 1 {
		key = mv.watchKey(entry, steps[1])
	}
	s := mv.triggers.secret(key)
	mayUpdate := s.level != analysis.NotSensitive && !mv.isAlwaysReplaced()
	switch {
	case mayUpdate && oneInstance && len(steps) == 0:
		mv.Edit(edit.Wrap(entry.Expr, "", ".id"))
		return
	case mayUpdate && oneInstance && len(steps) == 1:
		mv.Edit(edit.Rename(entry.File(), steps[0], "id"))
		mv.Raise(rewrite.GradeReview, entry.Range(), s.mayBe()+"replace_triggered_by on its triggers would fire on the move. That entry now names the id, and so also fires when this resource is tainted or replaced by hand")
		return
	case len(steps) > 0:
		mv.Edit(edit.Rename(entry.File(), steps[0], "triggers_replace"))
	}
	mv.ifUpdated(s, entry.Range(), "that replaces "+module.AddressOf(entry.Arg.Block.Top()).String(),
		"watch the id of one instance instead, or take the entry out until the move is applied")
}

func (mv *mover) watchKey(entry module.Ref, key syntax.Step) string {
	switch {
	case !key.HasDotForm():
		mv.Raise(rewrite.GradeManual, entry.Range(), "the watched key in "+entry.Text()+" is not a valid name to write after a dot, and in brackets it would never fire; rename the key, or watch the id")
	case key.Bracket:
		mv.Edit(edit.SwitchForm(entry.File(), key))
	default:
		mv.Raise(rewrite.GradeReview, entry.Range(), entry.Text()+" never fired on a map; from now on a change of "+key.Name+" replaces "+module.AddressOf(entry.Arg.Block.Top()).String())
	}
	return key.Name
}
