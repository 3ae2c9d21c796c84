package propose

import (
	"cmp"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/internal/group"
)

func (p Proposal) results(show func(path string) string) []rewrite.Result {
	v := view{show, p.merged, map[shownItem]bool{}, map[diag.Diagnostic]bool{}, map[rewrite.Mention]bool{}}
	results := slices.Concat(p.others, joined(p.reported))
	for i, result := range results {
		results[i] = v.result(result)
	}
	return results
}

// joined merges the results that change the same file, in the place of the first.
func joined(modules []rewrite.Result) (results []rewrite.Result) {
	paths := make([][]string, len(modules))
	for i, result := range modules {
		for _, change := range result.Changes {
			paths[i] = append(paths[i], change.Path)
		}
	}
	for _, members := range group.Connected(paths) {
		if result := join(modules, members); len(result.Items)+len(result.Problems)+len(result.Warnings) > 0 {
			results = append(results, result)
		}
	}
	return results
}

func join(modules []rewrite.Result, members []int) rewrite.Result {
	if len(members) == 1 {
		return modules[members[0]]
	}
	all := rewrite.Result{Dir: modules[members[0]].Dir}
	for _, i := range members {
		all.Items, all.Changes = append(all.Items, modules[i].Items...), append(all.Changes, modules[i].Changes...)
		all.Warnings, all.Mentions = append(all.Warnings, modules[i].Warnings...), append(all.Mentions, modules[i].Mentions...)
	}
	slices.SortFunc(all.Changes, func(x, y rewrite.Change) int { return cmp.Compare(x.Path, y.Path) })
	all.Changes = slices.CompactFunc(all.Changes, func(x, y rewrite.Change) bool { return x.Path == y.Path })
	return all
}

// view copies results with other paths, with the changes of all modules to a shared file, and with each finding, problem and
// mention once, though several modules may have come upon it.
type view struct {
	show     func(string) string
	merged   map[string]rewrite.Change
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
		change = v.merged[change.Path]
		change.Path = v.show(change.Path)
		shown.Changes = append(shown.Changes, change)
	}
	for _, item := range r.Items {
		id := shownItem{item.ID, item.Message}
		if v.items[id] {
			continue
		}
		v.items[id] = true
		item.Place.Path = v.show(item.Place.Path)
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
