package deployment

import (
	"slices"
	"sync"
)

// CallerSearch remembers the directories at and above which one test holds
// nowhere. That keeps a long chain of modules linear. The zero value is ready for use.
type CallerSearch struct{ cleared sync.Map }

// SearchCallers returns dir and its possible callers at any depth, nearest
// first, or nil if test holds for none of them. It parses no module block.
func (x *Index) SearchCallers(search *CallerSearch, dir string, test func(dir string) bool) []string {
	isOpen := func(dir string) bool {
		_, isCleared := search.cleared.Load(dir)
		return !isCleared
	}
	if !isOpen(dir) {
		return nil
	}
	open := x.tree.Lineage(dir, func(caller, _ string) bool { return isOpen(caller) })
	if slices.ContainsFunc(open, test) {
		return x.tree.Lineage(dir, func(_, _ string) bool { return true })
	}
	for _, at := range open {
		search.cleared.Store(at, true)
	}
	return nil
}

// Ancestors returns the directories that call dir at any depth, nearest first.
func (x *Index) Ancestors(dir string) []string {
	found, seen := []string{dir}, map[string]bool{dir: true}
	for i := 0; i < len(found); i++ {
		for _, call := range x.Calls(found[i]) {
			if !seen[call.Caller.Dir] {
				seen[call.Caller.Dir] = true
				found = append(found, call.Caller.Dir)
			}
		}
	}
	return found[1:]
}
