package move

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

func (mv *mover) ignored(entries []refactor.Entry) {
	for _, arg := range mv.r.Lifecycle("ignore_changes") {
		if module.IgnoresAll(arg) {
			mv.ifIgnoredSecret("", arg.Value.Range())
		}
	}
	for _, entry := range entries {
		if len(entry.Steps) == 1 {
			mv.ifIgnoredSecret("", entry.Range())
		} else {
			mv.ignoredKey(entry.Expr, entry.Steps[1])
		}
	}
}

func (mv *mover) ignoredKey(entry syntax.Expr, key syntax.Step) {
	switch {
	case !key.HasDotForm():
		mv.Raise(rewrite.GradeManual, entry.Range(), "the ignored key in "+entry.Text()+" is not a valid name to write after a dot, and in brackets it would ignore every trigger; rename the key first")
		return
	case !mv.hasKey(key.Name):
		mv.Raise(rewrite.GradeManual, entry.Range(), "the ignored key "+key.Name+" may not be set, and without it the next plan replaces the resource; set it in triggers, or stop ignoring it")
	case key.Bracket, mv.isByHand():
		if key.Bracket {
			mv.Edit(edit.SwitchForm(entry.File(), key))
		}
		mv.RaiseUntilPlanned(entry.Range(), "if the ignored key "+key.Name+" was added after the resource was created, the state lacks it and the next plan replaces it once")
	default:
		mv.Raise(rewrite.GradeReview, entry.Range(), entry.Text()+" ignored nothing on a map; from now on a change of "+key.Name+" replaces nothing")
	}
	mv.ifIgnoredSecret(key.Name, entry.Range())
}

// watched keeps entries of replace_triggered_by from firing on the move, by making
// them name the id where it can. It returns the others.
func (mv *mover) watched(entries []refactor.Entry) (others []refactor.Entry) {
	for _, entry := range entries {
		key := ""
		if len(entry.Steps) > 1 {
			key = mv.watchKey(entry.Expr, entry.Steps[1])
		}
		s := mv.secretAt(key)
		oneInstance := entry.HasKey || mv.r.Repetition() == nil && !mv.r.Enabled().Exists()
		needsID := oneInstance && s.Level != analysis.NotSensitive && !mv.isAlwaysReplaced()
		switch {
		case needsID && len(entry.Steps) == 0:
			mv.Edit(edit.Wrap(entry.Expr, "", ".id"))
		case needsID && len(entry.Steps) == 1:
			mv.Edit(edit.Rename(entry.File(), entry.Steps[0], "id"))
			mv.Raise(rewrite.GradeReview, entry.Range(), s.mayBe()+"replace_triggered_by on its triggers would fire on the move. That entry now names the id, and so also fires when this resource is tainted or replaced by hand")
		default:
			others = append(others, entry)
			mv.ifUpdated(s, entry.Range(), "that replaces "+module.AddressOf(entry.Arg.Block.Top()).String(),
				"watch the id of one instance instead, or take the entry out until the move is applied")
		}
	}
	return others
}

func (mv *mover) watchKey(entry syntax.Expr, key syntax.Step) string {
	switch {
	case !key.HasDotForm():
		mv.Raise(rewrite.GradeManual, entry.Range(), "the watched key in "+entry.Text()+" is not a valid name to write after a dot, and in brackets it would never fire; rename the key, or watch the id")
	case key.Bracket:
		mv.Edit(edit.SwitchForm(entry.File(), key))
	case !mv.isByHand():
		mv.Raise(rewrite.GradeReview, entry.Range(), entry.Text()+" never fired on a map; from now on a change of "+key.Name+" replaces "+module.AddressOf(entry.Arg.Block.Top()).String())
	}
	return key.Name
}
