// Package flow is the value graph. It says where a value comes from and where it
// goes, one step at a time and across modules, or where the trail is lost. Nothing
// is built until it is asked for, and a Fold turns the steps into a property.
package flow

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Graph holds the modules of one run as they are on disk. It is safe for concurrent use.
type Graph struct {
	Deployments *deployment.Index

	scopes  memo.Map[*module.Module, *Scope]
	waiting deployment.CallerSearch
}

// Scope is a module as a trail came upon it. One that was entered through a call
// leads back to that call alone, and any other to all its callers.
type Scope struct {
	Module      *module.Module
	Deployments *deployment.Index

	graph    *Graph
	entry    Call
	depth    int
	isShared bool // no version of a module that only one pass sees leads to it
	callees  memo.Map[addr.Address, *Scope]
}

// Call is a module block in its scope.
type Call struct {
	Scope *Scope
	*module.Decl
}

// maxCallDepth is how many calls deep a scope is told apart from the others of its
// module. Their number can double at each level, and a module may call itself.
const maxCallDepth = 4

// Enter returns the scope of a version of a module that the rest of the run does not see.
func (g *Graph) Enter(m *module.Module) *Scope {
	return &Scope{Module: m, Deployments: g.Deployments, graph: g}
}

// In returns the scope of another module, such as a caller, in all of its calls.
func (s *Scope) In(m *module.Module) *Scope {
	return s.graph.scopes.Get(m, func() *Scope {
		return &Scope{Module: m, Deployments: s.Deployments, graph: s.graph, isShared: true}
	})
}

// Callee returns the local module that a module block calls, or nil.
func (s *Scope) Callee(call addr.Address) *Scope {
	if call.Kind != addr.KindModule {
		return nil
	}
	return s.callees.Get(call, func() *Scope {
		m := s.Deployments.Callee(s.Module, call)
		switch {
		case m == nil || s.Module.Lookup(call) == nil:
			return nil
		case s.depth == maxCallDepth:
			return s.In(m)
		}
		return &Scope{Module: m, Deployments: s.Deployments, graph: s.graph, entry: Call{s, s.Module.Lookup(call)}, depth: s.depth + 1, isShared: s.isShared}
	})
}

// Callers returns the module blocks in sight that lead to the scope.
func (s *Scope) Callers() (calls []Call) {
	if s.entry.Scope != nil {
		return []Call{s.entry}
	}
	for _, call := range s.Deployments.Calls(s.Module.Dir) {
		calls = append(calls, Call{s.In(call.Caller), call.Decl})
	}
	return calls
}

// WaitingCalls returns the calls above the scope that have a depends_on, which puts off every data source in it.
func (s *Scope) WaitingCalls() (calls []Call) {
	for _, dir := range s.Deployments.SearchCallers(&s.graph.waiting, s.Module.Dir, func(dir string) bool {
		return slices.ContainsFunc(s.Deployments.Calls(dir), func(call deployment.Call) bool { return call.Get("depends_on").Exists() })
	}) {
		calls = append(calls, s.In(s.Deployments.Module(dir)).Callers()...)
	}
	return slices.DeleteFunc(calls, func(call Call) bool { return !call.Get("depends_on").Exists() })
}

// Local returns the expression of a local, or none.
func (s *Scope) Local(address addr.Address) syntax.Expr { return s.Module.LocalValue(address.Name) }

// IsRoot reports whether the scope shows that an engine is run in it, which then gives its variables plain values.
func (s *Scope) IsRoot() bool { return s.entry.Scope == nil && s.Deployments.KeepsState(s.Module) }

// HasUnseenCallers reports whether something that tfmend cannot read may call the module.
func (s *Scope) HasUnseenCallers() bool {
	return s.entry.Scope == nil && (!s.IsRoot() || s.Deployments.UnresolvedCallers(s.Module.Dir) != nil)
}

// HasOnlyOwnCallers reports whether the module is a part of configurations that are deployed from here,
// and of no other in sight. One that only examples call is published, so any caller may come.
func (s *Scope) HasOnlyOwnCallers() bool {
	x, dir := s.Deployments, s.Module.Dir
	if s.entry.Scope != nil {
		return true
	}
	roots := x.Roots(dir)
	return len(roots) > 0 && x.UnresolvedCallers(dir) == nil && !slices.ContainsFunc(roots, func(root deployment.Root) bool {
		return root.ModuleDir == dir || !root.IsUnit && !x.KeepsState(x.Module(root.Dir)) || x.NeighboursAreUnseen(dir, root.Dir)
	})
}

// Value is a vertex of the graph: a part of what an expression gives, in one scope.
type Value struct {
	syntax.Expr
	Scope *Scope
	Path  Path // to that part; empty for the whole
}

// Value returns the whole of an expression of the scope's module.
func (s *Scope) Value(e syntax.Expr) Value { return Value{Expr: e, Scope: s} }

// Values is Value for several expressions.
func (s *Scope) Values(exprs []syntax.Expr) []Value {
	values := make([]Value, len(exprs))
	for i, e := range exprs {
		values[i] = s.Value(e)
	}
	return values
}

func (v Value) with(e syntax.Expr, path Path) Value { return Value{e, v.Scope, path} }

// Whole returns all that the expression gives.
func (v Value) Whole() Value { return v.with(v.Expr, Path{}) }

// Operands returns the whole of each expression directly inside the value's.
func (v Value) Operands() []Value { return v.Scope.Values(v.Inner().Children()) }

// IsShared holds for whole arguments only, which is where trails from different passes meet.
func (v Value) IsShared() bool { return v.Exists() && v.Scope.isShared && v.Expr == v.Arg.Value }

// Object is a vertex of the engines' own graph: something with an address, in one scope.
type Object struct {
	Scope   *Scope
	Address addr.Address
}

// IsShared reports whether every pass of the run sees the same object.
func (o Object) IsShared() bool { return o.Scope.isShared }
