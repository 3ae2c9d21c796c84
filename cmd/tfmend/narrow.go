package main

import (
	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
)

func (a *app) narrow() *cobra.Command {
	var request driver.Request
	var options driver.NarrowOptions
	cmd := &cobra.Command{
		Use:   "narrow [PATH...] [-- PLAN-ARG...]",
		Short: "Narrow ignore_changes = all to what a plan shows to drift",
		Long: `Lift ignore_changes = all for a moment, plan, and see which attributes drift.
Then restore the files, and offer that list with the usual diff and question.

It plans each root module that reaches the resources, several times, and never
applies. Exits 1 for want of a yes, or if a resource is left for want of a plan.`,
		Example: `  tfmend narrow
  tfmend narrow modules/service -- -var-file=prod.tfvars
  tfmend narrow --resource aws_ecs_service.api`,
		RunE: a.action(func(cmd *cobra.Command, c driver.Console, args []string) (driver.Status, error) {
			request.Paths, options.PlanArgs = splitAtDash(cmd, args)
			return driver.Narrow(cmd.Context(), c, request, options)
		}),
	}
	scopeFlags(cmd, &request)
	cmd.Flags().StringVar(&options.Resource, "resource", "", "only the resource with this `ADDRESS` within its module; also prunes a list")
	cmd.Flags().StringArrayVar(&request.Keep, "keep", nil, "what stays ignored though it does not drift, as `RESOURCE=ATTR[,ATTR]`")
	yesFlag(cmd, &options.Yes)
	return cmd
}
