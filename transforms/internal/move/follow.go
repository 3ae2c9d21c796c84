package move

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// shape says how a value holds the resource: as an instance or as its triggers,
// inside any number of lists and maps.
type shape struct {
	layers   string // outermost first
	triggers bool
}

const listLayer, mapLayer = "l", "m"

func (s shape) in(isMap bool) shape {
	if isMap {
		return shape{mapLayer + s.layers, s.triggers}
	}
	return shape{listLayer + s.layers, s.triggers}
}

func (s shape) isList() bool   { return strings.HasPrefix(s.layers, listLayer) }
func (s shape) element() shape { return shape{s.layers[1:], s.triggers} }

// spread is the shape of each item of a splat, which puts a lone value in a list.
func (s shape) spread() shape {
	if s.isList() {
		return s.element()
	}
	return s
}

// walk takes steps into a value, and reports whether the result still holds the resource.
func (mv *mover) walk(f *syntax.File, steps []syntax.Step, s shape) (_ shape, holds bool) {
	for _, step := range steps {
		if s.isList() && !step.Bracket {
			s = s.element() // 0.11 let a.id stand for a[0].id
		}
		switch {
		case s.layers != "":
			s = s.element()
		case s.triggers, step.Name == "id":
			return s, false
		case step.Name == "triggers":
			mv.Edit(edit.Rename(f, step, "triggers_replace"))
			s.triggers = true
		case step.Name == "": // 0.11 also let a.0.id stand for a.id
		default:
			if mv.r.Type() == "null_resource" {
				mv.Raise(rewrite.GradeManual, step.Range, "null_resource has no attribute "+step.Name+"; remove this use and run again")
			}
			return s, false
		}
	}
	return s, true
}

// reach follows the expression e, which takes steps into a value of a shape.
func (mv *mover) reach(e syntax.Expr, steps []syntax.Step, s shape) {
	if s, holds := mv.walk(e.File(), steps, s); holds {
		mv.follow(e, s)
	}
}

// follow goes on to whatever uses e. Where that cannot be known, e gets back the
// value and the type that it had.
func (mv *mover) follow(e syntax.Expr, s shape) {
	onlyNames := e.Arg.IsStatic() && e.Arg.Name != "replace_triggered_by"
	if !onlyNames && !mv.consume(e, s) {
		mv.project(e, s)
	}
}

// consume reports whether the use of e is understood, and then follows it.
func (mv *mover) consume(e syntax.Expr, s shape) bool {
	e = e.Outer()
	parent := e.Parent()
	switch n := parent.Node.(type) {
	case nil:
		return mv.consumeArg(e.Arg, s)
	case *hclsyntax.RelativeTraversalExpr:
		mv.reach(parent, syntax.Steps(n.Traversal), s)
		return true
	case *hclsyntax.IndexExpr:
		if n.Collection == e.Node && s.layers != "" {
			mv.follow(parent, s.element())
		}
		return n.Collection == e.Node && s != shape{}
	case *hclsyntax.SplatExpr:
		if each, holds := mv.descend(e.At(n.Each), s.spread()); holds {
			mv.follow(parent, each.in(false))
		}
		return true
	case *hclsyntax.ForExpr:
		if n.CollExpr == e.Node && s.layers != "" {
			mv.followVariable(parent, n.ValVar, s.element())
		}
		return n.CollExpr == e.Node && s != shape{}
	case *hclsyntax.BinaryOpExpr:
		return e.At(n.LHS).IsNull() || e.At(n.RHS).IsNull()
	case *hclsyntax.FunctionCallExpr:
		return n.Args[0] == e.Node && !n.ExpandFinal && mv.consumeCall(parent, s)
	}
	return false
}

// descend is walk for the inside of a splat, whose parts are no expressions of their own.
func (mv *mover) descend(e syntax.Expr, s shape) (_ shape, holds bool) {
	if len(e.Children()) == 0 {
		return s, true
	}
	if s, holds = mv.descend(e.Children()[0], s); !holds {
		return s, false
	}
	switch n := e.Node.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return mv.walk(e.File(), syntax.Steps(n.Traversal), s)
	case *hclsyntax.SplatExpr:
		s, holds = mv.descend(e.At(n.Each), s.spread())
		return s.in(false), holds
	case *hclsyntax.IndexExpr:
		if s.layers != "" {
			return s.element(), true
		}
		if !s.triggers {
			mv.Raise(rewrite.GradeManual, n.BracketRange, "a splat reads an attribute by a computed name; write it as a for expression and run again")
		}
	}
	return s, false
}

func (mv *mover) consumeCall(call syntax.Expr, s shape) bool {
	switch name, args := call.Call(); {
	case name == "can":
		return true
	case name == "length":
		return s != shape{}
	case name == "keys": // of a map they are a list, and of an object a tuple
		return s.layers != ""
	case name == "jsonencode", name == "yamlencode":
		return s.triggers
	case name == "lookup" && s == shape{triggers: true}:
		return len(args) == 2 || mv.m.TypeOf(args[len(args)-1]).Kind == module.String
	case name == "values" && s.layers != "":
		mv.follow(call, s.element().in(false))
		return true
	case name == "element" && s.isList():
		mv.follow(call, s.element())
		return true
	case name == "one" && s.isList(): // may be null, which cannot be projected
		_, isRead := call.Outer().Parent().Node.(*hclsyntax.RelativeTraversalExpr)
		return isRead && mv.consume(call, s.element())
	}
	return false
}

func (mv *mover) followVariable(loop syntax.Expr, name string, s shape) {
	for e := range loop.All() {
		if n, ok := e.Node.(*hclsyntax.ScopeTraversalExpr); ok && n.Traversal.RootName() == name {
			if binding, _ := e.Binding(); binding.Collection == loop.Children()[0] {
				mv.reach(e, syntax.Steps(n.Traversal[1:]), s)
			}
		}
	}
}

// consumeArg follows a whole argument: a local to its uses, for_each to each.value.
func (mv *mover) consumeArg(arg *syntax.Arg, s shape) bool {
	switch b := arg.Block; {
	case b.Kind == "locals" && b.Parent == nil && len(mv.m.Local(arg.Name)) == 1:
		for _, use := range mv.m.Uses("local." + arg.Name) {
			mv.reach(use.Expr, use.Rest, s)
		}
		return true
	case arg.Name != "for_each" || s.layers == "":
		return false
	case b.Iterator() != "":
		return mv.followIterator(b, s.element())
	}
	owner := mv.m.Owner(arg.Block)
	if arg.Block.Parent != nil || owner == nil || len(owner.All) > 1 {
		return false
	}
	for ref := range owner.References() {
		if ref.Address == "each.value" {
			mv.reach(ref.Expr, ref.Rest, s.element())
		}
	}
	return true
}

func (mv *mover) followIterator(dynamic *syntax.Block, s shape) bool {
	var uses []syntax.Expr
	for arg := range dynamic.AllArgs() {
		for e := range arg.Value.All() {
			n, ok := e.Node.(*hclsyntax.ScopeTraversalExpr)
			if !ok || arg.Name == "iterator" {
				continue
			}
			if binding, _ := e.Binding(); binding.Dynamic && binding.Collection == dynamic.Get("for_each") {
				if len(n.Traversal) == 1 {
					return false // the iterator itself is passed on
				}
				uses = append(uses, e)
			}
		}
	}
	for _, e := range uses {
		if _, steps := e.Path(); steps[1].Name == "value" {
			mv.reach(e, steps[2:], s)
		}
	}
	return true
}
