package flow

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// UseKind is what an expression does with a followed object.
type UseKind int

// The kinds of use.
const (
	Read         UseKind = iota // it reads an attribute of an instance
	ComputedRead                // a splat reads an attribute whose name is computed
	Escape                      // the value goes where it cannot be followed, such as into an output
)

// Use is a place where a followed object ends up.
type Use struct {
	Kind  UseKind
	Expr  syntax.Expr // the value that escapes, or the expression that Step is part of
	Step  syntax.Step // the attribute that is read
	Shape Shape       // of the value that escapes
}

// Follow returns what becomes of a reference to an object of any kind, through
// indexes, splats, locals, loops and the functions that only select. It also
// follows the values of the given attributes, once they are read.
//
// Uses that need no attribute are left out: depends_on, a comparison with null,
// can, and the length or the keys of a collection.
func (f *Flow) Follow(ref module.Ref, shape Shape, attributes ...string) []Use {
	t := tracer{Flow: f, attributes: attributes}
	t.followSteps(ref.Expr, ref.Rest, shape)
	return t.uses
}

// tracer gathers the uses of one reference.
type tracer struct {
	*Flow
	attributes []string
	uses       []Use
}

// followSteps follows the expression e, which takes steps into a value of a shape.
func (t *tracer) followSteps(e syntax.Expr, steps []syntax.Step, s Shape) {
	for _, step := range steps {
		if s.IsList() && !step.Bracket {
			s = s.Element() // 0.11 let a.id stand for a[0].id
		}
		switch {
		case s.IsCollection():
			s = s.Element()
		case s.Attribute != "":
			return
		case step.Name == "": // 0.11 also let a.0.id stand for a.id
		default:
			t.uses = append(t.uses, Use{Kind: Read, Expr: e, Step: step})
			if s.Attribute = step.Name; !slices.Contains(t.attributes, step.Name) {
				return
			}
		}
	}
	t.follow(e, s)
}

// follow goes on to whatever uses e.
func (t *tracer) follow(e syntax.Expr, s Shape) {
	onlyNames := e.Arg.IsStatic() && e.Arg.Name != "replace_triggered_by"
	if !onlyNames && !t.followParent(e, s) {
		t.uses = append(t.uses, Use{Kind: Escape, Expr: e, Shape: s})
	}
}

// followParent follows the expression around e, and reports whether that is understood.
func (t *tracer) followParent(e syntax.Expr, s Shape) bool {
	e = e.Outer()
	parent := e.Parent()
	switch n := parent.Node.(type) {
	case nil:
		return t.followArg(e.Arg, s)
	case *hclsyntax.RelativeTraversalExpr:
		t.followSteps(parent, syntax.Steps(n.Traversal), s)
		return true
	case *hclsyntax.IndexExpr:
		if n.Collection == e.Node && s.IsCollection() {
			t.follow(parent, s.Element())
		}
		if n.Collection == e.Node && s.IsInstance() && e.IsInSplat() { // a part of a splat is no expression that could escape
			t.uses = append(t.uses, Use{Kind: ComputedRead, Expr: parent, Step: syntax.Step{Bracket: true, Computed: e.At(n.Key), Range: n.BracketRange}})
		}
		return n.Collection == e.Node && (!s.IsInstance() || e.IsInSplat())
	case *hclsyntax.SplatExpr:
		if n.Source == e.Node {
			t.follow(e.At(n.Item), s.splatItem())
		} else {
			t.follow(parent, s.in(ListLayer))
		}
		return true
	case *hclsyntax.ForExpr:
		if n.CollExpr == e.Node && s.IsCollection() {
			t.followElements(boundTo(e), s.Element())
		}
		return n.CollExpr == e.Node && !s.IsInstance()
	case *hclsyntax.BinaryOpExpr:
		return e.At(n.LHS).IsNull() || e.At(n.RHS).IsNull()
	case *hclsyntax.FunctionCallExpr:
		return n.Args[0] == e.Node && !n.ExpandFinal && t.followCall(parent, s)
	}
	return false
}

func (t *tracer) followCall(call syntax.Expr, s Shape) bool {
	switch name, _ := call.Call(); {
	case name == "can":
		return true
	case name == "length":
		return !s.IsInstance()
	case name == "keys": // of a map they are a list, and of an object a tuple
		return s.IsCollection()
	case name == "values" && s.IsCollection():
		t.follow(call, s.Element().in(ListLayer))
		return true
	case name == "element" && s.IsList():
		t.follow(call, s.Element())
		return true
	case name == "one" && s.IsList(): // may be null, so it is followed only into a read
		_, isRead := call.Outer().Parent().Node.(*hclsyntax.RelativeTraversalExpr)
		return isRead && t.followParent(call, s.Element())
	}
	return false
}

// followElements reports false, and follows none, if an iterator itself is passed on.
func (t *tracer) followElements(uses []boundUse, s Shape) bool {
	if slices.ContainsFunc(uses, func(use boundUse) bool { return use.isWhole }) {
		return false
	}
	for _, use := range uses {
		t.followSteps(use.Expr, use.steps, s)
	}
	return true
}

// followArg follows a whole argument: a local to its uses, for_each to each.value.
func (t *tracer) followArg(arg *syntax.Arg, s Shape) bool {
	switch b := arg.Block; {
	case b.Kind == "locals" && b.Parent == nil && len(t.Module.Local(arg.Name)) == 1:
		for _, use := range t.Uses(addr.Local(arg.Name)) {
			t.followSteps(use.Expr, use.Rest, s)
		}
		return true
	case arg.Name != "for_each" || !s.IsCollection():
		return false
	case b.Iterator() != "":
		return t.followElements(boundTo(arg.Value), s.Element())
	}
	owner := t.Module.Owner(arg.Block)
	return arg.Block.Parent == nil && owner != nil && len(owner.All) == 1 && t.followElements(eachValues(owner), s.Element())
}
