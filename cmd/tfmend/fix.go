package main

import (
	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
)

func (a *app) fix() *cobra.Command {
	var request driver.Request
	var options driver.WriteOptions
	cmd := &cobra.Command{
		Use:   "fix [PATH...] [-- PLAN-ARG...]",
		Short: "Show the diff, ask, and write",
		Long: `Show the diff and a summary by grade, ask, and write.

PATH defaults to the working directory and is walked recursively; a file stands
for its module. Exits 1 if nothing was written for want of a yes.

--verify plans each root module that the fixes reach, before and after the write.
If the plans differ or prove nothing, the files go back and the exit code is 1.`,
		Example: `  tfmend fix
  tfmend fix -i modules/network
  tfmend fix --yes --safe-only --only null-resource
  tfmend fix --verify -- -var-file=prod.tfvars`,
		RunE: a.action(func(cmd *cobra.Command, c driver.Console, args []string) (driver.Status, error) {
			request.Paths, _ = splitAtDash(cmd, args)
			return driver.Fix(cmd.Context(), c, request, options)
		}),
	}
	transformFlags(cmd, &request)
	yesFlag(cmd, &options.Yes)
	proofFlags(cmd, &options)
	cmd.Flags().BoolVarP(&options.Interactive, "interactive", "i", false, "ask fix by fix")
	cmd.MarkFlagsMutuallyExclusive("yes", "interactive")
	return cmd
}
