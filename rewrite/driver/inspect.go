package driver

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/transforms"
)

// inspect is Propose for the commands that write nothing.
func inspect(ctx context.Context, c Console, request Request) (*Proposal, error) {
	if err := unfinished(request); err != nil {
		c.Err.Say("warning: " + err.Error())
	}
	p, err := Propose(ctx, request, c.progress())
	if err == nil {
		p.warnOfUnusedKeeps(c)
	}
	return p, err
}

func statusOf(results []rewrite.Result, unmet bool) Status {
	switch {
	case hasProblems(results):
		return Failed
	case unmet:
		return Unmet
	}
	return Done
}

// DiffOptions are the flags of diff.
type DiffOptions struct{ Stat, ExitCode bool }

// Diff prints a patch, and the summary beside it.
func Diff(ctx context.Context, c Console, request Request, options DiffOptions) (Status, error) {
	p, err := inspect(ctx, c, request)
	if err != nil {
		return Failed, err
	}
	results := p.Results()
	switch base := p.patchBase(); {
	case options.Stat:
		err = c.Out.printer().Stat(results)
	case c.Out.Terminal || c.Out.Color:
		err = c.Out.printer().Diff(results)
	case base == "":
		err = report.Patch(c.Out, results)
	default:
		c.Err.Say("The patch's paths start at " + p.tree.Show(base) + ": apply it there.")
		err = report.Patch(c.Out, p.results(func(path string) string {
			relative, _ := filepath.Rel(base, path) // both are absolute
			return relative
		}))
	}
	err = errors.Join(err, c.Err.printer().Summary(results), c.Err.printer().Problems(results))
	return statusOf(results, options.ExitCode && changedFiles(results) > 0), err
}

// CheckOptions are the flags of check.
type CheckOptions struct {
	Format  string
	Summary bool
	Version string // tfmend's own, which some formats carry
}

// Check lists the findings.
func Check(ctx context.Context, c Console, request Request, options CheckOptions) (Status, error) {
	p, err := inspect(ctx, c, request)
	if err != nil {
		return Failed, err
	}
	results, roots := p.Results(), p.tree.Roots()
	if top := "."; options.Summary {
		if len(roots) == 1 {
			top = p.tree.Show(roots[0])
		}
		err = c.Out.printer().Table(results, top)
	} else {
		err = report.Write(c.Out, options.Format, results,
			report.Options{Version: options.Version, Rules: p.rules(), Root: p.tree.Repo(roots[0]), Color: c.Out.Color})
	}
	found := slices.ContainsFunc(results, func(r rewrite.Result) bool { return len(r.Items) > 0 })
	return statusOf(results, found), errors.Join(err, c.Err.printer().Problems(results))
}

// rules describes the transforms that ran under any of the paths.
func (p *Proposal) rules() (rules []report.Rule) {
	for _, name := range transforms.Names() {
		for _, s := range p.settings {
			if slices.Contains(namesOf(s.transforms), name) {
				rules = append(rules, report.Rule{Name: name, Summary: transforms.Summary(name), Help: transforms.Page(name)})
				break
			}
		}
	}
	return rules
}
