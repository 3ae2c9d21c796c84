package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) rename() *cobra.Command {
	var request propose.Request
	var options writeOptions
	cmd := &cobra.Command{
		Use:   "rename FROM TO [DIR] [-- PLAN-ARG...]",
		Short: "Rename a resource, data source, module call, variable, local or output",
		Long: `Rename something that the module in DIR declares, with the usual diff and question.
Its references follow, also in tests, local callers, variable files and scripts.
A resource or a module call gets a moved block.

FROM is TYPE.NAME, data.TYPE.NAME, module.NAME, var.NAME, local.NAME or
output.NAME. TO is the same with another name, or that name alone.

Exits 0 if the rename is already done, 1 if you decline or --safe-only leaves
it, and 2 if FROM does not exist or TO is taken.`,
		Example: `  tfmend rename aws_instance.web aws_instance.app --verify
  tfmend rename module.db module.store envs/prod
  tfmend rename var.size words modules/pet`,
		Args: func(cmd *cobra.Command, args []string) error {
			own, _ := splitAtDash(cmd, args)
			return cobra.RangeArgs(2, 3)(cmd, own)
		},
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			args, _ = splitAtDash(cmd, args)
			rename, err := transforms.ParseRename(args[0], args[1])
			if err != nil {
				return exitFailed, err
			}
			request.Paths = args[2:]
			return c.rename(cmd.Context(), request, rename, options)
		}),
	}
	engineFlag(cmd, &request)
	excludeFlag(cmd, &request)
	cmd.Flags().BoolVar(&request.SafeOnly, "safe-only", false, "leave the rename if it is graded review")
	yesFlag(cmd, &options.yes)
	proofFlags(cmd, &options)
	return cmd
}

func (c console) rename(ctx context.Context, request propose.Request, rename transforms.Rename, options writeOptions) (exitCode, error) {
	rename.Environment = os.Environ()
	request.CustomTransform = new(rename.Transform())
	request.OneModule, request.EditsAround, request.NoSuppressionWarnings = true, true, true
	return c.withDraft(ctx, "rename", request, func(d draft) (exitCode, error) {
		modules := d.proposal.Modules()
		if len(modules) == 0 {
			return exitFailed, fmt.Errorf("%s holds no module, or is excluded. Give the directory that declares %s", request.PathsOrDefault()[0], rename.From)
		}
		result := modules[0]
		switch {
		case result.Problems != nil:
			return exitFailed, c.err.printer().Problems(d.proposal.Results())
		case len(result.Items) == 0:
			return c.sayNotRenamed(d.proposer, result.Dir, rename)
		}
		exit, err := c.offer(ctx, d, options)
		switch item := result.Items[0]; {
		case item.Grade == rewrite.GradeManual:
			exit = exitFailed
		case !item.Applied:
			exit = max(exit, exitUnmet)
		}
		return exit, err
	})
}

func (c console) sayNotRenamed(proposer *propose.Proposer, dir string, rename transforms.Rename) (exitCode, error) {
	m, from, to := proposer.Deployments.Module(dir), rename.From, rename.To
	if !rename.IsDone(m) {
		return exitFailed, fmt.Errorf("a comment or an exclusion keeps tfmend from %s. Remove that, and run again", from)
	}
	c.out.say(fmt.Sprintf("Nothing to change: %s is gone, and %s is there.", from, to))
	if rename.LacksMove(m) {
		c.err.warn(fmt.Sprintf("No moved block leads from %s to %s. If a state still has the old address, its next plan destroys that.", from, to))
	}
	return exitDone, nil
}
