package module

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Kind is the outermost part of a type.
type Kind int

// The kinds. Unknown is whatever cannot be proven.
const (
	Unknown Kind = iota
	String
	Number
	Bool
	Object
	Map
	Sequence // a list, a set or a tuple
)

// Type is what the source proves about a value, whatever the inputs are.
type Type struct {
	Kind    Kind
	NotNull bool
	Attrs   map[string]Type // the attributes that an object or a map is sure to have
	element *Type           // the type that all elements or attributes share
}

// Element returns the type that every element or attribute has.
func (t Type) Element() Type {
	if t.element == nil {
		return Type{}
	}
	return *t.element
}

func collection(kind Kind, element Type) Type {
	return Type{Kind: kind, NotNull: true, element: &element}
}

// Step returns the type of an attribute or an element.
func (t Type) Step(s syntax.Step) Type {
	if attr, ok := t.Attrs[s.Name]; ok {
		return attr
	}
	return t.Element()
}

// common returns what holds for a value that is of one type or of the other.
// It looks only so deep, because locals can double a type at each step.
func common(a, b Type, depth int) Type {
	t := Type{NotNull: a.NotNull && b.NotNull}
	if a.Kind == b.Kind && depth > 0 {
		t.Kind = a.Kind
		if a.element != nil && b.element != nil {
			element := common(*a.element, *b.element, depth-1)
			t.element = &element
		}
	}
	return t
}

// unified returns what holds after the engine has given several values one
// type, as it does for the branches of a conditional and the elements of a
// list: objects with different keys become maps, at any depth.
func unified(t Type) Type {
	t = common(t, t, 3) // a copy
	for inner := &t; inner != nil; inner = inner.element {
		if inner.Kind == Object {
			inner.Kind = Unknown
		}
	}
	return t
}

func commonOf(types []Type) (t Type) {
	for i, next := range types {
		if t = common(t, next, 3); i == 0 {
			t = next
		}
	}
	return t
}

// TypeOf infers an expression's type through literals, templates, variables,
// locals and functions.
func (m *Module) TypeOf(e syntax.Expr) Type {
	e = e.Inner()
	switch n := e.Node.(type) {
	case *hclsyntax.LiteralValueExpr:
		kinds := map[cty.Type]Kind{cty.String: String, cty.Number: Number, cty.Bool: Bool}
		return Type{Kind: kinds[n.Val.Type()], NotNull: !n.Val.IsNull()}
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateJoinExpr:
		return Type{Kind: String, NotNull: true}
	case *hclsyntax.TupleConsExpr:
		return collection(Sequence, commonOf(m.typesOf(e.Children())))
	case *hclsyntax.ObjectConsExpr:
		return m.objectType(e)
	case *hclsyntax.ForExpr:
		switch {
		case n.Group:
			return collection(Object, Type{})
		case n.KeyExpr != nil:
			return collection(Object, m.TypeOf(e.At(n.ValExpr)))
		}
		return collection(Sequence, m.TypeOf(e.At(n.ValExpr)))
	case *hclsyntax.ConditionalExpr:
		return m.conditionalType(e.At(n.TrueResult), e.At(n.FalseResult))
	case *hclsyntax.FunctionCallExpr:
		return m.callType(n, e.Children())
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return m.pathType(e)
	}
	return Type{}
}

func (m *Module) typesOf(exprs []syntax.Expr) []Type {
	types := make([]Type, len(exprs))
	for i, e := range exprs {
		types[i] = m.TypeOf(e)
	}
	return types
}

func (m *Module) objectType(e syntax.Expr) Type {
	items, _ := e.Object()
	attrs, types := map[string]Type{}, make([]Type, len(items))
	computedKey := false
	for i, item := range items {
		types[i] = m.TypeOf(item.Value)
		if computedKey = computedKey || item.Name == ""; item.Name != "" {
			attrs[item.Name] = types[i]
		}
	}
	t := collection(Object, commonOf(types))
	if computedKey {
		forget(attrs, t.Element())
	}
	t.Attrs = attrs
	return t
}

