package flow

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// This file has the steps on to the names that read a value.

// boundUse is a name that stands for an element of a collection, with the keys that it takes from it.
type boundUse struct {
	syntax.Expr
	steps   []syntax.Step
	isWhole bool // it is a dynamic block's iterator, which holds the element as its value
}

// boundTo returns the uses of each element of a collection, in its for expression or its dynamic block.
func boundTo(collection syntax.Expr) (uses []boundUse) {
	within := []syntax.Expr{collection.Parent()}
	if !collection.Parent().Exists() {
		within = nil
		for arg := range collection.Arg.Block.AllArgs() {
			if arg.Name != "iterator" {
				within = append(within, arg.Value)
			}
		}
	}
	for _, outer := range within {
		for e := range outer.All() {
			n, isName := e.Node.(*hclsyntax.ScopeTraversalExpr)
			if !isName {
				continue
			}
			switch binding, _ := e.Binding(); {
			case binding.Collection != collection || binding.IsKey:
			case !binding.Dynamic || len(n.Traversal) == 1:
				uses = append(uses, boundUse{e, syntax.Steps(n.Traversal[1:]), binding.Dynamic})
			case syntax.Steps(n.Traversal)[1].Name == "value":
				uses = append(uses, boundUse{e, syntax.Steps(n.Traversal[2:]), false})
			}
		}
	}
	return uses
}

// eachValues returns the uses of each element of a block's for_each.
func eachValues(d *module.Decl) (uses []boundUse) {
	for ref := range d.References() {
		if ref.Address == addr.EachValue && ref.Arg != d.Repetition() {
			uses = append(uses, boundUse{Expr: ref.Expr, steps: ref.Rest})
		}
	}
	return uses
}

func (v Value) elementsIn(uses []boundUse) (next []Value) {
	for _, use := range uses {
		path := v.Path.rest()
		if use.isWhole {
			path = path.under(Key{Named, "value"})
		}
		next = append(next, v.selected(use.Expr, path, lastKeys(use.Expr, len(use.steps))...)...)
	}
	return next
}

func lastKeys(name syntax.Expr, count int) []Key {
	keys := keysOf(name.Node.(*hclsyntax.ScopeTraversalExpr).Traversal)
	return keys[len(keys)-count:]
}

// Readers returns the references that read a part of what has an address.
func (s *Scope) Readers(address addr.Address, path Path) (next []Value) {
	for _, ref := range s.Module.Uses(address) {
		next = append(next, Value{Scope: s}.selected(ref.Expr, path, lastKeys(ref.Expr, len(ref.Rest))...)...)
	}
	return next
}

// AttributeReaders is Readers for a part of each instance of a resource or a module call.
func (s *Scope) AttributeReaders(d *module.Decl, path Path) []Value {
	if d.Repetition() != nil {
		path = path.under(Key{Kind: AnyKey})
	}
	return slices.DeleteFunc(s.Readers(d.Address, path), func(v Value) bool { return v.Arg.IsStatic() })
}

// readers follows a value out of the argument that it is given to.
func (v Value) readers(arg *syntax.Arg) (next []Value) {
	s, b, name := v.Scope, arg.Block, SettingName(arg)
	owner := s.Module.Owner(b.Top())
	switch {
	case b.Kind == "locals" && b.Parent == nil:
		return s.Readers(addr.Local(arg.Name), v.Path)
	case arg.Name == "for_each" && b.Iterator() != "":
		return v.elementsIn(boundTo(arg.Value))
	case owner == nil || arg.IsStatic():
	case name == "for_each":
		return v.elementsIn(eachValues(owner))
	case b.Kind == "output" && name == "value":
		for _, call := range s.Callers() {
			next = append(next, call.Scope.AttributeReaders(call.Decl, v.Path.under(Key{Named, owner.Address.Name}))...)
		}
	case module.IsMetaArgument(name):
	case s.Callee(owner.Address) != nil:
		return s.Callee(owner.Address).Readers(addr.Variable(name), v.Path)
	case owner.Address.IsResource() || owner.Address.Kind == addr.KindData:
		if b.Parent != nil {
			v.Path = Path{}
		}
		return append(s.AttributeReaders(owner, v.Path.under(Key{Named, name})), v.results(arg, addr.KindResource)...)
	}
	return next
}

// results returns the reads of what a resource, or else a data source, works out from one of its arguments.
func (v Value) results(arg *syntax.Arg, kind addr.Kind) (next []Value) {
	d := v.Scope.Module.Owner(arg.Block.Top())
	if d == nil || d.Address.Kind != kind {
		return nil
	}
	computation := schema.ComputationOf(d.Address)
	for _, result := range computation.Results {
		switch computation.Copies {
		case "":
			next = append(next, v.Scope.AttributeReaders(d, PathOf(result))...)
		case arg.Name:
			next = append(next, v.Scope.AttributeReaders(d, v.Path.under(Key{Named, result}))...)
		}
	}
	return next
}

// SettingPath returns the names of the nested blocks that an argument stands in, outermost first, and then its own.
func SettingPath(arg *syntax.Arg) []string {
	names := []string{arg.Name}
	for b := arg.Block; b.Parent != nil; b = b.Parent {
		switch {
		case b.Iterator() != "":
			names = append(names, b.Labels[0])
		case b.Parent.Iterator() == "": // else it is the content of a dynamic block
			names = append(names, b.Kind)
		}
	}
	slices.Reverse(names)
	return names
}

// SettingName returns the name of an argument, or of the outermost nested block that it stands in.
func SettingName(arg *syntax.Arg) string { return SettingPath(arg)[0] }
