package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) explain() *cobra.Command {
	return &cobra.Command{
		Use:       "explain NAME",
		Short:     "Print the manual page of a transform or a group",
		Example:   "  tfmend explain null-resource",
		Args:      cobra.ExactArgs(1),
		ValidArgs: transforms.NamesAndGroups(),
		RunE: a.action(func(_ *cobra.Command, c console, args []string) (exitCode, error) {
			if err := propose.CheckName(args[0]); err != nil {
				return exitFailed, err
			}
			page := transforms.Page(args[0]) + transforms.MemberList(args[0])
			if c.out.terminal {
				return exitDone, c.out.printer().Page(page)
			}
			_, err := io.WriteString(c.out, page)
			return exitDone, err
		}),
	}
}
