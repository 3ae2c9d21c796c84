package flow

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// SourceKind is the way in which a value comes about.
type SourceKind int

// The kinds.
const (
	Computed  SourceKind = iota // the expression makes it from its parts; a literal has none
	Passed                      // it is one of its parts, as through a local, an index, a loop variable or a condition
	Variable                    // its parts are what the callers in sight pass
	Output                      // its part is the value of a local module's output
	Attribute                   // a provider gives it; its parts are what the block sets it to
	BuiltIn                     // the engine gives it, as it does path.module and the keys of instances
	Lost                        // the trail ends here, at a remote module, a module as a whole, or a name that nothing declares
)

// Source is one step back from a value.
type Source struct {
	Kind SourceKind
	// Deciders are the conditions and keys that choose among the parts, and are not in the value themselves.
	Deciders []Value

	// These are for a value that a reference gives.
	Object                // what it names
	Decl   *module.Decl   // the variable, the output or the resource, if it is declared
	Name   string         // of the attribute or the output; "" for whole instances
	Rest   Path           // the part of the variable, the attribute or the output
	parts  func() []Value // lazy where they lie in other blocks
}

// Parts returns the values that go into this one.
func (s Source) Parts() []Value {
	if s.parts == nil {
		return nil
	}
	return s.parts()
}

// Inputs returns the parts and the deciders.
func (s Source) Inputs() []Value { return slices.Concat(s.Parts(), s.Deciders) }

// String names what a reference reads.
func (s Source) String() string {
	if s.Name == "" {
		return s.Address.String()
	}
	return s.Address.String() + "." + s.Name
}

// Schema returns what the provider says about the innermost attribute that is read.
func (s Source) Schema() schema.Attribute {
	names := []string{s.Name}
	for _, key := range s.Rest.Keys() {
		if key.Kind == Named {
			names = append(names, key.Name)
		}
	}
	return schema.Lookup(s.Address, names...)
}

func from(kind SourceKind, parts []Value, deciders ...Value) Source {
	return Source{Kind: kind, Deciders: deciders, parts: func() []Value { return parts }}
}

func passed(part Value, deciders ...Value) Source { return from(Passed, []Value{part}, deciders...) }

// Source says where a value comes from.
func (v Value) Source() Source {
	v.Expr = v.Inner()
	whole := func(node hclsyntax.Expression) Value { return v.with(v.At(node), Path{}) }
	part := func(node hclsyntax.Expression, keys ...Key) Value { return v.with(v.At(node), v.Path.under(keys...)) }
	switch n := v.Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return v.named(keysOf(n.Traversal))
	case *hclsyntax.RelativeTraversalExpr:
		return passed(part(n.Source, keysOf(n.Traversal)...))
	case *hclsyntax.IndexExpr:
		return passed(part(n.Collection, keyOf(v.At(n.Key))), whole(n.Key))
	case *hclsyntax.ConditionalExpr:
		return from(Passed, []Value{part(n.TrueResult), part(n.FalseResult)}, whole(n.Condition))
	case *hclsyntax.AnonSymbolExpr:
		return passed(part(splatOf(v.Expr).Source, Key{Kind: SplatItem}))
	case *hclsyntax.SplatExpr:
		return v.gathered([]syntax.Expr{v.At(n.Each)})
	case *hclsyntax.ForExpr:
		return v.looped(n)
	case *hclsyntax.TupleConsExpr:
		if i, err := strconv.Atoi(v.Path.first().Name); err == nil && i >= 0 && i < len(n.Exprs) {
			return passed(v.with(v.At(n.Exprs[i]), v.Path.rest()))
		}
		return v.gathered(v.Children())
	case *hclsyntax.ObjectConsExpr:
		return v.object()
	case *hclsyntax.FunctionCallExpr:
		return v.called()
	}
	return from(Computed, v.Operands())
}

func splatOf(item syntax.Expr) *hclsyntax.SplatExpr {
	for e := item.Parent(); ; e = e.Parent() {
		if splat, ok := e.Node.(*hclsyntax.SplatExpr); ok && splat.Item == item.Node {
			return splat
		}
	}
}

// gathered is for a collection of some elements. The keys of a list stand for all of it, since it may become a set.
func (v Value) gathered(elements []syntax.Expr, deciders ...Value) Source {
	kind, path := Passed, v.Path.rest()
	if v.Path.IsEmpty() || v.Path.first().Kind == AllKeys {
		kind, path = Computed, Path{}
	}
	parts := make([]Value, len(elements))
	for i, element := range elements {
		parts[i] = v.with(element, path)
	}
	return from(kind, parts, deciders...)
}

