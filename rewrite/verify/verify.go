// Package verify judges a proposal by plans: it plans each deployment that the
// fixes reach, before and after the write, and keeps the write only if they agree.
package verify

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/target"
)

// Options says how to plan, and what to keep.
type Options struct {
	target.Selection
	AllowUnproven bool // keep fixes that no plan can prove
	KeepProven    bool // take back only the modules that a failed or unproven deployment reaches
}

// Result is what became of a proposal. With an error, it says how far that got.
type Result struct {
	Proof     *Proof          // nil if the plans were not all made
	Written   propose.Written // what stays on disk, if Kept
	Kept      bool
	TakenBack bool     // all of it
	Dropped   []string // the modules that were taken back while others stay
	// GuardDoubts say which states no plan has shown to be converted, so that guards have to stay.
	GuardDoubts []string
}

// verification is the state of one Write.
type verification struct {
	Options
	planner  target.Planner
	proposer *propose.Proposer
	files    *store.Tree
	reach    *target.Reach
	outcomes map[*target.Target]Outcome
	result   Result
}

// Write plans, writes, plans again, and keeps the write only if the plans agree.
func Write(ctx context.Context, planner target.Planner, proposer *propose.Proposer, proposal propose.Proposal, files *store.Tree, options Options) (Result, error) {
	reach, err := target.Find(proposer, proposer.ChangedModules(proposal), options.Selection)
	if err == nil {
		err = planner.Baseline(ctx, reach, "before the fix")
	}
	if err != nil {
		return Result{}, err
	}
	v := &verification{options, planner, proposer, files, reach, map[*target.Target]Outcome{}, Result{}}
	stays, err := v.prove(ctx, proposal)
	if err == nil && stays {
		err = files.Keep()
		v.result.Kept = err == nil
		return v.result, err
	}
	// The user must learn that files are still changed, so that outranks even an interrupt.
	if err := files.Rollback(); err != nil {
		return v.result, err
	}
	v.result.TakenBack, v.result.Dropped = true, nil
	return v.result, err
}

// prove leaves on disk what it has last tried, and reports whether that may stay.
func (v *verification) prove(ctx context.Context, proposal propose.Proposal) (stays bool, _ error) {
	if err := v.write(proposal); err != nil {
		return false, err
	}
	if err := v.planner.ListWorkspaces(ctx, v.reach); err != nil {
		return false, err
	}
	pending, stage := v.reach.Targets, "after the fix"
	for {
		if err := v.judgeAll(ctx, pending, stage); err != nil {
			return false, err
		}
		v.result.Proof = new(v.proof(proposal))
		rejected := v.rejectedModules(proposal)
		unchecked, doubts := v.uncheckedGuards(proposal)
		rejected, v.result.GuardDoubts = append(rejected, unchecked...), append(v.result.GuardDoubts, doubts...)
		if len(rejected) == 0 || !v.KeepProven {
			return len(rejected) == 0, ctx.Err()
		}
		var dropped []string
		proposal, dropped = proposal.Without(rejected)
		if len(dropped) == 0 || rewrite.ChangedFiles(proposal.Modules()) == 0 {
			return false, ctx.Err()
		}
		for _, dir := range dropped {
			v.result.Dropped = append(v.result.Dropped, v.proposer.Tree.Show(dir))
		}
		if err := v.files.Rollback(); err != nil {
			return false, err
		}
		if err := v.write(proposal); err != nil {
			return false, err
		}
		pending, stage = v.narrowTo(proposal), "with the proven fixes alone"
	}
}

func (v *verification) write(proposal propose.Proposal) error {
	v.result.Written = proposal.Write(v.files)
	if v.result.Written.Failures != nil {
		return errors.New("a part of the fix could not be written, so none of it was verified. Remove the obstacle, or --exclude that module")
	}
	return nil
}

func (v *verification) judgeAll(ctx context.Context, targets []*target.Target, stage string) error {
	j := judge{v.proposer, v.planner}
	var plannable []*target.Target
	for _, t := range targets {
		if t.Obstacle == "" {
			plannable = append(plannable, t)
		} else {
			v.outcomes[t] = newOutcome(t).with(Unproven, t.Obstacle, t.Before.Failure)
		}
	}
	outcomes, err := target.Map(ctx, v.planner, plannable, stage, j.planAndJudge)
	maps.Copy(v.outcomes, outcomes)
	return err
}

func (v *verification) accepts(verdict Verdict) bool {
	return verdict == Proven || verdict == Unproven && v.AllowUnproven
}

// rejectedModules returns the modules of a proposal that a deployment with a bad verdict reaches, or that none does.
func (v *verification) rejectedModules(proposal propose.Proposal) (rejected []rewrite.Result) {
	if !v.AllowUnproven {
		rejected = v.reach.Unreached()
	}
	for _, t := range v.reach.Targets {
		if !v.accepts(v.outcomes[t].Verdict) {
			rejected = append(rejected, t.Modules...)
		}
	}
	return slices.DeleteFunc(rejected, func(result rewrite.Result) bool { return !proposal.Changes(result) })
}

// narrowTo leaves each target the modules that a proposal still changes, and
// returns those whose proof was of more than that.
func (v *verification) narrowTo(proposal propose.Proposal) (pending []*target.Target) {
	for _, t := range v.reach.Targets {
		kept := slices.DeleteFunc(slices.Clone(t.Modules), func(result rewrite.Result) bool { return !proposal.Changes(result) })
		if len(kept) > 0 && len(kept) < len(t.Modules) {
			t.Modules, pending = kept, append(pending, t)
		}
	}
	return pending
}

func (v *verification) proof(proposal propose.Proposal) Proof {
	proof := Proof{LeftOut: v.reach.LeftOut, Suggestions: v.reach.Suggestions()}
	unsettled, seen := map[string]bool{}, map[fixKey]sight{}
	doubt := func(modules []rewrite.Result) {
		for _, result := range modules {
			unsettled[result.Dir] = true
		}
	}
	for _, t := range v.reach.Targets {
		proof.Outcomes = append(proof.Outcomes, v.outcomes[t])
		if v.outcomes[t].Verdict != Proven || t.Notes != nil {
			doubt(t.Modules)
		}
		for key, sight := range v.outcomes[t].sights {
			seen[key] = max(seen[key], sight)
		}
	}
	for _, leftOut := range v.reach.LeftOut {
		doubt(leftOut.Modules)
	}
	doubt(v.reach.Unreached())
	for _, result := range v.reach.Unreached() {
		proof.Outcomes = append(proof.Outcomes, Outcome{
			Name: v.proposer.Tree.Show(result.Dir), Verdict: Unproven, Notes: []string{"no root reaches this module, apart from any that are left out"},
		})
	}
	for _, result := range proposal.Modules() {
		for _, item := range rewrite.Applied(result.Items) {
			switch {
			case item.Doubt == rewrite.NoDoubtForPlans || unsettled[result.Dir]:
			case seen[fixKey{result.Dir, item.ID}] == shown:
				proof.Settled = append(proof.Settled, fixOf(v.proposer, item))
			default:
				proof.Unshown = append(proof.Unshown, fixOf(v.proposer, item))
			}
		}
	}
	return proof
}
