package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/narrow"
	"github.com/tfmend/tfmend/rewrite/propose"
)

func (a *app) narrow() *cobra.Command {
	var request propose.Request
	var options narrow.Options
	var resource string
	var yes bool
	cmd := &cobra.Command{
		Use:   "narrow [PATH...] [-- PLAN-ARG...]",
		Short: "Narrow ignore_changes = all to what a plan shows to drift",
		Long: `Lift ignore_changes = all for a moment, plan, and see which attributes drift.
Then restore the files, and offer that list with the usual diff and question.

It plans each deployment that reaches the resources, several times, and never
applies. Exits 1 if you decline, or if a resource could not be planned.`,
		Example: `  tfmend narrow
  tfmend narrow modules/service -- -var-file=prod.tfvars
  tfmend narrow --resource aws_ecs_service.api`,
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths, options.PlanArgs = splitAtDash(cmd, args)
			options.Resource, _ = addr.Parse(resource)
			if resource != "" && !options.Resource.IsResource() {
				return exitFailed, fmt.Errorf("--resource: %q is not TYPE.NAME. Leave out instance keys and modules, and give the module's directory as PATH", resource)
			}
			return c.narrow(cmd.Context(), request, options, yes)
		}),
	}
	scopeFlags(cmd, &request)
	cmd.Flags().StringVar(&resource, "resource", "", "only the resource with this `ADDRESS` within its module; also prunes a list")
	cmd.Flags().StringArrayVar(&request.Keep, "keep", nil, "what stays ignored though it does not drift, as `RESOURCE=ATTR[,ATTR]`")
	workspaceFlag(cmd, &options.Selection)
	yesFlag(cmd, &yes)
	return cmd
}

func (c console) narrow(ctx context.Context, request propose.Request, options narrow.Options, yes bool) (exitCode, error) {
	if err := engine.CheckArgs(options.PlanArgs); err != nil {
		return exitFailed, err
	}
	return c.withDraft(ctx, "narrow", narrow.Request(request, options), func(d draft) (exitCode, error) {
		result, err := narrow.Search(ctx, c.planner(), d.proposer, d.proposal, d.files, options)
		err = errors.Join(err, c.err.printer().EngineErrors(result.EngineErrors, result.Suggestions))
		if err != nil {
			return exitFailed, err
		}
		d.proposal = result.Proposal
		if options.Resource.Exists() && len(d.proposal.Results()) == 0 {
			c.out.say("Nothing to change: " + options.Resource.String() + " ignores no more than it must, or a comment or an exclusion keeps tfmend from it.")
			return exitDone, nil
		}
		exit, err := c.offer(ctx, d, writeOptions{yes: yes, remark: adviceOf(d.proposal)})
		if result.LacksPlan {
			exit = max(exit, exitUnmet)
		}
		return exit, err
	})
}

// adviceOf returns the advice that all of narrow's fixes share, or "" if there is no fix.
func adviceOf(proposal propose.Proposal) string {
	for _, result := range proposal.Modules() {
		if applied := rewrite.Applied(result.Items); len(applied) > 0 {
			return strings.Join(applied[0].Advice, " ")
		}
	}
	return ""
}
