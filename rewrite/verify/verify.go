// Package verify judges a proposal by plans: it plans each deployment that the
// fixes reach, before and after the write, and keeps the write only if they agree.
package verify

import (
	"context"
	"errors"
	"sync"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/store"
)

// Options says how to plan, and what to keep.
type Options struct {
	PlanArgs      []string
	AllowUnproven bool // keep fixes that no plan can prove
}

// Result is what became of a proposal. With an error, it says how far that got.
type Result struct {
	Proof     *Proof // nil if the plans were not all made
	Written   propose.Written
	Kept      bool
	TakenBack bool
}

// Write plans, writes, plans again, and keeps the write only if the plans agree.
func Write(ctx context.Context, planner Planner, proposer *propose.Proposer, proposal propose.Proposal, files *store.Tree, options Options) (Result, error) {
	reach := FindReach(proposer, proposal, options.PlanArgs)
	if err := planner.Baseline(ctx, reach, "before the fix"); err != nil {
		return Result{}, err
	}
	result := Result{Written: proposal.Write(files)}
	takeBack := func(cause error) (Result, error) {
		// The user must learn that files are still changed, so that outranks even an interrupt.
		if err := files.Rollback(); err != nil {
			return result, err
		}
		result.TakenBack = true
		return result, cause
	}
	if result.Written.Failures != nil {
		return takeBack(errors.New("a part of the fix could not be written, so none of it was verified. Remove the obstacle, or --exclude that module"))
	}
	after, err := planner.planAll(ctx, reach.Plannable(), "after the fix")
	if err != nil {
		return takeBack(err)
	}
	result.Proof = new(judge{proposer}.all(reach, after))
	verdict := result.Proof.Verdict()
	if ctx.Err() != nil || verdict == Refuted || verdict == Unproven && !options.AllowUnproven {
		return takeBack(ctx.Err())
	}
	err = files.Keep()
	result.Kept = err == nil
	return result, err
}

func (pl Planner) planAll(ctx context.Context, targets []*Target, stage string) (map[*Target]Attempt, error) {
	var mu sync.Mutex
	attempts := map[*Target]Attempt{}
	return attempts, pl.Each(ctx, targets, stage, func(ctx context.Context, t *Target) error {
		attempt, err := pl.Try(ctx, t)
		mu.Lock()
		defer mu.Unlock()
		attempts[t] = attempt
		return err
	})
}
