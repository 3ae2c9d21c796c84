package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/target"
)

// splitAtDash parts a command's own arguments from those for the plan.
func splitAtDash(cmd *cobra.Command, args []string) (own, forPlan []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

func workspaceFlag(cmd *cobra.Command, selection *target.Selection) {
	cmd.Flags().StringSliceVar(&selection.Workspaces, "workspace", nil, "only these workspaces, as `NAME[,NAME]` (default: all that each backend lists)")
}

// proofFlags let a command that writes prove its fixes by plan.
func proofFlags(cmd *cobra.Command, options *writeOptions) {
	cmd.Flags().BoolVar(&options.verify, "verify", false, "plan before and after, and take the write back if the plans differ")
	cmd.Flags().BoolVar(&options.proof.AllowUnproven, "allow-unproven", false, "with --verify, keep fixes that no plan can prove")
	cmd.Flags().BoolVar(&options.proof.KeepProven, "keep-proven", false, "with --verify, take back only the modules that a failed or unproven deployment reaches")
	workspaceFlag(cmd, &options.proof.Selection)
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		_, options.proof.PlanArgs = splitAtDash(cmd, args)
		switch {
		case options.verify:
			return engine.CheckArgs(options.proof.PlanArgs)
		case options.proof.AllowUnproven:
			return errors.New("--allow-unproven needs --verify")
		case options.proof.KeepProven:
			return errors.New("--keep-proven needs --verify")
		case options.proof.Workspaces != nil:
			return errors.New("--workspace needs --verify")
		case len(options.proof.PlanArgs) > 0:
			return errors.New("arguments after -- go to the plan, which needs --verify")
		}
		return nil
	}
}
