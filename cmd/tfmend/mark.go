package main

import (
	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) mark() *cobra.Command {
	var request driver.Request
	var options driver.WriteOptions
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
		RunE: a.action(func(cmd *cobra.Command, c driver.Console, args []string) (driver.Status, error) {
			args, _ = splitAtDash(cmd, args)
			mark.Address, request.Paths = args[0], args[1:]
			return driver.Mark(cmd.Context(), c, request, mark, options)
		}),
	}
	cmd.Flags().StringArrayVar(&mark.On, "on", nil, "the value to watch, as an `EXPR` in the module; may be repeated")
	cmd.Flags().StringVar(&mark.Name, "name", "", "the marker's `NAME` (default: after what it watches)")
	cobra.CheckErr(cmd.MarkFlagRequired("on"))
	engineFlag(cmd, &request)
	yesFlag(cmd, &options.Yes)
	proofFlags(cmd, &options)
	return cmd
}
