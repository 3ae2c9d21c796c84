package propose

import (
	"cmp"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/diag"
)

func (p Proposal) results(show func(path string) string) []rewrite.Result {
	v := view{show, map[shownItem]bool{}, map[diag.Diagnostic]bool{}, map[rewrite.Mention]bool{}}
	results := slices.Concat(p.others, joined(p.reported))
	for i, result := range results {
		result.Changes = p.withMerged(result.Changes)
		results[i] = v.result(result)
	}
	return results
}

// withMerged gives each test file and each script the changes of all modules.
func (p Proposal) withMerged(changes []rewrite.Change) []rewrite.Change {
	changes = slices.Clone(changes)
	for i, change := range changes {
		if content, ok := p.merged[change.Path]; ok {
			changes[i] = rewrite.Change{Path: change.Path, Before: change.Before, After: content, IsScript: change.IsScript}
		}
	}
	return changes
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
	items    map[shownItem]bool
	problems map[diag.Diagnostic]bool
	mentions map[rewrite.Mention]bool
}

type shownItem struct {
	rewrite.ItemID
	message string
}

func (v view) result(r rewrite.Result) rewrite.Result {
	shown := rewrite.Result{Dir: v.show(r.Dir), Problems: v.faults(r.Problems), Warnings: v.faults(r.Warnings), HasNotice: r.HasNotice}
	for _, change := range r.Changes {
		change.Path = v.show(change.Path)
		shown.Changes = append(shown.Changes, change)
	}
	for _, item := range r.Items {
		id := shownItem{item.ID(), item.Message}
		if v.items[id] {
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
