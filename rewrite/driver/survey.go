package driver

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite/plan"
)

// survey reads the drift in one root's trial plans.
type survey struct {
	*root
	subjects map[string]map[string]*subject // by module and address

	types *plan.Types
	uses  []use
	// stopper is the engine's error that made the survey give up on a subject.
	stopper *plan.EngineError
}

// use is a subject at one call of its module, where the state holds it.
type use struct {
	*subject
	call, resource string
}

func (u use) address() string { return plan.Address(u.call, u.resource) }

// reached returns the subjects in the modules that the root calls.
func (s *survey) reached() (all []*subject) {
	for _, result := range s.reaches {
		all = slices.AppendSeq(all, maps.Values(s.subjects[result.Dir]))
	}
	return all
}

// isOpen reports whether there is a subject left to plan for.
func (s *survey) isOpen() bool {
	return slices.ContainsFunc(s.reached(), func(sub *subject) bool { return sub.Refusal == "" })
}

// plan makes the trial plan. The types are read now, as the original code may not load.
func (s *survey) plan(ctx context.Context, pl planner) (err error) {
	if s.after, err = pl.try(ctx, s.root); err != nil || s.types != nil || s.latest() == nil {
		return err
	}
	s.types, err = s.engine.Types(ctx, s.dir)
	if failure, refused := errors.AsType[*plan.EngineError](err); refused {
		s.after = attempt{failure: failure}
		return nil
	}
	return err
}

// latest returns as much of the trial plan as there is, or nil.
func (s *survey) latest() *plan.Plan {
	if s.after.failure != nil {
		return s.after.failure.Partial
	}
	return s.after.plan
}

func (s *survey) findUses(made *plan.Plan) {
	s.uses = nil
	for _, result := range s.reaches {
		subjects := s.subjects[result.Dir]
		for _, call := range s.callsOf(made, result.Dir) {
			for _, address := range slices.Sorted(maps.Keys(subjects)) {
				if made.HasState(call, address) {
					subjects[address].hasState = true
					s.uses = append(s.uses, use{subjects[address], call, address})
				}
			}
		}
	}
}

// learn takes what the trial plan shows, and records the subjects whose evidence changes.
func (s *survey) learn(changed map[*subject]bool) {
	made := s.latest()
	progress := false
	if made != nil {
		s.findUses(made)
		unsettled := s.unsettled(made, changed)
		for u, drift := range unsettled {
			switch {
			case waits(made, u, unsettled):
			case u.grow(drift), changed[u.subject]: // another use may have had the same paths
				changed[u.subject], progress = true, true
			case s.after.failure == nil:
				u.Refusal = u.address() + " in " + s.name + " still changes with all that drifts ignored; narrow it by hand"
				changed[u.subject], progress = true, true
			}
		}
	}
	// A plan that stopped, say at a dependent's prevent_destroy, may still show what to ignore next.
	if s.after.failure == nil || progress {
		return
	}
	s.stopper = s.after.failure
	reason := cmp.Or(s.circumstance(s.stopper), "it does not plan with the trial list; see the engine's error")
	for _, sub := range s.reached() {
		if sub.Refusal == "" {
			sub.Refusal, sub.wantsPlan, changed[sub] = s.name+" could not be planned: "+reason, true, true
		}
	}
}

// unsettled returns the drift of the uses that the trial lists plan differently
// than the original code does. It refuses those of which the plan cannot tell.
func (s *survey) unsettled(made *plan.Plan, changed map[*subject]bool) map[use]plan.Drift {
	differences, compared := s.differences()
	found := map[use]plan.Drift{}
	for _, u := range s.uses {
		drift, err := made.Drift(s.types, u.call, u.resource)
		differs := slices.ContainsFunc(differences, func(d plan.Difference) bool { return d.Module == u.call && d.Resource == u.resource })
		switch {
		case u.Refusal != "":
		case err != nil:
			u.Refusal, changed[u.subject] = err.Error(), true
		case drift.Incomplete && !made.Errored():
			u.Refusal, u.wantsPlan, changed[u.subject] = "the plan of "+s.name+" leaves out "+u.address()+"; run again without -target", true, true
		case s.before.plan != nil && s.before.plan.Replaces(u.call, u.resource):
			u.Refusal, changed[u.subject] = u.address()+" in "+s.name+" is about to be replaced, which hides its drift; apply that first", true
		case differs, !compared && drift.Changing:
			found[u] = drift
		}
	}
	return found
}

// differences compares the trial with the original code, if both have planned.
func (s *survey) differences() (_ []plan.Difference, compared bool) {
	if s.before.plan == nil || s.after.plan == nil {
		return nil, false
	}
	differences, err := plan.Compare(s.before.plan, s.after.plan, nil)
	return differences, err == nil
}

// waits reports whether a use depends on another that is unsettled. Its own
// drift may then be only an echo, and the next plan tells.
func waits(made *plan.Plan, u use, unsettled map[use]plan.Drift) bool {
	upstream := made.Dependencies(u.call, u.resource)
	for other := range unsettled {
		if upstream[other.address()] && !made.Dependencies(other.call, other.resource)[u.address()] {
			return true
		}
	}
	return false
}

// grow adds drift to the list, and reports whether any of it is new.
func (s *subject) grow(drift plan.Drift) bool {
	grown := plan.Union(s.Drift, drift.Paths)
	if slices.Equal(grown, s.Drift) {
		grown = plan.Union(s.Drift, drift.Doubtful)
	}
	grew := !slices.Equal(grown, s.Drift)
	s.Drift = grown
	return grew
}

// conclude notes what the survey could not show, and prints the engine's error behind that.
func (s *survey) conclude(c Console) error {
	doubt, failure := "", s.stopper
	if s.obstacle != "" {
		doubt, failure = s.name+" was not planned: "+s.obstacle, s.before.failure
	} else if differences, _ := s.differences(); len(differences) > 0 {
		doubt = "with the new lists, the plan of " + s.name + " differs at " + differences[0].String()
	}
	for _, sub := range s.reached() {
		if doubt != "" && !slices.Contains(sub.Doubts, doubt) {
			sub.Doubts, sub.wantsPlan = append(sub.Doubts, doubt), sub.wantsPlan || s.obstacle != ""
		}
	}
	if failure == nil || failure.NotInitialised {
		return nil
	}
	return c.Err.printer().EngineError("In "+s.name+", "+string(s.engine), failure.Output)
}
