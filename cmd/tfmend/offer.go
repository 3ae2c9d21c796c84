package main

import (
	"context"
	"errors"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/rewrite/verify"
)

// writeOptions are the flags of the commands that write.
type writeOptions struct {
	yes, interactive bool
	verify           bool // keep the write only if plans prove it
	proof            verify.Options
	remark           string // a line for the end of the summary
}

// offer shows a proposal, asks, and writes it.
func (c console) offer(ctx context.Context, d draft, options writeOptions) (exitCode, error) {
	c.err.warn(d.proposer.UnusedFlags(d.proposal)...)
	offered := rewrite.ChangedFiles(d.proposal.Modules()) > 0
	var err error
	if options.interactive {
		d.proposal, err = c.choose(ctx, d.proposer, d.proposal)
	} else {
		err = c.out.printer().Diff(d.proposal.Results())
	}
	if err != nil {
		return exitFailed, err
	}
	results := d.proposal.Results()
	if offered && c.out.terminal {
		c.out.say("")
	}
	if err := errors.Join(c.err.printer().Problems(results), c.out.printer().Summary(results)); err != nil {
		return exitFailed, err
	}
	c.out.suggestGroup(d.proposer)
	if options.remark != "" {
		c.out.say("")
		c.out.say(options.remark)
	}
	files := rewrite.ChangedFiles(results)
	if files == 0 {
		return exitFor(results, offered), nil
	}
	if options.verify {
		reach, err := target.Find(d.proposer, d.proposer.ChangedModules(d.proposal), options.proof.Selection)
		if err != nil {
			return exitFailed, err
		}
		c.err.warn(reach.RemoteWarnings()...) // before the question, so that the user can still decline
	}
	if !c.confirm(ctx, options.yes || options.interactive, "Write "+count(files, "file")+"?") {
		return exitFor(results, true), ctx.Err()
	}
	c.holdInterrupts()
	if err := ctx.Err(); err != nil {
		return exitFailed, err
	}
	if options.verify {
		return c.writeProven(ctx, d, options)
	}
	written := d.proposal.Write(d.files)
	c.sayFailures(written)
	if err := d.files.Keep(); err != nil {
		return exitFailed, err
	}
	c.sayKept(d, written, options)
	if written.Failures != nil {
		return exitFailed, nil
	}
	return exitFor(results, false), nil
}

func (c console) planner() target.Planner {
	c.holdInterrupts() // an engine must get to release its state lock
	return target.Planner{Runner: engine.Program{}, Say: c.err.say}
}

func (c console) writeProven(ctx context.Context, d draft, options writeOptions) (exitCode, error) {
	result, err := verify.Write(ctx, c.planner(), d.proposer, d.proposal, d.files, options.proof)
	c.sayFailures(result.Written)
	if result.Proof != nil {
		err = errors.Join(err, c.out.printer().Proof(*result.Proof))
		if result.Proof.Verdict() == verify.Unproven && !options.proof.AllowUnproven && result.GuardDoubts == nil {
			c.out.say("Unproven counts as failure. --allow-unproven keeps the fixes all the same.")
		}
	}
	if result.GuardDoubts != nil {
		c.out.say("Guards stay until plans have shown every state to be converted. If you know that they are, delete the guards by hand.")
	}
	for _, doubt := range result.GuardDoubts {
		c.out.say("  " + doubt)
	}
	switch {
	case result.Kept:
		err = errors.Join(err, c.out.printer().Reviews(*result.Proof))
		if result.Dropped != nil {
			c.out.say("These modules are back as they were: " + strings.Join(result.Dropped, ", ") + ".")
		}
		c.sayKept(d, result.Written, options)
	case result.TakenBack:
		c.out.say("The files are back as they were.")
	case result.Written.Files == 0:
		c.err.say("Nothing was written.")
	}
	return exitFor(d.proposal.Results(), !result.Kept || result.Dropped != nil), err
}

func (c console) sayFailures(written propose.Written) {
	for _, failure := range written.Failures {
		c.err.say("error: " + failure.Error())
	}
}
