package verify

import (
	"context"
	"errors"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/state"
	"github.com/tfmend/tfmend/rewrite/target"
)

func removesGuard(result rewrite.Result) bool {
	return slices.ContainsFunc(result.Items, func(item rewrite.Item) bool { return item.Applied && item.RemovesGuard })
}

// waitsForConversion holds back the removal of a guard that still makes the plan fail.
func (j judge) waitsForConversion(ctx context.Context, t *target.Target) (_ Outcome, waits bool, _ error) {
	if t.Before.Plan != nil || !slices.ContainsFunc(t.Modules, removesGuard) {
		return Outcome{}, false, nil
	}
	resources, err := engine.State(ctx, j.planner.Runner, t.Deployment)
	if failure, refused := errors.AsType[*engine.Failure](err); refused {
		return newOutcome(t).with(Unproven, "its state cannot be read", failure), true, nil
	}
	guarded := state.Guarded(j.proposer.Deployments.CodeOf(t.Deployment))
	for _, stored := range resources {
		if _, isGuarded := guarded(stored.Absolute); isGuarded {
			return newOutcome(t).with(Refuted, "its state is not converted, and still holds "+stored.String()+". `tfmend status` gives the commands", nil), true, nil
		}
	}
	return Outcome{}, false, err
}

// uncheckedGuards returns the modules that lose a guard though a state that reaches them may not
// have been planned, and why. No flag lifts this, since such a state would go on to plan a destroy.
func (v *verification) uncheckedGuards(proposal propose.Proposal) (unchecked []rewrite.Result, doubts []string) {
	doubt := func(modules []rewrite.Result, why string) {
		for _, result := range modules {
			if removesGuard(result) && proposal.Changes(result) {
				unchecked, doubts = append(unchecked, result), append(doubts, why)
			}
		}
	}
	for _, t := range v.reach.Targets {
		switch verdict := v.outcomes[t].Verdict; {
		case verdict == Unproven:
			doubt(t.Modules, t.Name+": unproven")
		case verdict == Proven && t.Notes != nil:
			doubt(t.Modules, t.Name+": "+t.Notes[0])
		}
	}
	for _, leftOut := range v.reach.LeftOut {
		doubt(leftOut.Modules, leftOut.Name+": "+leftOut.Why)
	}
	for _, result := range v.reach.Unreached() {
		doubt([]rewrite.Result{result}, v.proposer.Tree.Show(result.Dir)+": no root reaches it")
	}
	return unchecked, slices.Compact(doubts)
}
