package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/propose"
)

const incompletePlan = "a plan leaves resources out, as -target does, and proves nothing about those"

// judge turns plans into verdicts.
type judge struct{ proposer *propose.Proposer }

func (j judge) all(reach Reach, after map[*Target]Attempt) Proof {
	proof := Proof{Excluded: reach.Excluded}
	for _, t := range reach.Targets {
		proof.Outcomes = append(proof.Outcomes, j.target(t, after[t]))
	}
	for _, result := range reach.Unreached {
		proof.Outcomes = append(proof.Outcomes, Outcome{
			Name: j.proposer.Tree.Show(result.Dir), Verdict: Unproven, Notes: []string{"no root reaches this module"},
		})
	}
	return proof
}

// target compares the plans of one deployment.
func (j judge) target(t *Target, after Attempt) Outcome {
	outcome := Outcome{Name: t.Name}
	conclude := func(verdict Verdict, note string, failure *engine.Failure) Outcome {
		outcome.Verdict, outcome.Notes = verdict, append(outcome.Notes, note)
		if failure != nil && !failure.NotInitialised {
			outcome.Engine, outcome.EngineOutput = t.Program, failure.Output
		}
		return outcome
	}
	switch failure := after.Failure; {
	case t.Obstacle != "":
		return conclude(Unproven, t.Obstacle, t.Before.Failure)
	case failure == nil:
	case failure.Locked, failure.NotInitialised && t.Before.Plan == nil:
		return conclude(Unproven, t.EnvironmentFailure(failure), failure)
	case t.Before.Plan == nil:
		return conclude(Unproven, "it plans neither before the fix nor after it", failure)
	default:
		outcome.Suspects = j.blameFailure(t, failure)
		outcome.Engine, outcome.EngineOutput = t.Program, failure.Output
		return conclude(Refuted, "it planned before the fix, and does not after it", nil)
	}
	if t.Before.Plan == nil {
		outcome.Notes = []string{"the code did not plan before the fix, so the second plan is judged alone"}
	}
	fixes := t.fixesIn(after.Plan)
	differences, err := plan.Compare(t.Before.Plan, after.Plan, announced(fixes))
	if err != nil {
		return conclude(Refuted, err.Error(), nil)
	}
	if len(differences) > 0 {
		outcome.Verdict, outcome.Differences = Refuted, j.blame(fixes, differences)
	} else if doubts := t.doubts(after.Plan, fixes); len(doubts) > 0 {
		outcome.Verdict, outcome.Notes = Unproven, append(outcome.Notes, doubts...)
	} else {
		outcome.Verdict = Proven
	}
	return outcome
}

// doubts says why plans that agree still prove nothing.
func (t *Target) doubts(after *plan.Plan, fixes []placedFix) (doubts []string) {
	if after.Incomplete() {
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
