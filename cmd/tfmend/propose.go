package main

import (
	"context"
	"fmt"

	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/store"
)

// propose makes a request's first proposal, with a progress line on a terminal.
func (c console) propose(ctx context.Context, request propose.Request) (*propose.Proposer, propose.Proposal, error) {
	progress := c.progress()
	defer progress.Stop()
	proposer, err := newProposer(ctx, request)
	if err != nil {
		return nil, propose.Proposal{}, err
	}
	proposal, err := proposer.Propose(ctx, progress)
	return proposer, proposal, err
}

// newProposer asks the engine that the user names for its version, which counts as a pin.
func newProposer(ctx context.Context, request propose.Request) (*propose.Proposer, error) {
	if request.Engine != "" {
		if err := request.Check(); err != nil {
			return nil, err
		}
		request.EngineRelease = engine.ReleaseOf(ctx, request.Engine)
	}
	return propose.New(ctx, request)
}

// inspect is propose for the commands that write nothing.
func (c console) inspect(ctx context.Context, request propose.Request) (*propose.Proposer, propose.Proposal, error) {
	if err := unfinished(request); err != nil {
		c.err.warn(err.Error())
	}
	proposer, proposal, err := c.propose(ctx, request)
	if err == nil {
		c.err.warn(proposer.UnusedFlags(proposal)...)
	}
	return proposer, proposal, err
}

// draft is a proposal whose files no other run can write.
type draft struct {
	proposer *propose.Proposer
	proposal propose.Proposal
	files    *store.Tree
}

// withDraft locks the request's paths, proposes, and hands the result to work.
// It refuses to build on a run that stopped halfway.
func (c console) withDraft(ctx context.Context, command string, request propose.Request, work func(draft) (exitCode, error)) (exitCode, error) {
	if err := request.Check(); err != nil {
		return exitFailed, err
	}
	if err := unfinished(request); err != nil {
		return exitFailed, err
	}
	files, err := store.Lock(command, request.PathsOrDefault()...)
	if err != nil {
		return exitFailed, err
	}
	defer files.Unlock()
	proposer, proposal, err := c.propose(ctx, request)
	if err != nil {
		return exitFailed, err
	}
	return work(draft{proposer, proposal, files})
}

func unfinished(request propose.Request) error {
	runs, _ := store.Unfinished(request.PathsOrDefault()...) // with no journal to read, the first write says why
	if len(runs) == 0 {
		return nil
	}
	return fmt.Errorf("an unfinished `tfmend %s` of %s may have left files half done. Run `tfmend undo` in %s, or delete %s to keep them as they are",
		runs[0].Command, runs[0].Started.Format("2006-01-02 15:04"), runs[0].Dir, runs[0].Journal)
}
