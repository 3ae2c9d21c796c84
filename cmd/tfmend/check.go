package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) check() *cobra.Command {
	var request propose.Request
	var summary bool
	format := choice{report.Formats()[0], report.Formats()}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "List the findings",
		Long:  "List the findings, and write nothing. Exits 1 if there is one.",
		Example: `  tfmend check
  tfmend check --summary
  tfmend check --since origin/main --format github`,
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths = args
			return c.check(cmd.Context(), request, format.value, summary)
		}),
	}
	transformFlags(cmd, &request)
	cmd.Flags().Var(&format, "format", "one of "+strings.Join(format.allowed, ", "))
	cmd.Flags().BoolVar(&summary, "summary", false, "count by transform, grade and top-level directory instead")
	cmd.MarkFlagsMutuallyExclusive("format", "summary")
	complete(cmd, "format", format.allowed)
	return cmd
}

func (c console) check(ctx context.Context, request propose.Request, format string, summary bool) (exitCode, error) {
	proposer, proposal, err := c.inspect(ctx, request)
	if err != nil {
		return exitFailed, err
	}
	results, roots := proposal.Results(), proposer.Tree.Roots()
	switch {
	case !summary:
		options := report.Options{Version: version(), Rules: rules(proposer), Root: proposer.Tree.Repo(roots[0]), Color: c.out.color}
		err = report.Write(c.out, format, results, options)
	case len(roots) == 1:
		err = c.out.printer().Table(results, proposer.Tree.Show(roots[0]))
	default:
		err = c.out.printer().Table(results, ".")
	}
	if format == report.Formats()[0] {
		c.out.suggestGroup(proposer)
	}
	found := slices.ContainsFunc(results, func(r rewrite.Result) bool { return len(r.Items) > 0 })
	return exitFor(results, found), errors.Join(err, c.err.printer().Problems(results))
}

// rules describes the transforms that ran.
func rules(proposer *propose.Proposer) (rules []report.Rule) {
	for _, name := range transforms.Names() {
		if proposer.Runs(name) {
			rules = append(rules, report.Rule{Name: name, Summary: transforms.Summary(name), Help: transforms.Page(name)})
		}
	}
	return rules
}
