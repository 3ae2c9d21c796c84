package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/propose"
)

func (a *app) fix() *cobra.Command {
	var request propose.Request
	var options writeOptions
	cmd := &cobra.Command{
		Use:   "fix [PATH...] [-- PLAN-ARG...]",
		Short: "Show the diff, ask, and write",
		Long: `Show the diff and a summary by grade, ask, and write.

PATH defaults to the working directory and is walked recursively; a file stands
for its module. Exits 1 if you decline.

--verify plans every root, workspace and Terragrunt unit that the fixes reach,
before and after the write. If the plans differ or prove nothing, the files go
back and the exit code is 1.`,
		Example: `  tfmend fix
  tfmend fix -i modules/network
  tfmend fix --yes --safe-only --only null-resource
  tfmend fix --verify -- -var-file=prod.tfvars`,
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths, _ = splitAtDash(cmd, args)
			if options.interactive && !c.canAsk {
				return exitFailed, errors.New("-i needs a terminal to ask on. Use --yes, with --only or --safe-only to choose")
			}
			if request.WithoutMoved && options.verify {
				return exitFailed, errors.New("--verify cannot prove --without-moved, since the guards make every plan fail until its state is converted. Leave out --verify, and then follow `tfmend status`")
			}
			request.Verified = options.verify
			return c.withDraft(cmd.Context(), "fix", request, func(d draft) (exitCode, error) { return c.offer(cmd.Context(), d, options) })
		}),
	}
	transformFlags(cmd, &request)
	yesFlag(cmd, &options.yes)
	proofFlags(cmd, &options)
	cmd.Flags().BoolVarP(&options.interactive, "interactive", "i", false, "ask fix by fix")
	cmd.MarkFlagsMutuallyExclusive("yes", "interactive")
	return cmd
}
