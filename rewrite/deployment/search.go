package deployment

import (
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite/module"
)

// CallerSearch remembers where one test holds, along the calls from each directory
// that it passes. That keeps a long chain of modules linear. The zero value is ready for use.
type CallerSearch struct{ known sync.Map }

// reached is a directory at some number of calls from another.
type reached struct {
	dir      string
	distance int
}

// from returns the directories for which test holds, of start and all that next leads to, nearest first.
func (s *CallerSearch) from(start string, next func(dir string) []string, test func(dir string) bool) (dirs []string) {
	visited := map[string]bool{}
	// What is found within a cycle lacks a part, which only reaches the start.
	var visit func(dir string) (found []reached, isWhole bool)
	visit = func(dir string) (found []reached, isWhole bool) {
		if known, isKnown := s.known.Load(dir); isKnown || visited[dir] {
			found, _ = known.([]reached)
			return found, isKnown
		}
		visited[dir], isWhole = true, true
		if test(dir) {
			found = append(found, reached{dir, 0})
		}
		for _, other := range next(dir) {
			further, isFurtherWhole := visit(other)
			isWhole = isWhole && isFurtherWhole
			for _, r := range further {
				found = append(found, reached{r.dir, r.distance + 1})
			}
		}
		if found = nearestOfEach(found); isWhole || dir == start {
			s.known.Store(dir, found)
		}
		return found, isWhole
	}
	found, _ := visit(start)
	for _, r := range found {
		dirs = append(dirs, r.dir)
	}
	return dirs
}

func nearestOfEach(all []reached) []reached {
	slices.SortStableFunc(all, func(a, b reached) int { return a.distance - b.distance })
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(r reached) bool {
		isRepeat := seen[r.dir]
		seen[r.dir] = true
		return isRepeat
	})
}

// SearchCallers returns those of dir and its callers at any depth for which test holds,
// nearest first. A module that names dir and cannot be read counts as a caller.
func (x *Index) SearchCallers(search *CallerSearch, dir string, test func(dir string) bool) []string {
	return search.from(dir, x.mayCallers, test)
}

// SearchBelow returns those of dir and the local modules below it for which test holds, nearest first.
func (x *Index) SearchBelow(search *CallerSearch, dir string, test func(*module.Module) bool) []string {
	return search.from(dir, func(at string) []string { return x.calleesOf(x.Module(at)).dirs }, func(at string) bool { return test(x.Module(at)) })
}

// Ancestors returns the directories that call dir at any depth, nearest first.
func (x *Index) Ancestors(dir string) []string {
	found, seen := []string{dir}, map[string]bool{dir: true}
	for i := 0; i < len(found); i++ {
		for _, caller := range x.callers(found[i]) {
			if !seen[caller] {
				seen[caller], found = true, append(found, caller)
			}
		}
	}
	return found[1:]
}

// Member is a local module in the configuration of a root.
type Member struct {
	Root
	Module *module.Module
}

// SearchMembers returns the modules for which test holds, of those that some root
// loads together with dir: its callers, its callees, and those beside it.
func (x *Index) SearchMembers(search *CallerSearch, dir string, test func(*module.Module) bool) (found []Member) {
	for _, root := range x.Roots(dir) {
		for _, at := range x.SearchBelow(search, root.ModuleDir, test) {
			found = append(found, Member{root, x.Module(at)})
		}
	}
	return found
}

// AnyBelow reports whether test holds for m or a local module below it, and
// whether some module below it is remote, and so out of sight.
func (x *Index) AnyBelow(m *module.Module, test func(*module.Module) bool) (holds, anyRemote bool) {
	seen := map[string]bool{}
	var search func(*module.Module)
	search = func(at *module.Module) {
		if holds || seen[at.Dir] {
			return
		}
		callees := x.calleesOf(at)
		seen[at.Dir], holds, anyRemote = true, test(at), anyRemote || callees.anyRemote
		for _, dir := range callees.dirs {
			search(x.Module(dir))
		}
	}
	search(m)
	return holds, anyRemote
}
