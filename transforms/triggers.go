package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// Triggers finishes a move that changed only the type.
var Triggers = rewrite.Transform{
	Name:    "triggers",
	Needles: []string{"terraform_data"},
	Run: func(m *module.Module, _ rewrite.Options) (found []rewrite.Finding) {
		for _, r := range m.Resources("terraform_data", "triggers $") {
			if slices.ContainsFunc(r.All, move.HasTriggers) {
				found = append(found, finishMove(m, r))
			}
		}
		return found
	},
}

func finishMove(m *module.Module, r *module.Decl) rewrite.Finding {
	f := rewrite.Safe(r.Header, "terraform_data rejects triggers, which becomes triggers_replace")
	if replace := r.Get("triggers_replace"); replace.Exists() {
		return rewrite.Manual(r.Header, "it sets triggers, which terraform_data rejects, beside triggers_replace; merge the two or delete one")
	}
	old := "null_resource." + r.Name()
	if m.Lookup(old) != nil {
		old = ""
	}
	move.Convert(m, &f, r, old, r.Address)
	switch {
	case m.WasOfType(r.Address, "null_resource"):
		f.Require(m, move.AcrossTypes)
	case old != "" && !m.IsTaken(old) && m.Supports(move.AcrossTypes).Obstacle == "":
		f.Edit(edit.After(r.Block, move.Announce(&f, old, r.Address)))
		f.Require(m, move.AcrossTypes)
		f.Raise(rewrite.GradeReview, r.Header, "a moved block from "+old+" is added; if the state has it under another name, the next plan destroys and creates it")
	default:
		f.Raise(rewrite.GradeReview, r.Header, "no moved block leads here, so the next plan destroys any null_resource that this was, and creates it anew")
	}
	return f
}
