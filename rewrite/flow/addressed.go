package flow

import (
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Addressed is the part of a written address, such as module.a.module.b.t.n, that names something in one module.
type Addressed struct {
	module.Ref
	IsOwn bool // the address starts in that module, and not in a caller
}

// IsEnd reports whether the address stops at that part, or at one of its instances.
func (a Addressed) IsEnd() bool { return len(a.Attribute()) == 0 }

// Addressing returns the addresses that lead to or through a resource, a data source or a module call: those of
// the moved, removed and import blocks of the module and of its callers at any depth, and the targets in tests.
func (f *Flow) Addressing(address addr.Address) (found []Addressed) {
	modules := []*module.Module{f.Module}
	for _, dir := range f.Deployments.Ancestors(f.Module.Dir) {
		modules = append(modules, f.Deployments.Module(dir))
	}
	for _, m := range modules {
		for _, kind := range []string{"moved", "removed", "import"} {
			for _, b := range m.Blocks(kind, address.Name) {
				found = append(found, f.addressIn(m.Dir, b.Get("from"), address)...)
				found = append(found, f.addressIn(m.Dir, b.Get("to"), address)...)
			}
		}
	}
	for _, ref := range f.Module.TestReferences(address.Name) {
		if ref.Arg.IsStatic() {
			found = append(found, f.addressIn(f.Tested(ref.Arg.Block), wholePath(ref.Expr), address)...)
		}
	}
	return found
}

// wholePath returns the address that starts with a traversal, with any computed keys and what follows them.
func wholePath(e syntax.Expr) syntax.Expr {
	for e.Parent().Exists() {
		if root, _ := e.Parent().Path(); !root.Exists() {
			break
		}
		e = e.Parent()
	}
	return e
}

func (f *Flow) addressIn(start string, e syntax.Expr, address addr.Address) []Addressed {
	ref, ok := module.PathRef(e)
	for dir := start; ok && dir != ""; ref, ok = module.RefFrom(ref.Expr, ref.Attribute()) {
		if dir == f.Module.Dir && ref.Address == address {
			return []Addressed{{ref, dir == start}}
		}
		dir = f.Deployments.CalleeDir(f.Deployments.Module(dir), ref.Address)
	}
	return nil
}

// Tested returns the directory of the module that a block of a test file is about, or "" for a remote one.
func (f *Flow) Tested(b *syntax.Block) string {
	dir := f.Module.File(b.File.Path).Runner
	if modules := b.Top().Nested("module"); b.Top().Kind == "run" && modules != nil {
		return f.Deployments.LocalSource(dir, modules[len(modules)-1].Get("source"))
	}
	return dir
}
