package target

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/plan"
)

// plansAtOnce is low because each engine starts its own providers, and shares their rate limits.
const plansAtOnce = 4

// Attempt is a plan, or the engine's refusal to make one. Neither is set until it is tried.
type Attempt struct {
	Plan    *plan.Plan
	Failure *engine.Failure
}

// AsFarAsItGot returns the plan, or the part of it that the engine made before it failed, or nil.
func (a Attempt) AsFarAsItGot() *plan.Plan {
	if a.Failure != nil {
		return a.Failure.Partial
	}
	return a.Plan
}

// Planner plans many deployments.
type Planner struct {
	Runner engine.Runner
	Say    func(line string) // tells the user what is going on
}

// Map works on a few targets at a time, and names each as it starts, unless stage is "".
// The first error stops the others; it returns only when every engine has exited.
func Map[V any](ctx context.Context, pl Planner, targets []*Target, stage string, work func(context.Context, *Target) (V, error)) (map[*Target]V, error) {
	var mu sync.Mutex
	locked := func(do func()) {
		mu.Lock()
		defer mu.Unlock()
		do()
	}
	defer context.AfterFunc(ctx, func() { locked(func() { pl.Say("Waiting for the engine to stop and release its lock.") }) })()
	results, turns := map[*Target]V{}, map[state]*sync.Mutex{}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(plansAtOnce)
	for i, t := range targets {
		if turns[t.turn()] == nil {
			turns[t.turn()] = new(sync.Mutex)
		}
		turn := turns[t.turn()]
		group.Go(func() error {
			turn.Lock()
			defer turn.Unlock()
			if err := groupCtx.Err(); err != nil {
				return err
			}
			if stage != "" {
				locked(func() { pl.Say(fmt.Sprintf("Planning %s %s (%d of %d)", t.Name, stage, i+1, len(targets))) })
			}
			result, err := work(groupCtx, t)
			locked(func() { results[t] = result })
			return err
		})
	}
	return results, group.Wait()
}

// turn is the same for targets that cannot run at once: they lock one state, or share Terragrunt's copy of a unit.
func (t *Target) turn() state {
	if t.IsUnit {
		return state{dir: t.Dir}
	}
	return t.state()
}

// Try returns an error only if the engine did not get to answer.
func (pl Planner) Try(ctx context.Context, t *Target) (Attempt, error) {
	made, err := engine.Plan(ctx, pl.Runner, t.Deployment)
	if failure, refused := errors.AsType[*engine.Failure](err); refused {
		return Attempt{Failure: failure}, nil
	}
	return Attempt{Plan: made}, err
}

// Baseline lists the workspaces, and plans the code as it is.
func (pl Planner) Baseline(ctx context.Context, reach *Reach, stage string) error {
	if err := pl.ListWorkspaces(ctx, reach); err != nil {
		return err
	}
	listed := slices.DeleteFunc(reach.Plannable(), func(t *Target) bool { return !t.isListed })
	attempts, err := Map(ctx, pl, listed, stage, pl.Try)
	for t, attempt := range attempts {
		t.Before = attempt
		if attempt.Failure != nil {
			t.failedAsItIs(attempt.Failure)
		}
	}
	return err
}

// failedAsItIs gives the target an obstacle, unless the fault is one that the
// fixes mend: any other may just come and go.
func (t *Target) failedAsItIs(failure *engine.Failure) {
	t.Before.Failure, t.Obstacle = failure, t.EnvironmentFailure(failure)
	switch {
	case t.Obstacle != "", t.fixesMend(failure):
	case failure.LacksVariables:
		t.Obstacle = "its plan fails before the fix, because it lacks variables. Name its variable files in a root block, or pass them after --"
	default:
		t.Obstacle = "its plan fails before the fix, for a reason that no fix here mends. Pass what the plan needs after --"
	}
}

// EnvironmentFailure words a failure that says nothing about the code, or returns "".
func (t *Target) EnvironmentFailure(failure *engine.Failure) string {
	switch {
	case failure.Remedy != "":
		return failure.Remedy
	case failure.Locked:
		return "its state could not be locked. Wait for the run that holds it, or add `-- -lock-timeout=5m`"
	case failure.NotInitialised:
		return "it is not initialised. Run " + t.howToInitialise() + ", or --exclude it"
	}
	return ""
}

// fixesMend reports whether a fix rewrites code that the engine rejected.
func (t *Target) fixesMend(failure *engine.Failure) bool {
	rejected := failure.Rejected()
	isRejected := func(place rewrite.Place) bool {
		first := place.Line()
		last := first + bytes.Count(place.Source[place.Start:place.End], []byte("\n"))
		return slices.ContainsFunc(rejected, func(line engine.Line) bool {
			return first <= line.Number && line.Number <= last && t.names(line.Path, place.Path)
		})
	}
	for _, result := range t.Modules {
		for _, item := range rewrite.Applied(result.Items) {
			if failure.RejectsTrigger() && len(item.Creates) > 0 || isRejected(item.Place) {
				return true
			}
		}
		for _, change := range result.Changes {
			for _, r := range change.Replacements {
				if isRejected(rewrite.Place{Path: change.Path, Source: change.Before, Start: r.Start, End: r.End}) {
					return true
				}
			}
		}
	}
	return false
}

// EngineError is what the engine of a deployment said.
type EngineError struct{ Deployment, Program, Output string }
