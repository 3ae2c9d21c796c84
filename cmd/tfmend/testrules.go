package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/ruletest"
)

func (a *app) testRules() *cobra.Command {
	var request propose.Request
	var update bool
	cmd := &cobra.Command{
		Use:   "test-rules DIR",
		Short: "Run rules on a directory of cases, and compare the results",
		Long: `test-rules runs your rules on each directory named input below DIR, and compares
the result with the directory named expected beside it. A file that is not in
expected must stay as it is. If expected has a findings.txt, the findings must
match it too.

It exits 1 if a case differs. It changes no input.`,
		Example: `  tfmend test-rules rule-tests
  tfmend test-rules --rules rules.hcl --update rule-tests`,
		Args: cobra.ExactArgs(1),
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths = args
			outcomes, err := ruletest.Run(cmd.Context(), request)
			if err != nil {
				return exitFailed, err
			}
			differing := 0
			for _, outcome := range outcomes {
				if update {
					err = errors.Join(err, outcome.Accept())
				} else if outcome.Diff != nil {
					differing, err = differing+1, errors.Join(err, c.out.printer().Patch(outcome.Diff))
				}
			}
			if update {
				c.out.say(fmt.Sprintf("Cases that now expect what the rules give: %d. Read the change before you commit it.", len(outcomes)))
			} else {
				c.out.say(fmt.Sprintf("Cases that pass: %d of %d.", len(outcomes)-differing, len(outcomes)))
			}
			return exitFor(nil, differing > 0), err
		}),
	}
	rulesFlag(cmd, &request)
	cmd.Flags().StringSliceVar(&request.With, "with", nil, "also run these built-in transforms or groups, as `NAME[,NAME]`")
	cmd.Flags().BoolVar(&update, "update", false, "write what the rules give into each expected directory")
	return cmd
}
