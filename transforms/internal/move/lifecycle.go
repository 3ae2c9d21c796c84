package move

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// The move drops a value's sensitive mark. The next plan restores it by an
// update in place, which others may react to, or under ignore_changes never does.

// ifSensitive grades what goes wrong if the triggers are sensitive.
func (mv *mover) ifSensitive(sensitivity analysis.Level, at hcl.Range, consequence, nextStep string) {
	switch sensitivity {
	case analysis.Sensitive:
		mv.Raise(rewrite.GradeManual, at, "its triggers are sensitive, so "+consequence+"; "+nextStep)
	case analysis.MaybeSensitive:
		mv.Raise(rewrite.GradeReview, at, "if its triggers are sensitive, "+consequence)
	case analysis.NotSensitive:
	}
}

func (mv *mover) ifIgnoredSecret(key string, at hcl.Range) {
	mv.ifSensitive(mv.triggers.sensitivity(key), at,
		"the move drops the mark, ignore_changes keeps it off, and later plans print the value",
		"remove the ignore_changes entry for the move, and put it back once that is applied")
}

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
		mv.Raise(rewrite.GradeManual, entry.Range(), "the ignored key in "+entry.Text()+" cannot follow a dot, and in brackets it would ignore every trigger; rename the key first")
		return
	case !mv.triggers.has(key.Name):
		mv.Raise(rewrite.GradeManual, entry.Range(), "the ignored key "+key.Name+" is not visibly set, and without it the next plan replaces the resource; set it in triggers, or stop ignoring it")
	case key.Bracket:
		mv.Edit(edit.SwitchForm(entry.File(), key))
		mv.Raise(rewrite.GradeReview, entry.Range(), "if the ignored key "+key.Name+" was added after the resource was created, the state lacks it and the next plan replaces it once")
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
	oneInstance := mv.r.Repetition() == nil || len(steps) < len(entry.Rest)
	if len(steps) > 0 && steps[0].Name != "triggers" {
		return
	}
	key := ""
	if len(steps) > 1 {
		key = mv.watchKey(entry, steps[1])
	}
	sensitivity := mv.triggers.sensitivity(key)
	switch {
	case sensitivity != analysis.NotSensitive && oneInstance && len(steps) == 0:
		mv.Edit(edit.Wrap(entry.Expr, "", ".id"))
		return
	case sensitivity != analysis.NotSensitive && oneInstance && len(steps) == 1:
		mv.Edit(edit.Rename(entry.File(), steps[0], "id"))
		mv.Raise(rewrite.GradeReview, entry.Range(), "a watcher of its triggers, which may be sensitive, moves to its id, and so also fires when it is tainted or replaced by hand")
		return
	case len(steps) > 0:
		mv.Edit(edit.Rename(entry.File(), steps[0], "triggers_replace"))
	}
	mv.ifSensitive(sensitivity, entry.Range(), "the move updates it in place, and that replaces "+module.AddressOf(entry.Arg.Block.Top()).String(),
		"watch the id of one instance instead, or take the entry out until the move is applied")
}

func (mv *mover) watchKey(entry module.Ref, key syntax.Step) string {
	switch {
	case !key.HasDotForm():
		mv.Raise(rewrite.GradeManual, entry.Range(), "the watched key in "+entry.Text()+" cannot follow a dot, and in brackets it would never fire; rename the key, or watch the id")
	case key.Bracket:
		mv.Edit(edit.SwitchForm(entry.File(), key))
	default:
		mv.Raise(rewrite.GradeReview, entry.Range(), entry.Text()+" never fired on a map; from now on a change of "+key.Name+" replaces "+module.AddressOf(entry.Arg.Block.Top()).String())
	}
	return key.Name
}

func (mv *mover) dataSources() {
	if !mv.triggers.value.Exists() && mv.triggers.block == nil {
		return
	}
	wait := mv.pass.Waits.For(mv.r)
	if !wait.Who.Exists() {
		return
	}
	sensitivity := mv.triggers.sensitivity("")
	if !wait.Certain {
		sensitivity = min(sensitivity, analysis.MaybeSensitive)
	}
	mv.ifSensitive(sensitivity, mv.r.Header, "the move updates it in place, which defers "+wait.Readers()+", and whatever uses the result may be replaced",
		"take that dependency out until the move is applied")
}
