package replay

import (
	"context"
	"sync/atomic"

	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/engine"
)

// Locked is what an engine says when another run holds the state.
func Locked() error { return engine.NewFailure("Error: Error acquiring the state lock") }

// FailingPlan returns a runner whose nth plan, counted from 1, ends in err. It is
// for the faults that come and go, and so cannot be recorded. With n = 0, no plan fails.
func (r *Runner) FailingPlan(n int32, err error) engine.Runner {
	return &failing{Runner: r, n: n, err: err}
}

type failing struct {
	*Runner
	n     int32
	err   error
	plans atomic.Int32
}

func (f *failing) Run(ctx context.Context, d deployment.Deployment, args ...string) ([]byte, error) {
	if args[0] == "plan" && f.plans.Add(1) == f.n {
		return nil, f.err
	}
	return f.Runner.Run(ctx, d, args...)
}
