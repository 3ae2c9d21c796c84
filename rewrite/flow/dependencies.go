package flow

import (
	"iter"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Direct yields the references in the declaration of an address. A variable has none.
func (s *Scope) Direct(address addr.Address) iter.Seq[module.Ref] {
	if declared := s.Module.Lookup(address); declared != nil && address.Kind != addr.KindVariable {
		return declared.References()
	}
	if address.Kind == addr.KindLocal {
		return module.References(s.Local(address))
	}
	return module.References(syntax.Expr{})
}

// Chain returns the addresses on the shortest way from an expression to a goal, or nil.
func (s *Scope) Chain(e syntax.Expr, goal addr.Address) (chain []addr.Address) {
	via := map[addr.Address]addr.Address{}
	var queue []addr.Address
	enqueue := func(refs iter.Seq[module.Ref], from addr.Address) {
		for ref := range refs {
			if _, seen := via[ref.Address]; !seen && ref.Address.Kind != addr.KindBuiltIn {
				via[ref.Address] = from
				queue = append(queue, ref.Address)
			}
		}
	}
	enqueue(module.References(e), addr.Address{})
	for i := 0; i < len(queue) && queue[i] != goal; i++ {
		enqueue(s.Direct(queue[i]), queue[i])
	}
	if _, reached := via[goal]; !reached {
		return nil
	}
	for at := goal; at.Exists(); at = via[at] {
		chain = append(chain, at)
	}
	slices.Reverse(chain)
	return chain
}

// LeadsToCycle reports whether the references from an address come back to any
// address on their way. It takes linear time over all calls.
func (f *Flow) LeadsToCycle(address addr.Address) bool { return f.cyclic.Of(Object{f.Scope, address}) }

func (f *folds) leadsToCycle(o Object) bool {
	for ref := range o.Scope.Direct(o.Address) {
		if f.cyclic.Of(Object{o.Scope, ref.Address}) {
			return true
		}
	}
	return false
}
