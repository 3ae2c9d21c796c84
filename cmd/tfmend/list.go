package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) list() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the transforms",
		Example: "  tfmend list",
		Args:    cobra.NoArgs,
		RunE: a.action(func(_ *cobra.Command, c driver.Console, _ []string) (driver.Status, error) {
			for _, t := range transforms.All {
				when := "on"
				if t.OptIn {
					when = "when named"
				}
				c.Out.Say(fmt.Sprintf("%-15s %-11s %s", t.Name, when, strings.ReplaceAll(transforms.Summary(t.Name), "`", "")))
			}
			return driver.Done, nil
		}),
	}
}
