package main

import (
	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
)

func (a *app) diff() *cobra.Command {
	var request driver.Request
	var options driver.DiffOptions
	cmd := &cobra.Command{
		Use:   "diff [PATH...]",
		Short: "Print what fix would write, as a patch",
		Long: `Print a patch on stdout and the summary on stderr, and write nothing.
git apply and patch -p1 turn the patch into exactly what fix writes.`,
		Example: `  tfmend diff > migration.patch
  tfmend diff --stat
  tfmend diff --exit-code --safe-only`,
		RunE: a.action(func(cmd *cobra.Command, c driver.Console, args []string) (driver.Status, error) {
			request.Paths = args
			return driver.Diff(cmd.Context(), c, request, options)
		}),
	}
	transformFlags(cmd, &request)
	cmd.Flags().BoolVar(&options.Stat, "stat", false, "count the changed lines of each file instead")
	cmd.Flags().BoolVar(&options.ExitCode, "exit-code", false, "exit 1 if there is a diff")
	return cmd
}
