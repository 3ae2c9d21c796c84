package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) explain() *cobra.Command {
	var request propose.Request
	cmd := &cobra.Command{
		Use:       "explain NAME",
		Short:     "Print the manual page of a transform, a rule or a group",
		Example:   "  tfmend explain null-resource",
		Args:      cobra.ExactArgs(1),
		ValidArgs: transforms.NamesAndGroups(),
		RunE: a.action(func(_ *cobra.Command, c console, args []string) (exitCode, error) {
			rules, err := c.rulesToShow(request)
			if err == nil {
				err = propose.CheckName(args[0], rules)
			}
			if err != nil {
				return exitFailed, err
			}
			page := transforms.Explain(args[0], rules)
			if c.out.terminal {
				return exitDone, c.out.printer().Page(page)
			}
			_, err = io.WriteString(c.out, page)
			return exitDone, err
		}),
	}
	rulesFlag(cmd, &request)
	return cmd
}

// rulesToShow only warns of a mistake in the configuration, since the built-in pages are what a user needs to mend it.
func (c console) rulesToShow(request propose.Request) ([]rewrite.Transform, error) {
	rules, err := request.RulesInForce()
	if err != nil && request.Rules == nil {
		c.err.warn(strings.Split(err.Error(), "\n")...)
		return nil, nil
	}
	return rules, err
}
