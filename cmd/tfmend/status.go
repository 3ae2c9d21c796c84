package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/rewrite/status"
	"github.com/tfmend/tfmend/rewrite/target"
)

func (a *app) status() *cobra.Command {
	var request propose.Request
	var selection target.Selection
	format := choice{"text", []string{"text", "json"}}
	cmd := &cobra.Command{
		Use:   "status [PATH...] [-- PLAN-ARG...]",
		Short: "Show how far the migration has come, and the next command",
		Long: `For each root, workspace and Terragrunt unit, show the moves that its state has
not applied and what still needs the null or the template provider. Then show
the checklist of what is left, and last the one command to run next.

It reads states and never writes them, and prints none of their values.
Exits 1 while a step is left, or a state cannot be read.`,
		Example: `  tfmend status
  tfmend status --format json envs/prod`,
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths, selection.PlanArgs = splitAtDash(cmd, args)
			return c.status(cmd.Context(), request, selection, format.value)
		}),
	}
	engineFlag(cmd, &request)
	excludeFlag(cmd, &request)
	workspaceFlag(cmd, &selection)
	cmd.Flags().Var(&format, "format", "text or json")
	complete(cmd, "format", format.allowed)
	return cmd
}

func (c console) status(ctx context.Context, request propose.Request, selection target.Selection, format string) (exitCode, error) {
	if err := unfinished(request); err != nil {
		c.err.warn(err.Error())
	}
	proposer, err := newProposer(ctx, status.Request(request))
	if err != nil {
		return exitFailed, err
	}
	c.err.warn(proposer.UnmatchedRoots()...)
	found, err := status.Read(ctx, c.planner(), proposer, selection)
	if err != nil {
		return exitFailed, err
	}
	if format == "json" {
		err = report.StatusJSON(c.out, found)
	} else {
		err = c.out.printer().Status(found)
	}
	if found.Problems != nil {
		return exitFailed, err
	}
	return exitFor(nil, found.Next.IsLeft()), err
}
