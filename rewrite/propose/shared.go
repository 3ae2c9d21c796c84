package propose

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

// reconcile settles the files that several modules read. A linked file changes
// only if every one of them wants the same bytes, and a test file or a script if their
// changes add up. Else it is frozen, and those that wanted to change it run again.
func (p *Proposer) reconcile(modules []rewrite.Result, terms terms) Proposal {
	if terms.frozen == nil {
		terms.frozen = map[string]string{}
	}
	next := "fix both in one run, or give each its own copy"
	if p.request.OneModule { // such a command cannot take both
		next = "make the change by hand in all that read it, or give each its own copy"
	}
	for {
		round := round{p, modules, terms, changersOf(modules), map[string]rewrite.Result{}}
		merged, again := map[string]rewrite.Change{}, map[int]bool{}
		for _, path := range slices.Sorted(maps.Keys(round.changers)) {
			if change, dir := round.settle(path); dir == "" {
				merged[path] = change
			} else {
				terms.frozen[path] = fmt.Sprintf("is also read by %s, where the same edit is not known to be right; %s", p.Tree.Show(dir), next)
				if first := round.firstInTurn(path); first != "" && !p.request.OneModule {
					terms.frozen[path] = fmt.Sprintf("the fixes of several modules change; fix %s alone first, and run again", p.Tree.Show(first))
				}
				for _, i := range round.changers[path] {
					again[i] = true
				}
			}
		}
		if len(again) == 0 {
			reported := slices.Clone(modules)
			p.addMentions(reported)
			return Proposal{modules: modules, reported: reported, others: p.walkFaults(), merged: merged, terms: terms, tree: p.Tree, deployments: p.Deployments}
		}
		for i := range again {
			modules[i] = p.run(modules[i].Dir, terms)
		}
	}
}

// round is one comparison of what the modules want.
type round struct {
	*Proposer
	modules  []rewrite.Result
	terms    terms
	changers map[string][]int          // by file, the indexes of the modules that change it
	outside  map[string]rewrite.Result // the results of readers that are not among the modules
}

// changersOf returns, for each file, the indexes of the modules that change it.
func changersOf(modules []rewrite.Result) map[string][]int {
	changers := map[string][]int{}
	for i, result := range modules {
		for _, change := range result.Changes {
			changers[change.Path] = append(changers[change.Path], i)
		}
	}
	return changers
}

func merge(modules []rewrite.Result, changers []int, path string) (rewrite.Change, bool) {
	var changes []rewrite.Change
	for _, i := range changers {
		changes = append(changes, modules[i].ChangeOf(path))
	}
	return edit.Merge(changes...)
}

// settle returns the change of a file, or a module that is against it. The changes to a script, or
// to a test file that none links to, add up: each module edits only the addresses of its own resources.
func (r round) settle(path string) (_ rewrite.Change, conflictingModule string) {
	change := r.wanted(path)
	if change.IsScript || len(r.changers[path]) > 1 {
		merged, fits := merge(r.modules, r.changers[path], path)
		if fits && (change.IsScript || len(r.Tree.Readers(path)) == 0) {
			return merged, ""
		}
		if !fits && change.IsOutside && !change.IsScript {
			return change, r.modules[r.changers[path][1]].Dir
		}
		if fits { // for the findings of all who link to it
			change.Replacements, change.Realigned = merged.Replacements, merged.Realigned
		}
	}
	change.After = change.Content()
	if change.IsOutside {
		return change, r.strangerTo(path)
	}
	return change, r.conflictingModule(path)
}

// firstInTurn is for a file that none links to, and that several modules change because a value passes
// between them. It returns the one to fix first, which no other lies below, or "" for any other file.
func (r round) firstInTurn(path string) (first string) {
	if len(r.changers[path]) < 2 || len(r.Tree.Readers(path)) != 1 {
		return ""
	}
	for _, i := range r.changers[path] {
		if dir := r.modules[i].Dir; len(dir) > len(first) {
			first = dir
		}
	}
	return first
}

// strangerTo returns a module that reads a caller's file and is no caller itself, or "".
func (r round) strangerTo(path string) string {
	callers := r.Deployments.Ancestors(r.modules[r.changers[path][0]].Dir)
	for _, reader := range r.Tree.Readers(path) {
		if !slices.Contains(callers, reader) && !r.onlyStores(reader, path) {
			return reader
		}
	}
	return ""
}

// wanted returns the change that the first module wants for a file, if any does.
func (r round) wanted(path string) rewrite.Change {
	if len(r.changers[path]) == 0 {
		return rewrite.Change{}
	}
	return r.modules[r.changers[path][0]].ChangeOf(path)
}

// conflictingModule returns a module that reads a file and does not want its new content, or "".
func (r round) conflictingModule(path string) string {
	agrees := map[string]bool{}
	for _, i := range r.changers[path] {
		if !bytes.Equal(r.modules[i].ChangeOf(path).Content(), r.wanted(path).Content()) {
			return r.modules[i].Dir
		}
		agrees[r.modules[i].Dir] = true
	}
	for _, reader := range r.Tree.Readers(path) {
		if agrees[reader] || r.onlyStores(reader, path) {
			continue
		}
		// A module outside this run gets none of its own edits, so it must need none.
		result, known := r.outside[reader]
		if !known {
			result = r.run(reader, r.terms)
			r.outside[reader] = result
		}
		isUnwanted := func(c rewrite.Change) bool {
			return r.changers[c.Path] == nil || !bytes.Equal(c.Content(), r.wanted(c.Path).Content())
		}
		if result.ChangeOf(path).Path == "" || slices.ContainsFunc(result.Changes, isUnwanted) {
			return reader
		}
	}
	return ""
}

// onlyStores reports whether a directory holds a file only for others to link to.
func (p *Proposer) onlyStores(dir, path string) bool {
	return filepath.Dir(path) == dir && p.Deployments.Module(dir).IsFragment(path)
}

// belongsToLinkers reports whether m only stores a file that modules of this run
// link to. They know what its names mean, so the findings in it are theirs.
func (p *Proposer) belongsToLinkers(m *module.Module, path string) bool {
	return slices.ContainsFunc(p.Tree.Readers(path), func(dir string) bool {
		return dir != m.Dir && p.Tree.Covers(dir) && !p.Excludes(dir)
	}) && p.onlyStores(m.Dir, path)
}

// ChangedModules returns the modules whose code a proposal changes, also those
// outside the request that link to a changed file.
func (p *Proposer) ChangedModules(proposal Proposal) []rewrite.Result {
	changed := slices.DeleteFunc(proposal.Modules(), func(r rewrite.Result) bool { return len(r.Changes) == 0 })
	known := map[string]bool{}
	for _, result := range changed {
		known[result.Dir] = true
	}
	for _, result := range slices.Clone(changed) {
		for _, change := range result.Changes {
			for _, reader := range p.Tree.Readers(change.Path) {
				if !known[reader] && !change.IsScript && !change.IsOutside && !p.onlyStores(reader, change.Path) {
					known[reader] = true
					changed = append(changed, p.run(reader, proposal.terms))
				}
			}
		}
	}
	return slices.DeleteFunc(changed, p.isOnlyAStore)
}

// isOnlyAStore reports whether a directory is no module, but holds files for others to link to.
func (p *Proposer) isOnlyAStore(result rewrite.Result) bool {
	for _, change := range result.Changes {
		if len(p.Tree.Readers(change.Path)) < 2 || !p.onlyStores(result.Dir, change.Path) {
			return false
		}
	}
	return len(result.Changes) > 0
}
