package analysis

import (
	"iter"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Dependencies follows references through the locals, resources and module calls of one module.
type Dependencies struct {
	m      *module.Module
	cyclic cache[addr.Address, bool]
}

// Direct yields the references in the declaration of an address.
func (d *Dependencies) Direct(address addr.Address) iter.Seq[module.Ref] {
	if address.Kind == addr.KindLocal {
		return module.References(d.m.LocalValue(address.Name))
	}
	if address.Kind != addr.KindVariable {
		if declared := d.m.Lookup(address); declared != nil {
			return declared.References()
		}
	}
	return func(func(module.Ref) bool) {}
}

// Chain returns the addresses on the shortest way from an expression to a goal, or nil.
func (d *Dependencies) Chain(e syntax.Expr, goal addr.Address) (chain []addr.Address) {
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
		enqueue(d.Direct(queue[i]), queue[i])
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
func (d *Dependencies) LeadsToCycle(address addr.Address) bool {
	return d.cyclic.get(address, true, func() bool {
		for ref := range d.Direct(address) {
			if d.LeadsToCycle(ref.Address) {
				return true
			}
		}
		return false
	})
}
