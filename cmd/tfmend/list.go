package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/transforms"
	"github.com/tfmend/tfmend/transforms/packs"
)

func (a *app) list() *cobra.Command {
	var request propose.Request
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the transforms, and the rules of the working directory",
		Example: "  tfmend list",
		Args:    cobra.NoArgs,
		RunE: a.action(func(_ *cobra.Command, c console, _ []string) (exitCode, error) {
			rules, err := c.rulesToShow(request)
			if err != nil {
				return exitFailed, err
			}
			var rows []report.Entry
			for _, t := range slices.Concat(transforms.All, rules) {
				when := "on"
				if t.OptIn {
					when = "opt-in"
				}
				rows = append(rows, report.Entry{Name: t.Name, Kind: when, Text: strings.ReplaceAll(t.Summary, "`", "")})
			}
			for _, group := range []string{transforms.Legacy, packs.Group} {
				rows = append(rows, report.Entry{Name: group, Kind: "group", Text: strings.Join(transforms.Members(group), ", ")})
			}
			for _, pack := range packs.All {
				rows = append(rows, report.Entry{Name: pack.Name, Kind: "pack", Text: fmt.Sprintf("`tfmend explain %s` lists its %d rules.", pack.Name, len(pack.RuleNames()))})
			}
			return exitDone, c.out.printer().List(rows)
		}),
	}
	rulesFlag(cmd, &request)
	return cmd
}
