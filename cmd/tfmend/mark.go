package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) mark() *cobra.Command {
	var request propose.Request
	var options writeOptions
	var mark transforms.Mark
	cmd := &cobra.Command{
		Use:   "mark ADDRESS --on EXPR [DIR] [-- PLAN-ARG...]",
		Short: "Make a resource be replaced when a value changes",
		Long: `Add to a resource's replace_triggered_by, with the usual diff and question.
A managed resource or its attribute is watched directly, and anything else
through a terraform_data marker. The first plan replaces nothing.`,
		Example: `  tfmend mark aws_instance.web --on var.release --verify
  tfmend mark aws_instance.web --on aws_launch_template.web.latest_version infra
  tfmend mark aws_instance.web --on 'filesha256("init.sh")' --name init_script`,
		Args: func(cmd *cobra.Command, args []string) error {
			own, _ := splitAtDash(cmd, args)
			return cobra.RangeArgs(1, 2)(cmd, own)
		},
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			args, _ = splitAtDash(cmd, args)
			mark.Address, request.Paths = args[0], args[1:]
			return c.mark(cmd.Context(), request, mark, options)
		}),
	}
	cmd.Flags().StringArrayVar(&mark.On, "on", nil, "the value to watch, as an `EXPR` in the module; may be repeated")
	cmd.Flags().StringVar(&mark.Name, "name", "", "the marker's `NAME` (default: after what it watches)")
	cobra.CheckErr(cmd.MarkFlagRequired("on"))
	engineFlag(cmd, &request)
	yesFlag(cmd, &options.yes)
	proofFlags(cmd, &options)
	return cmd
}

func (c console) mark(ctx context.Context, request propose.Request, mark transforms.Mark, options writeOptions) (exitCode, error) {
	request.CustomTransform, request.OneModule = new(mark.Transform()), true
	return c.withDraft(ctx, "mark", request, func(d draft) (exitCode, error) {
		modules := d.proposal.Modules()
		if len(modules) == 0 {
			return exitFailed, fmt.Errorf("%s holds no module, or is excluded. Give the directory that declares %s", request.PathsOrDefault()[0], mark.Address)
		}
		for _, item := range modules[0].Items {
			if item.Grade == rewrite.GradeManual {
				return exitFailed, fmt.Errorf("%s:%d: cannot mark %s: %s", d.proposer.Tree.Show(item.Place.Path), item.Place.Line(), mark.Address, item.Message)
			}
		}
		if modules[0].Problems != nil {
			return exitFailed, c.err.printer().Problems(d.proposal.Results())
		}
		if len(modules[0].Items) == 0 {
			c.out.say("Nothing to change: " + mark.Address + " already watches " + strings.Join(mark.On, " and ") + ", or a comment or an exclusion keeps tfmend from it.")
			return exitDone, nil
		}
		return c.offer(ctx, d, options)
	})
}
