package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/report"
)

func (a *app) diff() *cobra.Command {
	var request propose.Request
	var options diffOptions
	cmd := &cobra.Command{
		Use:   "diff [PATH...]",
		Short: "Print what fix would write, as a patch",
		Long: `Print a patch on stdout and the summary on stderr, and write nothing.
git apply and patch -p1 turn the patch into exactly what fix writes.`,
		Example: `  tfmend diff > migration.patch
  tfmend diff --stat
  tfmend diff --exit-code --safe-only`,
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths = args
			return c.diff(cmd.Context(), request, options)
		}),
	}
	transformFlags(cmd, &request)
	cmd.Flags().BoolVar(&options.stat, "stat", false, "count the changed lines of each file instead")
	cmd.Flags().BoolVar(&options.exitCode, "exit-code", false, "exit 1 if there is a diff")
	return cmd
}

type diffOptions struct{ stat, exitCode bool }

func (c console) diff(ctx context.Context, request propose.Request, options diffOptions) (exitCode, error) {
	proposer, proposal, err := c.inspect(ctx, request)
	if err != nil {
		return exitFailed, err
	}
	results := proposal.Results()
	switch {
	case options.stat:
		err = c.out.printer().Stat(results)
	case c.out.terminal || c.out.color:
		err = c.out.printer().Diff(results)
	default:
		forPatch, base := proposal.Patch()
		if base != "" {
			c.err.say("The patch's paths start at " + base + ": apply it there.")
		}
		err = report.Patch(c.out, forPatch)
	}
	err = errors.Join(err, c.err.printer().Problems(results), c.err.printer().Summary(results))
	c.err.suggestGroup(proposer)
	return exitFor(results, options.exitCode && rewrite.ChangedFiles(results) > 0), err
}
