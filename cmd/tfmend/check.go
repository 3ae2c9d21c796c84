package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
	"github.com/tfmend/tfmend/rewrite/report"
)

func (a *app) check() *cobra.Command {
	var request driver.Request
	var options driver.CheckOptions
	format := choice{report.Formats()[0], report.Formats()}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "List the findings",
		Long:  "List the findings, and write nothing. Exits 1 if there is one.",
		Example: `  tfmend check
  tfmend check --summary
  tfmend check --since origin/main --format github`,
		RunE: a.action(func(cmd *cobra.Command, c driver.Console, args []string) (driver.Status, error) {
			request.Paths, options.Format, options.Version = args, format.value, version()
			return driver.Check(cmd.Context(), c, request, options)
		}),
	}
	transformFlags(cmd, &request)
	cmd.Flags().Var(&format, "format", "one of "+strings.Join(format.allowed, ", "))
	cmd.Flags().BoolVar(&options.Summary, "summary", false, "count by transform, grade and top-level directory instead")
	cmd.MarkFlagsMutuallyExclusive("format", "summary")
	complete(cmd, "format", format.allowed)
	return cmd
}
