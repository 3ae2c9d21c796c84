package main

import (
	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/rewrite/verify"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) verify() *cobra.Command {
	var allowedUpdates []string
	format := choice{"text", []string{"text", "json"}}
	cmd := &cobra.Command{
		Use:   "verify BEFORE.json AFTER.json",
		Short: "Compare two plans that were made elsewhere",
		Long: `Compare two plans of one root module and one state, from before and after a fix.
Moves, new markers and changes that are pending in both do not count. Exits 1 if
anything else differs.

Make each file with: terraform plan -out=tfplan && terraform show -json tfplan`,
		Example: `  tfmend verify before.json after.json
  tfmend verify --format json --allow-update module.api.aws_ecs_service.main before.json after.json`,
		Args: cobra.ExactArgs(2),
		RunE: a.action(func(_ *cobra.Command, c console, args []string) (exitCode, error) {
			comparison, err := verify.CompareFiles(args[0], args[1], transforms.Expected, allowedUpdates)
			if err != nil {
				return exitFailed, err
			}
			if format.value == "json" {
				err = report.ComparisonJSON(c.out, comparison)
			} else {
				err = c.out.printer().Comparison(comparison)
			}
			return exitFor(nil, len(comparison.Differences) > 0), err
		}),
	}
	cmd.Flags().Var(&format, "format", "text or json")
	cmd.Flags().StringArrayVar(&allowedUpdates, "allow-update", nil, "accept an update in place of the resource at `ADDRESS`, as an ECS fix announces")
	complete(cmd, "format", format.allowed)
	return cmd
}
