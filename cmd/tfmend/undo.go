package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) undo() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back the last write",
		Long: `Show the reverse diff of the last run in this tree, ask, and restore its files,
also if the run was killed halfway. A second undo goes to the run before.

A module with a file that was edited since is named and left, and the exit code is 2.`,
		Example: `  tfmend undo
  tfmend undo --yes`,
		Args: cobra.NoArgs,
		RunE: a.action(func(cmd *cobra.Command, c console, _ []string) (exitCode, error) {
			return c.undo(cmd.Context(), yes)
		}),
	}
	yesFlag(cmd, &yes)
	return cmd
}

// undo shows the reverse diff of the last run in the working directory, asks, and restores it.
func (c console) undo(ctx context.Context, yes bool) (exitCode, error) {
	cwd, err := walk.WorkingDir()
	if err != nil {
		return exitFailed, err
	}
	undo, err := store.LastRun(cwd, walk.HasConfig)
	if err != nil {
		return exitFailed, err
	}
	defer undo.Close()

	var reverse rewrite.Result
	for _, file := range undo.Changes {
		if relative, err := filepath.Rel(cwd, file.Path); err == nil {
			file.Path = relative
		}
		reverse.Changes = append(reverse.Changes, rewrite.Change{Path: file.Path, Before: file.Before, After: file.After})
	}
	if err := c.out.printer().Diff([]rewrite.Result{reverse}); err != nil {
		return exitFailed, err
	}
	status := exitDone
	for _, refusal := range undo.Refusals {
		status = exitFailed
		c.err.say("error: " + refusal.Error())
	}
	if undo.Refusals != nil {
		c.err.say("To give up on this run, so that undo goes to the one before, delete " + undo.Journal)
	}
	for _, dir := range undo.Deleted {
		c.err.warn("what the run changed in " + dir + " is deleted, and is not restored.")
	}
	run, files := describeRun(undo.Run), count(len(undo.Changes), "file")
	if len(undo.Changes) == 0 && status == exitDone {
		c.out.say("There is nothing to restore: the files of " + run + " are back already, or deleted. If a stash or another branch hides them, bring them back first.")
		if !yes && !c.canAsk {
			c.err.say("The run is kept. Pass --yes to forget it, so that undo goes to the one before.")
			return exitUnmet, nil
		}
		if !c.confirm(ctx, yes, "Forget that run, so that undo goes to the one before?") {
			return exitUnmet, ctx.Err()
		}
	}
	if len(undo.Changes) > 0 {
		c.out.say("This takes back " + run + ".")
		if slices.ContainsFunc(undo.Changes, func(file store.File) bool { return transforms.IsMove(file.After, file.Before) }) {
			c.err.warn("this takes back a move to terraform_data, and must not follow an apply. Where a state has applied the move, " +
				"the old code destroys and creates those resources. `tfmend status` shows which states have not.")
		}
		if !c.confirm(ctx, yes, "Restore "+files+"?") {
			return max(status, exitUnmet), ctx.Err()
		}
	}
	c.holdInterrupts()
	if err := undo.Apply(); err != nil {
		return exitFailed, err
	}
	if len(undo.Changes) > 0 {
		c.out.say("Restored " + files + ".")
	} else if status == exitDone {
		c.out.say("That run is forgotten. Another `tfmend undo` goes to the run before.")
	}
	return status, nil
}

func describeRun(run store.Run) string {
	state := ""
	if !run.Finished {
		state = "unfinished "
	}
	return fmt.Sprintf("the %s`tfmend %s` of %s", state, run.Command, run.Started.Local().Format("2006-01-02 15:04"))
}