// forget keeps the keys, when something of unknown keys may replace their values.
func forget(attrs map[string]Type, element Type) {
	for name := range attrs {
		attrs[name] = element
	}
}

// conditionalType allows for the branch that is not taken: if it fails, it has
// no type to lend to the other one. Only a literal cannot fail.
func (m *Module) conditionalType(yes, no syntax.Expr) Type {
	a, b := m.TypeOf(yes), m.TypeOf(no)
	_, yesIsLiteral := yes.Literal()
	_, noIsLiteral := no.Literal()
	t := unified(common(a, b, 3))
	if yesIsLiteral && a.Kind == String || noIsLiteral && b.Kind == String {
		t.Kind = String
	}
	for name, attr := range a.Attrs {
		if other, ok := b.Attrs[name]; ok {
			if t.Attrs == nil {
				t.Attrs = map[string]Type{}
			}
			t.Attrs[name] = unified(common(attr, other, 1))
		}
	}
	return t
}

func (m *Module) pathType(e syntax.Expr) (t Type) {
	root, steps := e.Path()
	switch n := e.Node.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		if steps == nil {
			t, steps = m.TypeOf(e.At(n.Source)), syntax.Steps(n.Traversal)
		}
	case *hclsyntax.IndexExpr:
		if steps == nil {
			return m.TypeOf(e.At(n.Collection)).Element()
		}
	}
	if root.Exists() {
		t, steps = m.rootType(root, steps)
	}
	for _, step := range steps {
		t = t.Step(step)
	}
	return t
}

// rootType returns the type of the start of a path, and the steps after it.
func (m *Module) rootType(root syntax.Expr, steps []syntax.Step) (Type, []syntax.Step) {
	if binding, bound := root.Binding(); bound {
		over := m.cachedType(binding.Collection)
		switch {
		case binding.Dynamic:
			return Type{}, nil
		case !binding.IsKey:
			return over.Element(), steps[1:]
		case over.Kind == Map || over.Kind == Object:
			return Type{Kind: String, NotNull: true}, nil
		}
		return Type{}, nil
	}
	ref, ok := refFrom(root, steps)
	switch {
	case !ok:
		return Type{}, nil
	case ref.Address == "each.key", ref.Root() == "path", ref.Name() == "workspace" && ref.isBuiltIn():
		return Type{Kind: String, NotNull: true}, ref.Rest
	case ref.Address == "each.value":
		if owner := m.Owner(root.Arg.Block.Top()); owner != nil {
			return m.cachedType(owner.Get("for_each")).Element(), ref.Rest
		}
	case ref.Root() == "local":
		return m.cachedType(m.localValue(ref.Name())), ref.Rest
	case ref.Root() == "var":
		return m.variableType(ref.Address), ref.Rest
	case ref.IsResource() || ref.Root() == "data":
		return m.attributeType(ref)
	}
	return Type{}, nil
}

// cachedType is for expressions that many others lead to, or that lead to themselves.
func (m *Module) cachedType(e syntax.Expr) Type {
	return remember(m.types, e.Node, Type{}, func() Type { return m.TypeOf(e) })
}

// maxAttrs keeps a long chain of merges linear.
const maxAttrs = 256

func mergeType(args []Type) Type {
	var elements []Type
	attrs := map[string]Type{}
	for _, arg := range args {
		elements = append(elements, arg.Element())
		if arg.NotNull && len(attrs)+len(arg.Attrs) <= maxAttrs {
			maps.Copy(attrs, arg.Attrs)
		}
	}
	t := collection(Unknown, commonOf(elements))
	forget(attrs, t.Element())
	t.Attrs = attrs
	// The result is a map only if all arguments are maps of one type.
	if slices.ContainsFunc(args, func(arg Type) bool { return arg.Kind == Object }) {
		t.Kind = Object
	} else if all := commonOf(args); all.Kind == Map && all.Element().Kind == String {
		t.Kind = Map
	}
	return t
}
