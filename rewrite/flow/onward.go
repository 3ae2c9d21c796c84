package flow

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Onward is one step on from a value. In this direction, a Value's path says where
// in the expression the followed value lies. An empty one says that all of it may come from that.
type Onward struct {
	Next     []Value // what holds it, or is computed from it
	Decided  []Value // what it is a condition or a key for
	Rendered []Value // what a data source works out from it, which has none of its marks
	// Operation is the call or the operator that takes it, if one does.
	Operation syntax.Expr
	// Argument is the one whose value it is, if any. What reads that argument is next.
	Argument *syntax.Arg
}

// Onward says where a value goes.
func (v Value) Onward() Onward {
	e := v.Outer()
	parent := e.Parent()
	into := func(path Path) []Value { return []Value{v.with(parent, path)} }
	element := Key{Kind: AnyKey}
	switch n := parent.Node.(type) {
	case nil:
		return Onward{Argument: e.Arg, Next: v.readers(e.Arg), Rendered: v.results(e.Arg, addr.KindData)}
	case *hclsyntax.RelativeTraversalExpr:
		return Onward{Next: v.selected(parent, v.Path, keysOf(n.Traversal)...)}
	case *hclsyntax.IndexExpr:
		if n.Collection == e.Node {
			return Onward{Next: v.selected(parent, v.Path, keyOf(e.At(n.Key)))}
		}
	case *hclsyntax.ConditionalExpr:
		if n.Condition != e.Node {
			return Onward{Next: into(v.Path)}
		}
	case *hclsyntax.SplatExpr:
		if n.Source == e.Node {
			return Onward{Next: v.selected(e.At(n.Item), v.Path, Key{Kind: SplatItem})}
		}
		return Onward{Next: into(v.Path.under(element))}
	case *hclsyntax.TupleConsExpr:
		return Onward{Next: into(v.Path.under(element))}
	case *hclsyntax.ObjectConsExpr:
		if name := parent.NameOf(e); name != "" {
			element = Key{Named, name}
		}
		if _, isKey := e.Node.(*hclsyntax.ObjectConsKeyExpr); !isKey {
			return Onward{Next: into(v.Path.under(element))}
		}
	case *hclsyntax.ForExpr:
		return v.inLoop(parent, n)
	case *hclsyntax.FunctionCallExpr:
		return Onward{Operation: parent, Next: v.inCall(parent, slices.Index(n.Args, e.Node))}
	default:
		return Onward{Operation: parent, Next: into(Path{})}
	}
	return Onward{Decided: into(Path{})}
}

// selected returns the expression e, which takes some keys from a value, unless they lead elsewhere than path.
func (v Value) selected(e syntax.Expr, path Path, keys ...Key) []Value {
	if rest, isInside := path.after(keys...); isInside {
		return []Value{v.with(e, rest)}
	}
	return nil
}

func (v Value) inLoop(loop syntax.Expr, n *hclsyntax.ForExpr) (on Onward) {
	switch node := v.Outer().Node; {
	case node == n.CollExpr:
		on.Next = v.elementsIn(boundTo(v.Outer()))
		if v.Path.MayBeKey() {
			on.Decided = []Value{v.with(loop, Path{})}
		}
	case node != n.ValExpr:
		on.Decided = []Value{v.with(loop, Path{})}
	case n.Group:
		on.Next = []Value{v.with(loop, v.Path.under(Key{Kind: AnyKey}, Key{Kind: AnyKey}))}
	default:
		on.Next = []Value{v.with(loop, v.Path.under(Key{Kind: AnyKey}))}
	}
	return on
}

func (v Value) inCall(call syntax.Expr, position int) []Value {
	switch how, key := passingOf(call, position); {
	case how == takesElement:
		return v.selected(call, v.Path, key)
	case how == takesKeys && !v.Path.MayBeKey():
		return nil
	case how == keepsKeys:
		return []Value{v.with(call, v.Path)}
	case how == changesKeys && !v.Path.IsEmpty():
		return []Value{v.with(call, v.Path.rest().under(Key{Kind: AnyKey}))}
	}
	return []Value{v.with(call, Path{})}
}
