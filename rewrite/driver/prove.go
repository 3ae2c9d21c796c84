package driver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/rewrite/store"
)

const incompletePlan = "a plan leaves resources out, as -target does, and proves nothing about those"

// writeProven plans, writes, plans again, and keeps the write only if the plans agree.
func (p *Proposal) writeProven(ctx context.Context, c Console, tree *store.Tree, options WriteOptions) (Status, error) {
	results := p.Results()
	reached, err := p.reach(ctx)
	if err != nil {
		return Failed, err
	}
	pl := planner{c, options.PlanArgs}
	if err := pl.baseline(ctx, reached.roots, "before the fix"); err != nil {
		c.Err.Say("Nothing was written.")
		return Failed, err
	}
	written, complete := write(c, tree, results)
	if !complete {
		return Failed, takeBack(c, tree, errors.New("a part of the fix could not be written, so none of it was verified. Remove the obstacle, or --exclude that module"))
	}
	err = pl.each(ctx, plannable(reached.roots), "after the fix", func(ctx context.Context, r *root) (err error) {
		r.after, err = pl.try(ctx, r)
		return err
	})
	if err != nil {
		return Failed, takeBack(c, tree, err)
	}
	proof := p.proof(reached)
	if err := errors.Join(c.Out.printer().Proof(proof), ctx.Err()); err != nil {
		return Failed, takeBack(c, tree, err)
	}
	switch verdict := proof.Verdict(); {
	case verdict == report.Unproven && !options.AllowUnproven:
		c.Out.Say("Unproven counts as failure. --allow-unproven keeps the fixes all the same.")
		fallthrough
	case verdict == report.Refuted:
		return statusOf(results, true), takeBack(c, tree, nil)
	}
	return statusOf(results, false), keep(c, tree, written)
}

// takeBack is rollBack that says so.
func takeBack(c Console, tree *store.Tree, cause error) error {
	if err := rollBack(tree, nil); err != nil {
		return err
	}
	c.Out.Say("The files are back as they were.")
	return cause
}

func (p *Proposal) proof(reached reach) report.Proof {
	proof := report.Proof{Excluded: reached.excluded}
	for _, r := range reached.roots {
		proof.Outcomes = append(proof.Outcomes, p.judge(r))
	}
	for _, result := range reached.unreached {
		proof.Outcomes = append(proof.Outcomes, report.Outcome{
			Dir: p.tree.Show(result.Dir), Verdict: report.Unproven, Notes: []string{"no root reaches this module"},
		})
	}
	return proof
}

// judge compares a root's plans.
func (p *Proposal) judge(r *root) report.Outcome {
	outcome := report.Outcome{Dir: r.name}
	conclude := func(verdict report.Verdict, note string, failure *plan.EngineError) report.Outcome {
		outcome.Verdict, outcome.Notes = verdict, append(outcome.Notes, note)
		if failure != nil && !failure.NotInitialised {
			outcome.Engine, outcome.EngineOutput = string(r.engine), failure.Output
		}
		return outcome
	}
	switch failure := r.after.failure; {
	case r.obstacle != "":
		return conclude(report.Unproven, r.obstacle, r.before.failure)
	case failure == nil:
	case failure.Locked, failure.NotInitialised && r.before.plan == nil:
		return conclude(report.Unproven, r.circumstance(failure), failure)
	case r.before.plan == nil:
		return conclude(report.Unproven, "it plans neither before the fix nor after it", failure)
	default:
		outcome.Suspects = p.blameFailure(r, failure)
		outcome.Engine, outcome.EngineOutput = string(r.engine), failure.Output
		return conclude(report.Refuted, "it planned before the fix, and does not after it", nil)
	}
	if r.before.plan == nil {
		outcome.Notes = []string{"the code did not plan before the fix, so the second plan is judged alone"}
	}
	fixes := r.fixesIn(r.after.plan)
	differences, err := plan.Compare(r.before.plan, r.after.plan, announced(fixes))
	if err != nil {
		return conclude(report.Refuted, err.Error(), nil)
	}
	if len(differences) > 0 {
		outcome.Verdict, outcome.Differences = report.Refuted, p.blame(fixes, differences)
	} else if doubts := r.doubts(fixes); len(doubts) > 0 {
		outcome.Verdict, outcome.Notes = report.Unproven, append(outcome.Notes, doubts...)
	} else {
		outcome.Verdict = report.Proven
	}
	return outcome
}

// doubts says why plans that agree still prove nothing.
func (r *root) doubts(fixes []placedFix) (doubts []string) {
	after := r.after.plan
	if after.Incomplete() {
		doubts = append(doubts, incompletePlan)
	}
	for _, result := range r.reaches {
		if r.callsOf(after, result.Dir) == nil {
			doubts = append(doubts, "its plan does not include the module in "+result.Dir)
		}
	}
	if !after.HasAnyState() {
		return append(doubts, "it has no state. Check the workspace and the backend, or apply first")
	}
	var stateless, switchedOff []string
	planned, anyInState := after.Planned(), false
	for _, fix := range fixes {
		switch address := plan.Address(fix.call, fix.resource); {
		case fix.resource == "":
		case after.HasState(fix.call, fix.resource):
			anyInState = true
		case planned[address]:
			stateless = append(stateless, address)
		default:
			switchedOff = append(switchedOff, address)
		}
	}
	// A resource with count = 0 has nothing to lose here, but alone it proves nothing.
	if !anyInState {
		stateless = append(stateless, switchedOff...)
	}
	if slices.Sort(stateless); stateless != nil {
		doubts = append(doubts, fmt.Sprintf("it has no state for %s: never applied, or without instances", strings.Join(slices.Compact(stateless), ", ")))
	}
	return doubts
}
