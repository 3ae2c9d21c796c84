package deployment

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
)

// IsTaken reports whether a module cannot give something new an address: it or the code that Terragrunt
// joins to it has taken that, or a caller's moved or removed block says that no such resource is left below.
func (x *Index) IsTaken(m *module.Module, address addr.Address) bool {
	isJoined := slices.ContainsFunc(x.Joined(m.Dir), func(j *Joined) bool { return j.Declares(address) || j.IsTaken(address) })
	return isJoined || m.IsTaken(address) || x.retired.Get(m.Dir, func() map[addr.Address]bool {
		retired := map[addr.Address]bool{}
		for _, at := range x.SearchCallers(&x.retiredSearch, m.Dir, func(at string) bool { return x.retiredBelow(at) != nil }) {
			for _, from := range x.retiredBelow(at) {
				retired[from.Address] = retired[from.Address] || x.leadsTo(at, from.Call) == m.Dir
			}
		}
		return retired
	})[address]
}

// retiredBelow returns the resources in called modules that a module moves away or removes.
func (x *Index) retiredBelow(dir string) []addr.Absolute {
	return x.retiredIn.Get(dir, func() (found []addr.Absolute) {
		m := x.Module(dir)
		for _, b := range append(m.Blocks("moved", "module"), m.Blocks("removed", "module")...) {
			ref, _ := module.PathRef(b.Get("from"))
			words := []string{ref.Address.String()}
			for _, step := range ref.Rest {
				if !step.Bracket {
					words = append(words, step.Name)
				}
			}
			if from, ok := addr.ParseAbsolute(strings.Join(words, ".")); ok && from.Call != "" && (from.IsResource() || from.Kind == addr.KindModule) {
				found = append(found, from)
			}
		}
		return found
	})
}

// leadsTo returns the directory at the end of a path of local calls, or "".
func (x *Index) leadsTo(dir string, call addr.CallPath) string {
	for _, name := range call.Names() {
		if dir != "" {
			dir = x.CalleeDir(x.Module(dir), addr.Module(name))
		}
	}
	return dir
}
