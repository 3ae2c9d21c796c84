package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) list() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the transforms",
		Example: "  tfmend list",
		Args:    cobra.NoArgs,
		RunE: a.action(func(_ *cobra.Command, c console, _ []string) (exitCode, error) {
			var rows []report.Entry
			for _, t := range transforms.All {
				when := "on"
				if t.OptIn {
					when = "opt-in"
				}
				rows = append(rows, report.Entry{Name: t.Name, Kind: when, Text: strings.ReplaceAll(transforms.Summary(t.Name), "`", "")})
			}
			for _, group := range transforms.Groups() {
				rows = append(rows, report.Entry{Name: group, Kind: "group", Text: strings.Join(transforms.Members(group), ", ")})
			}
			return exitDone, c.out.printer().List(rows)
		}),
	}
}
