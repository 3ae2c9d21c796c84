package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/transforms"
)

func (a *app) list() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the transforms",
		Example: "  tfmend list",
		Args:    cobra.NoArgs,
		RunE: a.action(func(_ *cobra.Command, c console, _ []string) (exitCode, error) {
			for _, t := range transforms.All {
				when := "on"
				if t.OptIn {
					when = "when named"
				}
				c.out.say(fmt.Sprintf("%-17s %-11s %s", t.Name, when, strings.ReplaceAll(transforms.Summary(t.Name), "`", "")))
			}
			for _, group := range transforms.Groups() {
				c.out.say(fmt.Sprintf("%-17s %-11s %s", group, "group", strings.Join(transforms.Members(group), ", ")))
			}
			return exitDone, nil
		}),
	}
}
