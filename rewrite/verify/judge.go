package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/target"
)

const incompletePlan = "a plan leaves resources out, as -target and -refresh-only do, and proves nothing about those"

// judge turns plans into verdicts.
type judge struct {
	proposer *propose.Proposer
	planner  target.Planner
}

func newOutcome(t *target.Target) Outcome {
	return Outcome{Name: t.Name, Engine: engine.ProgramOf(t.Deployment)}
}

// with concludes an outcome. failure is shown if it says more than the note, and may be nil.
func (o Outcome) with(verdict Verdict, note string, failure *engine.Failure) Outcome {
	o.Verdict, o.Notes = verdict, append(o.Notes, note)
	if failure != nil && !failure.NotInitialised && failure.Remedy == "" {
		o.EngineOutput = failure.Output
	}
	return o
}

// planAndJudge plans the files as they are now, and compares that with the target's first plan.
func (j judge) planAndJudge(ctx context.Context, t *target.Target) (Outcome, error) {
	if outcome, waits, err := j.waitsForConversion(ctx, t); waits || err != nil {
		return outcome, err
	}
	if outcome, waits, err := j.waitsForState(ctx, t); waits || err != nil {
		return outcome, err
	}
	t, cleanUp, err := afterRenames(t)
	if err != nil {
		return Outcome{}, err
	}
	defer cleanUp()
	after, err := j.planner.Try(ctx, t)
	switch {
	case err != nil:
		return Outcome{}, err
	case after.Failure != nil:
		return j.failed(t, after.Failure), nil
	}
	hasState, err := j.hasState(ctx, t, after.Plan)
	outcome := j.compared(t, after.Plan, hasState)
	outcome.Notes = append(outcome.Notes, t.Notes...)
	return outcome, err
}

// waitsForState holds back the removal of a provider that the state needs for
// something which the configuration no longer has.
func (j judge) waitsForState(ctx context.Context, t *target.Target) (_ Outcome, waits bool, _ error) {
	if t.Before.Plan == nil {
		return Outcome{}, false, nil
	}
	removals := slices.DeleteFunc(fixesIn(t, t.Before.Plan), func(fix placedFix) bool { return fix.RemovesProviders == nil })
	if len(removals) == 0 {
		return Outcome{}, false, nil
	}
	state, err := engine.State(ctx, j.planner.Runner, t.Deployment)
	if failure, refused := errors.AsType[*engine.Failure](err); refused {
		return newOutcome(t).with(Unproven, "its state cannot be read", failure), true, nil
	}
	for _, stored := range state {
		for _, fix := range removals {
			isMigratedNow := t.Before.Plan.Declares(stored.Absolute) && slices.Contains(t.CallsOf(t.Before.Plan, fix.module.Dir), stored.Call)
			if slices.Contains(fix.RemovesProviders, stored.Provider) && fix.resource.Call.Contains(stored.Call) && (isMigratedNow || !t.Before.Plan.Declares(stored.Absolute)) {
				return newOutcome(t).with(Refuted, fmt.Sprintf("its state still needs the %s provider, for %s. Apply the migration there first", stored.Provider, stored.Absolute), nil), true, nil
			}
		}
	}
	return Outcome{}, false, err
}

func (j judge) failed(t *target.Target, failure *engine.Failure) Outcome {
	outcome := newOutcome(t)
	switch added := addedProviders(t); {
	case failure.NotInitialised && added != nil:
		return outcome.with(Unproven, "the fix brings in the "+strings.Join(added, " and ")+" provider, which needs `init`. Run with --allow-unproven, then init and plan", nil)
	case failure.NotInitialised && len(renamedCalls(t)) > 0:
		return outcome.with(Unproven, "the renamed call needs `init`. Run with --allow-unproven, then init and plan", nil)
	case failure.Locked, failure.NotInitialised && t.Before.Plan == nil:
		return outcome.with(Unproven, t.EnvironmentFailure(failure), failure)
	case failure.LeavesOutMove():
		return outcome.with(Unproven, incompletePlan, nil)
	case t.Before.Plan == nil:
		return outcome.with(Unproven, "it plans neither before the fix nor after it", failure)
	}
	outcome.Suspects, outcome.EngineOutput = j.blameFailure(t, failure), failure.Output
	return outcome.with(Refuted, "its plan worked before the fix, and fails after it", nil)
}

func addedProviders(t *target.Target) (providers []string) {
	for _, result := range t.Modules {
		for _, item := range rewrite.Applied(result.Items) {
			providers = append(providers, item.AddsProviders...)
		}
	}
	slices.Sort(providers)
	return slices.Compact(providers)
}

func (j judge) compared(t *target.Target, after *plan.Plan, hasState bool) Outcome {
	outcome := newOutcome(t)
	if t.Before.Plan == nil {
		outcome.Notes = []string{"the code did not plan before the fix, so the second plan is judged alone"}
	}
	fixes := j.withSinks(t, after, fixesIn(t, after))
	differences, err := plan.Compare(t.Before.Plan, after, announced(fixes))
	switch doubts := doubtsAbout(t, after, fixes, hasState); {
	case err != nil:
		return outcome.with(Refuted, err.Error(), nil)
	case len(differences) > 0:
		outcome.Verdict, outcome.Differences = Refuted, j.blame(fixes, differences)
	case len(doubts) > 0:
		outcome.Verdict, outcome.Notes = Unproven, append(outcome.Notes, doubts...)
	default:
		outcome.Verdict, outcome.sights = Proven, sights(t, after, fixes)
	}
	return outcome
}

// hasState reports whether a deployment has been applied. Only where a plan has nothing to tell it by, it asks the state.
func (j judge) hasState(ctx context.Context, t *target.Target, made *plan.Plan) (bool, error) {
	if made.HasAnyState() || len(made.Planned()) > 0 {
		return made.HasAnyState(), nil
	}
	state, err := engine.State(ctx, j.planner.Runner, t.Deployment)
	if _, refused := errors.AsType[*engine.Failure](err); refused {
		return false, nil
	}
	return len(state) > 0, err
}
