package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Origin is the resource or data source that a value is read from.
type Origin struct {
	Address   string // "" if the value is not one's alone
	Attribute string // "" for whole instances
}

// Type returns the type of the resource or data source.
func (o Origin) Type() string { return indexWord(o.Address) }

func (o Origin) read(steps []syntax.Step) Origin {
	if i := slices.IndexFunc(steps, func(s syntax.Step) bool { return !s.Bracket }); i >= 0 && o.Address != "" && o.Attribute == "" {
		o.Attribute = steps[i].Name
	}
	return o
}

// OriginOf follows a value back through indexes, splats, locals, loop variables
// and the functions that only select.
func (m *Module) OriginOf(e syntax.Expr) Origin {
	e = e.Inner()
	return remember(m.derived.origins, e.Node, Origin{}, func() Origin { return m.originOf(e) })
}

func (m *Module) originOf(e syntax.Expr) Origin {
	switch n := e.Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return m.traversalOrigin(e, syntax.Steps(n.Traversal))
	case *hclsyntax.RelativeTraversalExpr:
		return m.OriginOf(e.At(n.Source)).read(syntax.Steps(n.Traversal))
	case *hclsyntax.IndexExpr:
		return m.OriginOf(e.At(n.Collection))
	case *hclsyntax.SplatExpr:
		origin := m.OriginOf(e.At(n.Source))
		for part := range e.At(n.Each).All() {
			if each, ok := part.Node.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == n.Item {
				return origin.read(syntax.Steps(each.Traversal))
			}
		}
		return origin
	case *hclsyntax.FunctionCallExpr:
		if len(n.Args) > 0 && slices.Contains([]string{"element", "one", "tolist", "try", "values"}, n.Name) {
			return m.OriginOf(e.At(n.Args[0]))
		}
	}
	return Origin{}
}

func (m *Module) traversalOrigin(e syntax.Expr, steps []syntax.Step) Origin {
	switch binding, bound := e.Binding(); {
	case bound && binding.Dynamic && len(steps) > 1 && steps[1].Name == "value":
		return m.OriginOf(binding.Collection).read(steps[2:])
	case bound && !binding.Dynamic && !binding.IsKey:
		return m.OriginOf(binding.Collection).read(steps[1:])
	}
	switch ref, ok := RefAt(e); {
	case !ok:
	case ref.Root() == "local", ref.Address == "each.value":
		value, rest := m.standsFor(ref)
		return m.OriginOf(value).read(rest)
	case ref.IsResource(), ref.Root() == "data":
		return Origin{Address: ref.Address}.read(ref.Rest)
	}
	return Origin{}
}

// standsFor returns the expression that a local or each.value takes its value
// from, and the steps that are left to take. For another reference there is none.
func (m *Module) standsFor(ref Ref) (syntax.Expr, []syntax.Step) {
	if ref.Root() == "local" {
		return part(m.localValue(ref.Name()), ref.Rest)
	}
	if ref.Address == "each.value" {
		if owner := m.Owner(ref.Arg.Block.Top()); owner != nil {
			return owner.Get("for_each"), ref.Rest
		}
	}
	return syntax.Expr{}, nil
}