func (v Value) looped(loop *hclsyntax.ForExpr) Source {
	deciders := []Value{v.with(v.At(loop.CollExpr), allKeys)}
	for _, node := range []hclsyntax.Expression{loop.KeyExpr, loop.CondExpr} {
		if node != nil {
			deciders = append(deciders, v.with(v.At(node), Path{}))
		}
	}
	switch first := v.Path.first().Kind; {
	case loop.KeyExpr != nil && first == AllKeys:
		return from(Computed, nil, deciders...)
	case loop.KeyExpr != nil && first == SplatItem:
		return passed(v.with(v.Expr, v.Path.rest()))
	case loop.Group:
		v.Path = Path{}
	}
	return v.gathered([]syntax.Expr{v.At(loop.ValExpr)}, deciders...)
}

func (v Value) object() Source {
	keys := v.Scope.Values(v.ComputedKeys())
	first := v.Path.first()
	switch field := v.Field(first.Name); {
	case first.Kind == AllKeys:
		return from(Computed, nil, keys...)
	case first.Kind == SplatItem:
		return passed(v.with(v.Expr, v.Path.rest()))
	case first.Name != "" && len(keys) == 0 && field.Exists():
		return passed(v.with(field, v.Path.rest()))
	}
	var values []syntax.Expr
	items, _ := v.Object()
	for _, item := range items {
		if first.Name == "" || item.Name == "" || item.Name == first.Name { // a computed key may turn out to be that name
			values = append(values, item.Value)
		}
	}
	return v.gathered(values, keys...)
}

func (v Value) called() Source {
	var parts, deciders []Value
	for i, operand := range v.Operands() {
		switch how, key := passingOf(v.Expr, i); {
		case how == computes:
			deciders = append(deciders, operand)
		case how == takesKeys:
			deciders = append(deciders, v.with(operand.Expr, allKeys))
		case how == takesElement:
			parts = append(parts, v.with(operand.Expr, v.Path.under(key)))
		case how == changesKeys && v.Path.first().Kind == AllKeys, how == changesKeys && v.Path.IsEmpty():
			parts = append(parts, operand)
		case how == changesKeys:
			parts = append(parts, v.with(operand.Expr, v.Path.rest().under(Key{Kind: AnyKey})))
		default:
			parts = append(parts, v.with(operand.Expr, v.Path))
		}
	}
	if parts == nil {
		return from(Computed, deciders) // they are all that it has
	}
	return from(Passed, parts, deciders...)
}

// named is for a name and the keys after it: a loop's variable, or a reference.
func (v Value) named(keys []Key) Source {
	if binding, isBound := v.Binding(); isBound {
		path := v.Path.under(keys...)
		over := v.with(binding.Collection, allKeys)
		switch {
		case binding.IsKey, binding.Dynamic && path.first().Name == "key":
			return from(Computed, nil, over)
		case binding.Dynamic && path.first().Name != "value":
			return from(Computed, []Value{over.Whole()})
		case binding.Dynamic:
			path = path.rest()
		}
		return passed(v.with(binding.Collection, path.under(Key{Kind: AnyKey})), over)
	}
	ref, isRef := module.RefAt(v.Expr)
	if !isRef {
		return Source{Kind: BuiltIn} // a keyword
	}
	source := v.referred(ref.Address, v.Path.under(keys[len(keys)-len(ref.Rest):]...))
	source.Object = Object{v.Scope, ref.Address}
	return source
}

func (v Value) referred(address addr.Address, path Path) Source {
	var value syntax.Expr
	switch m := v.Scope.Module; {
	case address.Kind == addr.KindLocal:
		value = v.Scope.Local(address)
	case address == addr.EachValue:
		if owner := m.Owner(v.Arg.Block.Top()); owner != nil {
			value, path = owner.Get("for_each"), path.under(Key{Kind: AnyKey})
		}
	case address.Kind == addr.KindBuiltIn:
		return Source{Kind: BuiltIn, Rest: path}
	case address.Kind == addr.KindVariable:
		return v.Scope.variable(address, path)
	default:
		return v.Scope.instance(address, path)
	}
	if !value.Exists() {
		return Source{Kind: Lost}
	}
	return passed(v.with(value, path))
}
