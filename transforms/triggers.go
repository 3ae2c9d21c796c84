package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// Triggers finishes a move that changed only the type.
var Triggers = rewrite.Transform{
	Name:    "triggers",
	Needles: syntax.Words("terraform_data"),
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, r := range p.Module.Resources("terraform_data", "triggers") {
			if slices.ContainsFunc(r.All, move.HasTriggers) {
				found = append(found, finishMove(p, r))
			}
		}
		return found
	},
}

func finishMove(p *rewrite.Pass, r *module.Decl) rewrite.Finding {
	f := rewrite.Safe(r.Header, "terraform_data rejects triggers").Titled("renames the argument to triggers_replace")
	if replace := r.Get("triggers_replace"); replace.Exists() {
		return rewrite.Manual(r.Header, "it sets triggers, which terraform_data rejects, beside triggers_replace; merge the two or delete one")
	}
	old := addr.Resource(move.OldType, r.Address.Name)
	if p.Module.Lookup(old) != nil {
		old = addr.Address{}
	}
	m := addr.Move{From: old, To: r.Address}
	move.Convert(p, &f, r, m)
	if old.Exists() {
		refactor.RenameSymbol(p, &f, old, r.Address)
	}
	switch {
	case slices.ContainsFunc(deployment.Guards(p.Module, move.OldType), func(guard deployment.Guard) bool { return guard.To == r.Address }):
	case slices.ContainsFunc(p.Module.Moves().Origins(r.Address), func(from addr.Address) bool { return from.IsResourceOf(move.OldType) }):
		refactor.RaiseFloor(p, &f, refactor.AcrossTypes)
	case old.Exists() && !p.Module.IsTaken(old) && p.Deployments.Supports(p.Module.Dir, refactor.FeatureFor(p, m)).Obstacle == "":
		move.Finish(p, &f, m)
		record := "a moved block from "
		if refactor.GetsGuard(p, m) {
			record = "a guard for "
		}
		f.RaiseUntilPlanned(r.Header, record+old.String()+" is added; if the state has it under another name, the next plan destroys and creates it")
	default:
		f.RaiseUntilPlanned(r.Header, "it has no moved block, so if it used to be a null_resource, the next plan destroys and creates it")
		if old.Exists() && !p.Module.IsTaken(old) {
			refactor.OfferGuard(p, &f, m)
		}
	}
	return f
}
