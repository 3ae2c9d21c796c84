package narrow

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/target"
)

// survey reads the drift in one deployment's trial plans.
type survey struct {
	*target.Target
	subjects subjects

	trial target.Attempt
	types *plan.Types
	uses  []use
	// stopper is the engine's error that made the survey give up on a subject.
	stopper *engine.Failure
}

// use is a subject at one call of its module, where the state holds it.
type use struct {
	*subject
	address addr.Absolute
}

// isOpen reports whether there is a subject left to plan for.
func (s *survey) isOpen() bool {
	return slices.ContainsFunc(s.subjects.in(s.Modules), func(sub *subject) bool { return sub.Refusal == "" })
}

// plan makes the trial plan. The types are read now, as the original code may not load.
func (s *survey) plan(ctx context.Context, planner target.Planner) (target.Attempt, error) {
	trial, err := planner.Try(ctx, s.Target)
	if err != nil || s.types != nil || trial.AsFarAsItGot() == nil {
		return trial, err
	}
	s.types, err = engine.Types(ctx, planner.Runner, s.Deployment)
	if failure, refused := errors.AsType[*engine.Failure](err); refused {
		return target.Attempt{Failure: failure}, nil
	}
	return trial, err
}

func (s *survey) findUses(made *plan.Plan) {
	s.uses = nil
	for _, result := range s.Modules {
		subjects := s.subjects.byDir[result.Dir]
		for _, call := range s.CallsOf(made, result.Dir) {
			for resource, subject := range subjects {
				if address := (addr.Absolute{Call: call, Address: resource}); made.HasState(address) {
					subject.hasState = true
					s.uses = append(s.uses, use{subject, address})
				}
			}
		}
	}
	slices.SortFunc(s.uses, func(a, b use) int { return cmp.Compare(a.address.String(), b.address.String()) })
}

// learn takes what the trial plan shows, and records the subjects whose evidence changes.
func (s *survey) learn(changed map[*subject]bool) {
	made := s.trial.AsFarAsItGot()
	progress := false
	if made != nil {
		s.findUses(made)
		unsettled := s.unsettled(made, changed)
		for u, drift := range unsettled {
			switch {
			case waits(made, u, unsettled):
			case u.grow(drift), changed[u.subject]: // another use may have had the same paths
				changed[u.subject], progress = true, true
			case s.trial.Failure == nil:
				u.Refusal = u.address.String() + " in " + s.Name + " still changes when every attribute that drifts is ignored; narrow it by hand"
				changed[u.subject], progress = true, true
			}
		}
	}
	// A plan that stopped, say at a dependent's prevent_destroy, may still show what to ignore next.
	if s.trial.Failure == nil || progress {
		return
	}
	s.stopper = s.trial.Failure
	reason := cmp.Or(s.EnvironmentFailure(s.stopper), "its plan fails with the list that narrow tried; see the engine's error")
	for _, sub := range s.subjects.in(s.Modules) {
		if sub.Refusal == "" {
			sub.Refusal, sub.lacksPlan, changed[sub] = s.Name+" could not be planned: "+reason, true, true
		}
	}
}

// unsettled returns the drift of the uses that the trial lists plan differently
// than the original code does. It refuses those of which the plan cannot tell.
func (s *survey) unsettled(made *plan.Plan, changed map[*subject]bool) map[use]plan.Drift {
	differences, compared := s.differences()
	found := map[use]plan.Drift{}
	for _, u := range s.uses {
		drift, err := made.Drift(s.types, u.address)
		differs := slices.ContainsFunc(differences, func(d plan.Difference) bool { return d.Of == u.address })
		switch {
		case u.Refusal != "":
		case err != nil:
			u.Refusal, changed[u.subject] = err.Error(), true
		case (drift.Incomplete || made.Incomplete()) && !made.Errored():
			u.Refusal, u.lacksPlan, changed[u.subject] = "the plan of "+s.Name+" leaves resources out; run again without -target, -refresh-only or the like", true, true
		case s.Before.Plan != nil && s.Before.Plan.Replaces(u.address):
			u.Refusal, changed[u.subject] = u.address.String()+" in "+s.Name+" is about to be replaced, which hides its drift; apply that first", true
		case s.Before.Plan != nil && s.Before.Plan.Deleted()[u.address]:
			u.Refusal, changed[u.subject] = u.address.String()+" in "+s.Name+" is about to be deleted, which hides its drift; check the variables, or apply that first", true
		case differs, !compared && drift.Changing:
			found[u] = drift
		}
	}
	return found
}

// differences compares the trial with the original code, if both have planned.
func (s *survey) differences() (_ []plan.Difference, compared bool) {
	if s.Before.Plan == nil || s.trial.Plan == nil {
		return nil, false
	}
	differences, err := plan.Compare(s.Before.Plan, s.trial.Plan, plan.Allowed{})
	return differences, err == nil
}

// waits reports whether a use depends on another that is unsettled. Its own
// drift may then be only an echo, and the next plan tells.
func waits(made *plan.Plan, u use, unsettled map[use]plan.Drift) bool {
	upstream := made.Dependencies(u.address)
	for other := range unsettled {
		if upstream[other.address] && !made.Dependencies(other.address)[u.address] {
			return true
		}
	}
	return false
}

// conclude notes what the survey could not show, and returns the engine's error behind that, if any.
func (s *survey) conclude() *engine.Failure {
	doubt, failure := "", s.stopper
	if s.Obstacle != "" {
		doubt, failure = s.Name+" was not planned: "+s.Obstacle, s.Before.Failure
	} else if differences, _ := s.differences(); len(differences) > 0 {
		doubt = "with the new lists, the plan of " + s.Name + " differs at " + differences[0].String()
	}
	if doubt != "" {
		s.subjects.doubt(s.Modules, doubt)
	}
	for _, doubt := range s.Doubts() {
		s.subjects.doubt(s.Modules, s.Name+" proves nothing: "+doubt)
	}
	for _, note := range s.Notes {
		s.subjects.doubt(s.Modules, s.Name+" may not be all: "+note)
	}
	for _, sub := range s.subjects.in(s.Modules) {
		sub.lacksPlan = sub.lacksPlan || s.Obstacle != ""
	}
	return failure
}
