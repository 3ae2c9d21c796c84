package main

import (
	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
)

func (a *app) undo() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back the last write",
		Long: `Show the reverse diff of the last run in this tree, ask, and restore its files,
also if the run was killed halfway. A second undo goes to the run before.

A module with a file that was edited since is named and left, and the exit code is 2.`,
		Example: `  tfmend undo
  tfmend undo --yes`,
		Args: cobra.NoArgs,
		RunE: a.action(func(cmd *cobra.Command, c driver.Console, _ []string) (driver.Status, error) {
			return driver.Undo(cmd.Context(), c, yes)
		}),
	}
	yesFlag(cmd, &yes)
	return cmd
}
