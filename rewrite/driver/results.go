package driver

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Results returns what to report and to write, in a fixed order, with paths as
// the user would write them. Modules that change one file together are one result.
func (p *Proposal) Results() []rewrite.Result { return p.results(p.tree.Show) }

func (p *Proposal) results(show func(path string) string) []rewrite.Result {
	var results []rewrite.Result
	for _, failure := range p.tree.Unreadable {
		if !p.settings.at(failure.Path).excluded(failure.Path) {
			problem := diag.Diagnostic(*module.Unreadable(failure.Path, failure.Err))
			results = append(results, rewrite.Result{Dir: failure.Path, Problems: []diag.Diagnostic{problem}})
		}
	}
	for _, failure := range p.tree.Warnings {
		results = append(results, rewrite.Result{Dir: failure.Path, Warnings: []diag.Diagnostic{{Path: failure.Path, Message: failure.Err.Error()}}})
	}
	v := view{show, map[fixID]bool{}, map[diag.Diagnostic]bool{}, map[rewrite.Mention]bool{}}
	results = append(results, joined(p.modules)...)
	for i := range results {
		results[i].Changes = p.withMerged(results[i].Changes)
	}
	for i, result := range results {
		results[i] = v.result(result)
	}
	return results
}

// joined merges the results that change the same file.
func joined(modules []rewrite.Result) (results []rewrite.Result) {
	holder := map[string]int{}
	for _, result := range modules {
		at := len(results)
		results = append(results, result)
		for _, change := range result.Changes {
			if other, ok := holder[change.Path]; ok && other != at {
				results[min(at, other)] = join(results[min(at, other)], results[max(at, other)])
				results[max(at, other)], at = rewrite.Result{}, min(at, other)
				for _, moved := range results[at].Changes {
					holder[moved.Path] = at
				}
			}
			holder[change.Path] = at
		}
	}
	return slices.DeleteFunc(results, func(r rewrite.Result) bool {
		return len(r.Items)+len(r.Problems)+len(r.Warnings) == 0
	})
}

func join(a, b rewrite.Result) rewrite.Result {
	changes := slices.Concat(a.Changes, b.Changes)
	slices.SortFunc(changes, func(x, y rewrite.Change) int { return cmp.Compare(x.Path, y.Path) })
	return rewrite.Result{
		Dir: a.Dir, Items: slices.Concat(a.Items, b.Items), Warnings: slices.Concat(a.Warnings, b.Warnings),
		Mentions: slices.Concat(a.Mentions, b.Mentions),
		Changes:  slices.CompactFunc(changes, func(x, y rewrite.Change) bool { return x.Path == y.Path }),
	}
}

// view copies results with other paths, and with each finding, problem and
// mention once, though several modules may have come upon it.
type view struct {
	show     func(string) string
	items    map[fixID]bool
	problems map[diag.Diagnostic]bool
	mentions map[rewrite.Mention]bool
}

func (v view) result(r rewrite.Result) rewrite.Result {
	shown := rewrite.Result{Dir: v.show(r.Dir), Problems: v.faults(r.Problems), Warnings: v.faults(r.Warnings)}
	for _, change := range r.Changes {
		change.Path = v.show(change.Path)
		shown.Changes = append(shown.Changes, change)
	}
	for _, item := range r.Items {
		id := idOf(item)
		if id.transform += item.Message; v.items[id] {
			continue
		}
		v.items[id] = true
		item.Place.Path, item.Touches = v.show(item.Place.Path), slices.Clone(item.Touches)
		for i := range item.Touches {
			item.Touches[i].Path = v.show(item.Touches[i].Path)
		}
		shown.Items = append(shown.Items, item)
	}
	for _, mention := range r.Mentions {
		if !v.mentions[mention] {
			v.mentions[mention] = true
			mention.Path = v.show(mention.Path)
			shown.Mentions = append(shown.Mentions, mention)
		}
	}
	return shown
}

func (v view) faults(problems []diag.Diagnostic) (shown []diag.Diagnostic) {
	for _, problem := range problems {
		if !v.problems[problem] {
			v.problems[problem] = true
			problem.Path = v.show(problem.Path)
			shown = append(shown, problem)
		}
	}
	return shown
}

// patchBase returns "" if a patch can start from the working directory. A patch
// cannot name a file outside its directory, so else it returns one that holds them all.
func (p *Proposal) patchBase() string {
	base, outside := p.tree.Roots()[0], false
	for _, result := range p.modules {
		for _, change := range result.Changes {
			outside = outside || !filepath.IsLocal(p.tree.Show(change.Path))
			for !walk.Within(base, change.Path) && base != filepath.Dir(base) {
				base = filepath.Dir(base)
			}
		}
	}
	if !outside {
		return ""
	}
	return base
}

func hasProblems(results []rewrite.Result) bool {
	return slices.ContainsFunc(results, func(r rewrite.Result) bool { return len(r.Problems) > 0 })
}

func changedFiles(results []rewrite.Result) (n int) {
	for _, r := range results {
		n += len(r.Changes)
	}
	return n
}
