package driver

import (
	"context"
	"errors"
	"fmt"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/store"
)

// WriteOptions are the flags of the commands that write.
type WriteOptions struct {
	Yes         bool
	Interactive bool

	Verify        bool // keep the write only if plans prove it
	AllowUnproven bool
	PlanArgs      []string
}

// Check returns an error if the options do not go together.
func (o WriteOptions) Check() error {
	switch {
	case o.Verify:
		return plan.CheckArgs(o.PlanArgs)
	case o.AllowUnproven:
		return errors.New("--allow-unproven needs --verify")
	case len(o.PlanArgs) > 0:
		return errors.New("arguments after -- go to the plan, which needs --verify")
	}
	return nil
}

// Fix shows the diff, asks, and writes.
func Fix(ctx context.Context, c Console, request Request, options WriteOptions) (Status, error) {
	if options.Interactive && !c.CanAsk {
		return Failed, errors.New("-i needs a terminal to ask on. Use --yes, with --only or --safe-only to choose")
	}
	tree, err := lock("fix", request)
	if err != nil {
		return Failed, err
	}
	defer tree.Unlock()
	p, err := Propose(ctx, request, c.progress())
	if err != nil {
		return Failed, err
	}
	return p.offer(ctx, c, tree, options)
}

// lock keeps other runs out of the request's paths. It refuses to build on a
// run that stopped halfway.
func lock(command string, request Request) (*store.Tree, error) {
	if _, err := request.settings(); err != nil {
		return nil, err
	}
	if err := unfinished(request); err != nil {
		return nil, err
	}
	return store.Lock(command, request.paths()...)
}

func unfinished(request Request) error {
	runs, _ := store.Unfinished(request.paths()...) // with no journal to read, the first write says why
	if len(runs) == 0 {
		return nil
	}
	return fmt.Errorf("an unfinished `tfmend %s` of %s may have left files half done. Run `tfmend undo` in %s, or delete %s to keep them as they are",
		runs[0].Command, runs[0].Started.Format("2006-01-02 15:04"), runs[0].Dir, runs[0].Journal)
}

// offer shows a proposal, asks, and writes it.
func (p *Proposal) offer(ctx context.Context, c Console, tree *store.Tree, options WriteOptions) (Status, error) {
	p.warnOfUnusedKeeps(c)
	offered := changedFiles(p.modules) > 0
	var err error
	if options.Interactive {
		err = p.choose(ctx, c)
	} else {
		err = c.Out.printer().Diff(p.Results())
	}
	results := p.Results()
	if err != nil {
		return Failed, err
	}
	if err := errors.Join(c.Out.printer().Summary(results), c.Err.printer().Problems(results)); err != nil {
		return Failed, err
	}
	files := changedFiles(results)
	if files == 0 {
		return statusOf(results, offered), nil
	}
	if !c.confirm(ctx, options.Yes || options.Interactive, "Write "+count(files, "file")+"?") {
		return statusOf(results, true), ctx.Err()
	}
	if options.Verify {
		return p.writeProven(ctx, c, tree, options)
	}
	written, complete := write(c, tree, results)
	if err := keep(c, tree, written); err != nil || !complete {
		return Failed, err
	}
	return statusOf(results, false), nil
}

// keep ends a run that stands.
func keep(c Console, tree *store.Tree, written int) error {
	err := tree.Keep()
	if err == nil && written > 0 {
		c.Out.Say("Wrote " + count(written, "file") + ". `tfmend undo` takes this back.")
	}
	return err
}

// write writes each result whole or not at all, and says what went wrong.
func write(c Console, tree *store.Tree, results []rewrite.Result) (files int, complete bool) {
	var groups []store.Group
	for _, result := range results {
		var group store.Group
		for _, change := range result.Changes {
			group = append(group, store.File(change))
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	complete = true
	for i, err := range tree.Write(groups) {
		if err != nil {
			complete = false
			c.Err.Say("error: " + err.Error())
		} else {
			files += len(groups[i])
		}
	}
	return files, complete
}
