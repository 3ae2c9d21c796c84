package verify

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

// Planner plans many deployments.
type Planner struct {
	Runner engine.Runner
	Say    func(line string) // tells the user what is going on
}

// Each works on a few targets at a time, and names each as it starts. The first
// error stops the others; it returns only when every engine has exited.
func (pl Planner) Each(ctx context.Context, targets []*Target, stage string, work func(context.Context, *Target) error) error {
	var mu sync.Mutex
	say := func(line string) {
		mu.Lock()
		defer mu.Unlock()
		pl.Say(line)
	}
	defer context.AfterFunc(ctx, func() { say("Waiting for the engine to stop and release its lock.") })()
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(plansAtOnce)
	for i, t := range targets {
		group.Go(func() error {
			if err := groupCtx.Err(); err != nil {
				return err
			}
			say(fmt.Sprintf("Planning %s %s (%d of %d)", t.Name, stage, i+1, len(targets)))
			return work(groupCtx, t)
		})
	}
	return group.Wait()
}

// Try returns an error only if the engine did not get to answer.
func (pl Planner) Try(ctx context.Context, t *Target) (Attempt, error) {
	made, err := engine.Plan(ctx, pl.Runner, t.Deployment)
	if failure, refused := errors.AsType[*engine.Failure](err); refused {
		return Attempt{Failure: failure}, nil
	}
	return Attempt{Plan: made}, err
}

// Baseline plans the code as it is. A target that fails gets an obstacle, unless
// the fault is one that the fixes mend: any other may just come and go.
func (pl Planner) Baseline(ctx context.Context, reach Reach, stage string) error {
	return pl.Each(ctx, reach.Plannable(), stage, func(ctx context.Context, t *Target) (err error) {
		t.Before, err = pl.Try(ctx, t)
		if failure := t.Before.Failure; failure != nil {
			t.Obstacle = t.EnvironmentFailure(failure)
			if t.Obstacle == "" && !t.fixesMend(failure) {
				t.Obstacle = "it does not plan as it is, for a reason that no fix here mends. Pass what the plan needs after --"
			}
		}
		return err
	})
}

// EnvironmentFailure words a failure that says nothing about the code, or returns "".
func (t *Target) EnvironmentFailure(failure *engine.Failure) string {
	switch {
	case failure.Locked:
		return "its state could not be locked. Wait for the run that holds it, or add `-- -lock-timeout=5m`"
	case failure.NotInitialised:
		return "it is not initialised. Run `" + t.Program + " init` there, or --exclude it"
	}
	return ""
}

// fixesMend reports whether a fix rewrites code that the engine rejected.
func (t *Target) fixesMend(failure *engine.Failure) bool {
	rejected := failure.Rejected()
	for _, result := range t.Modules {
		for _, item := range rewrite.Applied(result.Items) {
			if failure.RejectsTrigger() && len(item.Creates) > 0 {
				return true
			}
			for _, place := range append([]rewrite.Place{item.Place}, item.Touches...) {
				first := place.Line()
				last := first + bytes.Count(place.Source[place.Start:place.End], []byte("\n"))
				if slices.ContainsFunc(rejected, func(line engine.Line) bool {
					return first <= line.Number && line.Number <= last && t.resolve(line.Path) == place.Path
				}) {
					return true
				}
			}
		}
	}
	return false
}
