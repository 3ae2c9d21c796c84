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
)

// grades are in the order of rewrite.Grade.
var grades = []string{rewrite.GradeSafe.String(), rewrite.GradeReview.String(), rewrite.GradeManual.String()}

func (a *app) check() *cobra.Command {
	var request propose.Request
	options := checkOptions{format: choice{report.Formats()[0], report.Formats()}, failOn: choice{grades[0], grades}}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "List the findings",
		Long:  "List the findings, and write nothing. Exits 1 if there is one of the grade in --fail-on, or a worse one.",
		Example: `  tfmend check
  tfmend check --summary --depth 2
  tfmend check --summary --by-owner --format json
  tfmend check --since origin/main --new --format github`,
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			request.Paths = args
			switch {
			case options.summary && options.format.value != textFormat && options.format.value != jsonFormat:
				return exitFailed, errors.New("--summary has only the formats text and json")
			case request.NeedsOwners && !options.summary:
				return exitFailed, errors.New("--by-owner needs --summary")
			case cmd.Flags().Changed("depth") && !options.summary:
				return exitFailed, errors.New("--depth needs --summary")
			case options.depth < 1:
				return exitFailed, errors.New("--depth must be 1 or more")
			}
			return c.check(cmd.Context(), request, options)
		}),
	}
	transformFlags(cmd, &request)
	cmd.Flags().Var(&options.failOn, "fail-on", "exit 1 only for a finding of this `GRADE` or a worse one: "+strings.Join(grades, ", "))
	cmd.Flags().Var(&options.format, "format", "one of "+strings.Join(options.format.allowed, ", "))
	cmd.Flags().BoolVar(&options.summary, "summary", false, "print a table of counts by directory, transform and grade")
	cmd.Flags().IntVar(&options.depth, "depth", 1, "with --summary, count by the directories `N` levels below PATH")
	cmd.Flags().BoolVar(&request.NeedsOwners, "by-owner", false, "with --summary, count by the owners in CODEOWNERS")
	cmd.MarkFlagsMutuallyExclusive("depth", "by-owner")
	complete(cmd, "fail-on", grades)
	complete(cmd, "format", options.format.allowed)
	return cmd
}

const textFormat, jsonFormat = "text", "json"

type checkOptions struct {
	format  choice
	failOn  choice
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
	case format == jsonFormat:
		err = report.TableAsJSON(c.out, results, grouping(proposer, options.depth), version())
	default:
		err = c.out.printer().Table(results, grouping(proposer, options.depth))
	}
	if format == textFormat {
		c.out.suggestGroup(proposer)
	}
	least := rewrite.Grade(slices.Index(grades, options.failOn.value))
	found := slices.ContainsFunc(results, func(r rewrite.Result) bool {
		return slices.ContainsFunc(r.Items, func(item rewrite.Item) bool { return item.Grade >= least })
	})
	return exitFor(results, found), errors.Join(err, c.err.printer().Problems(results))
}

func grouping(proposer *propose.Proposer, depth int) report.Grouping {
	switch roots := proposer.Tree.Roots(); {
	case proposer.Request().NeedsOwners:
		return report.ByOwner(proposer.OwnersOf)
	case len(roots) == 1:
		return report.ByDirectory(proposer.Tree.Show(roots[0]), depth)
	}
	return report.ByDirectory(".", depth)
}

// rules describes the transforms that ran.
func rules(proposer *propose.Proposer) (rules []report.Rule) {
	for _, t := range proposer.Transforms() {
		rules = append(rules, report.Rule{Name: t.Name, Summary: t.Summary, Help: t.Page})
	}
	return rules
}
