package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/store"
)

// plansAtOnce is low because each engine starts its own providers, and shares their rate limits.
const plansAtOnce = 4

// attempt is a plan, or the engine's refusal to make one. Neither is set until it is tried.
type attempt struct {
	plan    *plan.Plan
	failure *plan.EngineError
}

// planner runs the engines.
type planner struct {
	c    Console
	args []string
}

// each works on a few roots at a time, and names each as it starts. The first
// error stops the others; it returns only when every engine has exited.
func (pl planner) each(ctx context.Context, roots []*root, stage string, work func(context.Context, *root) error) error {
	var mu sync.Mutex
	say := func(line string) {
		mu.Lock()
		defer mu.Unlock()
		pl.c.Err.Say(line)
	}
	defer context.AfterFunc(ctx, func() { say("Waiting for the engine to stop and release its lock.") })()
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(plansAtOnce)
	for i, r := range roots {
		group.Go(func() error {
			if err := groupCtx.Err(); err != nil {
				return err
			}
			say(fmt.Sprintf("Planning %s %s (%d of %d)", r.name, stage, i+1, len(roots)))
			return work(groupCtx, r)
		})
	}
	return group.Wait()
}

// try returns an error only if the engine did not get to answer.
func (pl planner) try(ctx context.Context, r *root) (attempt, error) {
	made, err := r.engine.Plan(ctx, r.dir, pl.args...)
	if failure, refused := errors.AsType[*plan.EngineError](err); refused {
		return attempt{failure: failure}, nil
	}
	return attempt{plan: made}, err
}

// baseline plans the code as it is. A root that fails gets an obstacle, unless
// the fault is one that the fixes mend: any other may just come and go.
func (pl planner) baseline(ctx context.Context, roots []*root, stage string) error {
	return pl.each(ctx, plannable(roots), stage, func(ctx context.Context, r *root) (err error) {
		r.before, err = pl.try(ctx, r)
		if failure := r.before.failure; failure != nil {
			if r.obstacle = r.circumstance(failure); r.obstacle == "" && !r.mends(failure) {
				r.obstacle = "it does not plan as it is, for a reason that no fix here mends. Pass what the plan needs after --"
			}
		}
		return err
	})
}

func plannable(roots []*root) []*root {
	return slices.DeleteFunc(slices.Clone(roots), func(r *root) bool { return r.obstacle != "" })
}

// circumstance words a failure that says nothing about the code, or returns "".
func (r *root) circumstance(failure *plan.EngineError) string {
	switch {
	case failure.Locked:
		return "its state could not be locked. Wait for the run that holds it, or add `-- -lock-timeout=5m`"
	case failure.NotInitialised:
		return "it is not initialised. Run `" + string(r.engine) + " init` there, or --exclude it"
	}
	return ""
}

// mends reports whether a fix rewrites code that the engine rejected.
func (r *root) mends(failure *plan.EngineError) bool {
	rejected := failure.Rejected()
	for _, result := range r.reaches {
		for _, item := range appliedIn(result) {
			if failure.RejectsTrigger() && len(item.Creates) > 0 {
				return true
			}
			for _, place := range append([]rewrite.Place{item.Place}, item.Touches...) {
				first := place.Line()
				last := first + bytes.Count(place.Source[place.Start:place.End], []byte("\n"))
				if slices.ContainsFunc(rejected, func(line plan.Line) bool {
					return first <= line.Number && line.Number <= last && r.resolve(line.Path) == place.Path
				}) {
					return true
				}
			}
		}
	}
	return false
}

func appliedIn(result rewrite.Result) []rewrite.Item {
	return slices.DeleteFunc(slices.Clone(result.Items), func(item rewrite.Item) bool { return !item.Applied })
}

// rollBack restores the files. Its error outranks the cause, even an interrupt:
// the user must learn that files are still changed.
func rollBack(tree *store.Tree, cause error) error {
	if err := tree.Rollback(); err != nil {
		return fmt.Errorf("not every file could be put back:\n%w", err)
	}
	return cause
}
