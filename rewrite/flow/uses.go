package flow

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
)

// Uses returns the references to an address, in the configuration and in the tests, ordered by place.
func (f *Flow) Uses(address addr.Address) []module.Ref {
	uses := slices.Concat(f.Module.Uses(address), f.UsesInTests(address))
	slices.SortStableFunc(uses, module.ByPlace)
	return uses
}

// UsesInTests returns those of the tests alone.
func (f *Flow) UsesInTests(address addr.Address) []module.Ref {
	word := module.SearchWord(address)
	if f.testUses == nil {
		f.testUses = map[string]map[addr.Address][]module.Ref{}
	}
	if f.testUses[word] == nil {
		f.testUses[word] = map[addr.Address][]module.Ref{}
		for _, ref := range f.Module.TestReferences(word) {
			if ref, isOurs := f.resolveInTest(ref); isOurs {
				f.testUses[word][ref.Address] = append(f.testUses[word][ref.Address], ref)
			}
		}
	}
	return f.testUses[word][address]
}

// resolveInTest reads a reference in a test file, which may be about another
// module than the one that runs it, and reports whether it is about this one.
func (f *Flow) resolveInTest(ref module.Ref) (_ module.Ref, isOurs bool) {
	index, dir := f.Deployments, f.Tested(ref.Arg.Block)
	for dir != "" && ref.Address.Kind == addr.KindModule && ref.Arg.IsStatic() {
		inner, ok := module.RefFrom(ref.Expr, ref.Attribute())
		if !ok {
			return ref, false
		}
		dir, ref = index.CalleeDir(index.Module(dir), ref.Address), inner
	}
	return ref, dir == f.Module.Dir
}
