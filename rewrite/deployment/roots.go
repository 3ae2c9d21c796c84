package deployment

import (
	"os"
	"path/filepath"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Root is a directory from which an engine is run.
type Root struct {
	Dir       string
	ModuleDir string // of its root module, which for a Terragrunt unit lies elsewhere
	IsUnit    bool
}

// Roots returns the root modules and Terragrunt units that reach a module, nearest first.
func (x *Index) Roots(dir string) (roots []Root) {
	for _, at := range x.rootSearch.from(dir, x.callers, func(at string) bool { return x.IsRoot(at) || x.Units(at) != nil }) {
		if x.IsRoot(at) {
			roots = append(roots, Root{Dir: at, ModuleDir: at})
		}
		for _, unit := range x.Units(at) {
			roots = append(roots, Root{Dir: unit.Dir, ModuleDir: at, IsUnit: true})
		}
	}
	return roots
}

// IsRoot reports whether an engine is run in a module's own directory: it keeps a
// state, or nothing calls it. Having been initialised makes no root of a called
// module, since people run init just to validate. Nor does a backend block that units fill in,
// unless it has been initialised in place.
func (x *Index) IsRoot(dir string) bool {
	return x.isRoot.Get(dir, func() bool {
		if unit := x.units().byDir[dir]; unit != nil && unit.ModuleDir == dir {
			return false
		}
		if x.Units(dir) != nil {
			return hasLocalState(dir) || At(dir).initialisedBackend().Type != ""
		}
		return hasLocalState(dir) || len(x.Calls(dir)) == 0 || x.Module(dir).HasBackend()
	})
}

func hasLocalState(dir string) bool {
	return exists(dir, "terraform.tfstate") || exists(dir, "terraform.tfstate.d")
}

func exists(dir, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	_, err := os.Stat(path)
	return err == nil
}

// NeighboursAreUnseen reports whether a module lies apart from a root that reaches
// it, with no repository around them, so that the directories between were not searched for callers.
func (x *Index) NeighboursAreUnseen(dir, root string) bool {
	return x.tree.Repo(dir) == "" && !walk.Within(x.tree.Top(dir), root)
}

// KeepsState reports whether a module shows that it is a root: it has a backend, or a local state and no caller.
func (x *Index) KeepsState(m *module.Module) bool {
	return m.HasBackend() || x.IsRoot(m.Dir) && hasLocalState(m.Dir)
}
