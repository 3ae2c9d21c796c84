package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/driver"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) explain() *cobra.Command {
	return &cobra.Command{
		Use:       "explain NAME",
		Short:     "Print a transform's manual page",
		Example:   "  tfmend explain null-resource",
		Args:      cobra.ExactArgs(1),
		ValidArgs: transforms.Names(),
		RunE: a.action(func(_ *cobra.Command, c driver.Console, args []string) (driver.Status, error) {
			if err := driver.CheckName(args[0]); err != nil {
				return driver.Failed, err
			}
			_, err := io.WriteString(c.Out, transforms.Page(args[0]))
			return driver.Done, err
		}),
	}
}
