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

// Needed yields each reference that some expressions are sure to be worked out after, here and in
// local modules. An output needs only what it is made of, and what its whole call waits for.
func (s *Scope) Needed(exprs ...syntax.Expr) iter.Seq2[*Scope, module.Ref] {
	return func(yield func(*Scope, module.Ref) bool) {
		for v := range Walk(s.Values(exprs), Value.needs) {
			if ref, isRef := module.RefAt(v.Expr); isRef && !yield(v.Scope, ref) {
				return
			}
		}
	}
}

func (v Value) needs() (needed []Value) {
	ref, isRef := module.RefAt(v.Expr)
	if !isRef {
		return v.Scope.Values(v.Children())
	}
	if d := v.Scope.Module.Lookup(ref.Address); d != nil && ref.Address.Kind != addr.KindVariable {
		for _, arg := range d.Arguments() {
			if arg.Name != "ignore_changes" && (ref.Address.Kind != addr.KindModule || module.IsMetaArgument(arg.Name) || len(ref.Attribute()) == 0) {
				needed = append(needed, v.Scope.Value(arg.Value))
			}
		}
	}
	for _, part := range v.Source().Parts() {
		needed = append(needed, part.Whole())
	}
	return needed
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
