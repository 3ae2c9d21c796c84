package main

import (
	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
)

// splitAtDash parts a command's own arguments from those for the plan.
func splitAtDash(cmd *cobra.Command, args []string) (own, forPlan []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// proofFlags let a command that writes prove its fixes by plan.
func proofFlags(cmd *cobra.Command, options *driver.WriteOptions) {
	cmd.Flags().BoolVar(&options.Verify, "verify", false, "plan before and after, and take the write back if the plans differ")
	cmd.Flags().BoolVar(&options.AllowUnproven, "allow-unproven", false, "with --verify, keep fixes that no plan can prove")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		_, options.PlanArgs = splitAtDash(cmd, args)
		return options.Check()
	}
}
