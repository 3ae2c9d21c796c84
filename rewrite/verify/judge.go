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
	if failure != nil && !failure.NotInitialised {
		o.EngineOutput = failure.Output
	}
	return o
}

// planAndJudge plans the files as they are now, and compares that with the target's first plan.
func (j judge) planAndJudge(ctx context.Context, t *target.Target) (Outcome, error) {
	if outcome, waits, err := j.waitsForState(ctx, t); waits || err != nil {
		return outcome, err
	}
	after, err := j.planner.Try(ctx, t)
	switch {
	case err != nil:
		return Outcome{}, err
	case after.Failure != nil:
		return j.failed(t, after.Failure), nil
	}
	outcome := j.compared(t, after.Plan)
	outcome.Notes = append(outcome.Notes, t.Notes...)
	if outcome.Verdict == Proven && len(t.UnreadVarFiles) > 0 {
		outcome.Notes = append(outcome.Notes, "it was planned without "+strings.Join(t.UnreadVarFiles, " or "))
	}
	return outcome, nil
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

func (j judge) compared(t *target.Target, after *plan.Plan) Outcome {
	outcome := newOutcome(t)
	if t.Before.Plan == nil {
		outcome.Notes = []string{"the code did not plan before the fix, so the second plan is judged alone"}
	}
	fixes := fixesIn(t, after)
	differences, err := plan.Compare(t.Before.Plan, after, announced(fixes))
	switch doubts := doubtsAbout(t, after, fixes); {
	case err != nil:
		return outcome.with(Refuted, err.Error(), nil)
	case len(differences) > 0:
		outcome.Verdict, outcome.Differences = Refuted, j.blame(fixes, differences)
	case len(doubts) > 0:
		outcome.Verdict, outcome.Notes = Unproven, append(outcome.Notes, doubts...)
	default:
		outcome.Verdict = Proven
	}
	return outcome
}

// doubtsAbout says why plans that agree still prove nothing.
func doubtsAbout(t *target.Target, after *plan.Plan, fixes []placedFix) (doubts []string) {
	doubts = t.Doubts()
	if after.Incomplete() || t.Before.Plan != nil && t.Before.Plan.Incomplete() {
		doubts = append(doubts, incompletePlan)
	}
	for _, result := range t.Modules {
		if t.CallsOf(after, result.Dir) == nil {
			doubts = append(doubts, "its plan does not include the module in "+result.Dir)
		}
	}
	if !after.HasAnyState() {
		return append(doubts, "it has no state. Check the workspace and the backend, or apply first")
	}
	var stateless, switchedOff []string
	planned, anyInState := after.Planned(), false
	for _, fix := range fixes {
		switch {
		case !fix.resource.Exists():
		case after.HasState(fix.resource):
			anyInState = true
		case planned[fix.resource]:
			stateless = append(stateless, fix.resource.String())
		default:
			switchedOff = append(switchedOff, fix.resource.String())
		}
	}
	// A resource with count = 0 has nothing to lose here, but alone it proves nothing.
	if !anyInState {
		stateless = append(stateless, switchedOff...)
	}
	if stateless != nil {
		slices.Sort(stateless)
		doubts = append(doubts, fmt.Sprintf("it has no state for %s: never applied, or without instances", strings.Join(slices.Compact(stateless), ", ")))
	}
	return doubts
}
