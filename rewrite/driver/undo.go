package driver

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Undo shows the reverse diff of the last run in the working directory, asks, and restores it.
func Undo(ctx context.Context, c Console, yes bool) (Status, error) {
	cwd, err := walk.WorkingDir()
	if err != nil {
		return Failed, err
	}
	undo, err := store.LastRun(cwd)
	if err != nil {
		return Failed, err
	}
	defer undo.Close()

	var reverse rewrite.Result
	for _, file := range undo.Changes {
		if relative, err := filepath.Rel(cwd, file.Path); err == nil {
			file.Path = relative
		}
		reverse.Changes = append(reverse.Changes, rewrite.Change(file))
	}
	if err := c.Out.printer().Diff([]rewrite.Result{reverse}); err != nil {
		return Failed, err
	}
	status := Done
	for _, refusal := range undo.Refusals {
		status = Failed
		c.Err.Say("error: " + refusal.Error())
	}
	run, files := describeRun(undo.Run), count(len(undo.Changes), "file")
	if len(undo.Changes) > 0 {
		c.Out.Say("This takes back " + run + ".")
		if !c.confirm(ctx, yes, "Restore "+files+"?") {
			return max(status, Unmet), ctx.Err()
		}
	}
	if err := undo.Apply(); err != nil {
		return Failed, err
	}
	if len(undo.Changes) > 0 {
		c.Out.Say("Restored " + files + ".")
	} else if status == Done {
		c.Out.Say("The files of " + run + " are back already. Another `tfmend undo` goes to the run before.")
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
