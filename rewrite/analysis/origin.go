package analysis

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Origin is the resource or data source that a value is read from.
type Origin struct {
	Address   addr.Address // the zero Address if the value is not one's alone
	Attribute string       // "" for whole instances
}

func (o Origin) read(steps []syntax.Step) Origin {
	if i := slices.IndexFunc(steps, func(s syntax.Step) bool { return !s.Bracket }); i >= 0 && o.Address.Exists() && o.Attribute == "" {
		o.Attribute = steps[i].Name
	}
	return o
}

// OriginOf follows a value back through indexes, splats, locals, loop variables
// and the functions that only select.
func (f *Flow) OriginOf(e syntax.Expr) Origin {
	e = e.Inner()
	return f.origins.get(e.Node, Origin{}, func() Origin { return f.originOf(e) })
}

func (f *Flow) originOf(e syntax.Expr) Origin {
	switch n := e.Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return f.traversalOrigin(e, syntax.Steps(n.Traversal))
	case *hclsyntax.RelativeTraversalExpr:
		return f.OriginOf(e.At(n.Source)).read(syntax.Steps(n.Traversal))
	case *hclsyntax.IndexExpr:
		return f.OriginOf(e.At(n.Collection))
	case *hclsyntax.SplatExpr:
		origin := f.OriginOf(e.At(n.Source))
		for part := range e.At(n.Each).All() {
			if each, ok := part.Node.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == n.Item {
				return origin.read(syntax.Steps(each.Traversal))
			}
		}
		return origin
	case *hclsyntax.FunctionCallExpr:
		if name, args := e.Call(); len(args) > 0 && slices.Contains([]string{"element", "one", "tolist", "try", "values"}, name) {
			return f.OriginOf(args[0])
		}
	}
	return Origin{}
}

func (f *Flow) traversalOrigin(e syntax.Expr, steps []syntax.Step) Origin {
	switch binding, bound := e.Binding(); {
	case bound && binding.Dynamic && len(steps) > 1 && steps[1].Name == "value":
		return f.OriginOf(binding.Collection).read(steps[2:])
	case bound && !binding.Dynamic && !binding.IsKey:
		return f.OriginOf(binding.Collection).read(steps[1:])
	}
	switch ref, ok := module.RefAt(e); {
	case !ok:
	case ref.Address.Kind == addr.KindLocal, ref.Address == addr.EachValue:
		value, rest := f.standsFor(ref)
		return f.OriginOf(value).read(rest)
	case ref.Address.IsResource(), ref.Address.Kind == addr.KindData:
		return Origin{Address: ref.Address}.read(ref.Rest)
	}
	return Origin{}
}

// HoldsResource reports whether a value may hold a whole resource, data source
// or module, with whatever secrets are in it.
func (f *Flow) HoldsResource(e syntax.Expr) bool {
	e = e.Inner()
	return e.Exists() && f.holds.get(e.Node, false, func() bool { return f.holdsResource(e) })
}

func (f *Flow) holdsResource(e syntax.Expr) bool {
	isAttribute := func(s syntax.Step) bool { return !s.Bracket }
	if ref, ok := module.PathRef(e); ok {
		switch owner := f.m.Owner(e.Arg.Block.Top()); {
		case ref.Address.Kind == addr.KindLocal:
			value, rest := selectField(f.m.LocalValue(ref.Address.Name), ref.Rest)
			return !slices.ContainsFunc(rest, isAttribute) && f.HoldsResource(value)
		case ref.Address == addr.EachValue:
			return len(ref.Rest) == 0 && owner != nil && f.HoldsResource(owner.Get("for_each"))
		}
		return ref.Address.Kind != addr.KindVariable && ref.Address.Kind != addr.KindBuiltIn && len(ref.Attribute()) == 0
	}
	switch n := e.Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		binding, bound := e.Binding()
		return bound && !binding.IsKey && len(n.Traversal) == 1 && f.HoldsResource(binding.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		return !slices.ContainsFunc(syntax.Steps(n.Traversal), isAttribute) && f.HoldsResource(e.At(n.Source))
	case *hclsyntax.SplatExpr:
		return n.Each == n.Item && f.HoldsResource(e.At(n.Source))
	case *hclsyntax.ForExpr:
		return f.HoldsResource(e.At(n.ValExpr))
	case *hclsyntax.FunctionCallExpr:
		if name, _ := e.Call(); IsDigest(e) || name == "length" || name == "keys" {
			return false
		}
	}
	return slices.ContainsFunc(e.Children(), f.HoldsResource)
}
