package deployment

import (
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
)

// Member is a local module in the configuration of a root.
type Member struct {
	Root
	Module *module.Module
}

// MemberSearch remembers where one test holds. The zero value is ready for use.
type MemberSearch struct {
	callers CallerSearch
	holds   memo.Map[string, bool]
	below   memo.Map[string, []*module.Module] // by root module
}

// SearchMembers returns the modules for which test holds, of those that some root
// loads together with dir: its callers, its callees, and those beside it.
func (x *Index) SearchMembers(search *MemberSearch, dir string, test func(*module.Module) bool) (found []Member) {
	inConfiguration := func(at string) []*module.Module {
		if !x.IsRoot(at) && x.Units(at) == nil {
			return nil
		}
		return search.below.Get(at, func() (all []*module.Module) {
			x.AnyBelow(x.Module(at), func(m *module.Module) bool {
				if search.holds.Get(m.Dir, func() bool { return test(m) }) {
					all = append(all, m)
				}
				return false
			})
			return all
		})
	}
	if x.SearchCallers(&search.callers, dir, func(at string) bool { return inConfiguration(at) != nil }) == nil {
		return nil
	}
	for _, root := range x.Roots(dir) {
		for _, m := range inConfiguration(root.ModuleDir) {
			found = append(found, Member{root, m})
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
		seen[at.Dir], holds = true, test(at)
		for _, source := range at.CallSources() {
			if dir := x.localDir(at.Dir, source); dir != "" && len(x.Module(dir).Files()) > 0 {
				search(x.Module(dir))
			} else {
				anyRemote = true
			}
		}
	}
	search(m)
	return holds, anyRemote
}
