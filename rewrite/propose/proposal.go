package propose

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Proposal is what a request would do. It is a value: nothing changes it once it is made.
type Proposal struct {
	modules     []rewrite.Result
	reported    []rewrite.Result          // the same, with what other files say about them
	others      []rewrite.Result          // faults of the walk, and notices about modules outside it
	merged      map[string]rewrite.Change // by path, what all modules together make of each file
	terms       terms
	tree        *walk.Tree
	deployments *deployment.Index
}

// Modules returns a result for each module that was looked at, with absolute paths.
func (p Proposal) Modules() []rewrite.Result { return slices.Clone(p.modules) }

// Applies reports whether one of the proposal's fixes passes a test.
func (p Proposal) Applies(test func(rewrite.Item) bool) bool {
	return slices.ContainsFunc(p.modules, func(result rewrite.Result) bool { return slices.ContainsFunc(rewrite.Applied(result.Items), test) })
}

// Results returns what to report, in a fixed order, with paths as the user would
// write them. Modules that change one file together are one result.
func (p Proposal) Results() []rewrite.Result { return p.results(p.tree.Show) }

// Patch returns the results for a patch. A patch cannot name a file outside its
// directory, so if the working directory will not do, base is one that holds them all.
func (p Proposal) Patch() (results []rewrite.Result, base string) {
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
		return p.Results(), ""
	}
	return p.results(func(path string) string {
		relative, _ := filepath.Rel(base, path) // both are absolute
		return relative
	}), p.tree.Show(base)
}

// Changes reports whether the proposal changes any configuration file that a result does.
func (p Proposal) Changes(result rewrite.Result) bool {
	return slices.ContainsFunc(p.modules, func(own rewrite.Result) bool { return shareAChange(own, result) })
}

func shareAChange(a, b rewrite.Result) bool {
	return slices.ContainsFunc(a.Changes, func(c rewrite.Change) bool { return (!c.IsScript || a.Dir == b.Dir) && b.ChangeOf(c.Path).Path != "" })
}

// Without returns the proposal without some modules, and without all that change a configuration file together with one of them.
func (p Proposal) Without(modules []rewrite.Result) (_ Proposal, dropped []string) {
	p.modules = slices.Clone(p.modules)
	for queue := slices.Clone(modules); len(queue) > 0; queue = queue[1:] {
		p.modules = slices.DeleteFunc(p.modules, func(own rewrite.Result) bool {
			goes := shareAChange(own, queue[0])
			if goes {
				queue, dropped = append(queue, own), append(dropped, own.Dir)
			}
			return goes
		})
	}
	p.reported = slices.DeleteFunc(slices.Clone(p.reported), func(r rewrite.Result) bool { return slices.Contains(dropped, r.Dir) })
	p.merged = maps.Clone(p.merged)
	for path, changers := range changersOf(p.modules) {
		if p.merged[path].IsScript {
			p.merged[path], _ = merge(p.modules, changers, path) // they were merged with more
		}
	}
	slices.Sort(dropped)
	return p, dropped
}

// Written is the outcome of a write.
type Written struct {
	Files    int
	Failures []error // one for each result that is left as it was
}

// Write writes each result whole or not at all. It leaves a module if any file
// that its fixes were computed from has changed since.
func (p Proposal) Write(files *store.Tree) (written Written) {
	stale := p.staleFiles()
	var groups []store.Group
	for _, result := range p.Results() {
		if at := slices.IndexFunc(result.Changes, func(c rewrite.Change) bool { return stale[c.Path] != "" }); at >= 0 {
			written.Failures = append(written.Failures, fmt.Errorf("%s: changed since tfmend read it, so the module in %s is left as it is; run tfmend again",
				stale[result.Changes[at].Path], result.Dir))
			continue
		}
		var group store.Group
		for _, change := range result.Changes {
			group = append(group, store.File{Path: change.Path, Before: change.Before, After: change.After})
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	for i, err := range files.Write(groups) {
		if err != nil {
			written.Failures = append(written.Failures, err)
		} else {
			written.Files += len(groups[i])
		}
	}
	return written
}

// staleFiles returns, for each file whose new content rests on one that has changed, that one. Both are as Results shows them.
func (p Proposal) staleFiles() map[string]string {
	var dirs []string
	for _, result := range p.modules {
		if len(result.Changes) > 0 {
			dirs = append(dirs, result.Dir)
		}
	}
	changed, stale := p.deployments.StaleModules(dirs), map[string]string{}
	for _, result := range p.modules {
		for _, change := range result.Changes {
			if path := changed[result.Dir]; path != "" {
				stale[p.tree.Show(change.Path)] = p.tree.Show(path)
			}
		}
	}
	return stale
}
