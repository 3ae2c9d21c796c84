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
	options := checkOptions{format: choice{report.Formats()[0], report.Formats()}}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "List the findings",
		Long:  "List the findings, and write nothing. Exits 1 if there is one.",
		Example: `  tfmend check
  tfmend check --summary --depth 2
  tfmend check --since origin/main --new --format github`,
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths = args
			switch {
			case request.OnlyNew && request.Since == "":
				return exitFailed, errors.New("--new needs --since REF, which says what the findings are compared with")
			case cmd.Flags().Changed("depth") && !options.summary:
				return exitFailed, errors.New("--depth needs --summary")
			case options.depth < 1:
				return exitFailed, errors.New("--depth must be 1 or more")
			}
			return c.check(cmd.Context(), request, options)
		}),
	}
	transformFlags(cmd, &request)
	cmd.Flags().BoolVar(&request.OnlyNew, "new", false, "with --since, report only the findings that the change brings")
	cmd.Flags().Var(&options.format, "format", "one of "+strings.Join(options.format.allowed, ", "))
	cmd.Flags().BoolVar(&options.summary, "summary", false, "print a table of counts by directory, transform and grade")
	cmd.Flags().IntVar(&options.depth, "depth", 1, "with --summary, count by the directories `N` levels below PATH")
	cmd.MarkFlagsMutuallyExclusive("format", "summary")
	complete(cmd, "format", options.format.allowed)
	return cmd
}

type checkOptions struct {
	format  choice
	summary bool
	depth   int
}

func (c console) check(ctx context.Context, request propose.Request, options checkOptions) (exitCode, error) {
	format := options.format.value
	proposer, proposal, err := c.inspect(ctx, request)
	if err != nil {
		return exitFailed, err
	}
	results, roots := proposal.Results(), proposer.Tree.Roots()
	switch {
	case !options.summary:
		err = report.Write(c.out, format, results, report.Options{
			Version: version(), Rules: rules(proposer), Root: proposer.Tree.Repo(roots[0]), Color: c.out.color, Width: c.out.width,
			Alone: func(dir string, items []rewrite.Item) []rewrite.Change { return proposer.Alone(proposal, dir, items) },
		})
	case len(roots) == 1:
		err = c.out.printer().Table(results, proposer.Tree.Show(roots[0]), options.depth)
	default:
		err = c.out.printer().Table(results, ".", options.depth)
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
