package analysis

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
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

// WrongKeyForm returns the steps of a path into a value that the engine cannot
// follow in a lifecycle argument: a bracket on an object, or a dot on a map.
func (t Type) WrongKeyForm(steps []syntax.Step) (wrong []syntax.Step) {
	for _, step := range steps {
		if t.Kind == Object && step.Bracket || t.Kind == Map && !step.Bracket {
			wrong = append(wrong, step)
		}
		t = t.Step(step)
	}
	return wrong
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
		if i == 0 {
			t = next
		} else {
			t = common(t, next, 3)
		}
	}
	return t
}

// Types infers what the source proves about the types of a module's values.
type Types struct {
	m     *module.Module
	known cache[hclsyntax.Expression, Type]
}

// Of infers an expression's type through literals, templates, variables,
// locals and functions.
func (ts *Types) Of(e syntax.Expr) Type {
	e = e.Inner()
	switch n := e.Node.(type) {
	case *hclsyntax.LiteralValueExpr:
		kinds := map[cty.Type]Kind{cty.String: String, cty.Number: Number, cty.Bool: Bool}
		return Type{Kind: kinds[n.Val.Type()], NotNull: !n.Val.IsNull()}
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateJoinExpr:
		return Type{Kind: String, NotNull: true}
	case *hclsyntax.TupleConsExpr:
		return collection(Sequence, commonOf(ts.typesOf(e.Children())))
	case *hclsyntax.ObjectConsExpr:
		return ts.objectType(e)
	case *hclsyntax.ForExpr:
		switch {
		case n.Group:
			return collection(Object, Type{})
		case n.KeyExpr != nil:
			return collection(Object, ts.Of(e.At(n.ValExpr)))
		}
		return collection(Sequence, ts.Of(e.At(n.ValExpr)))
	case *hclsyntax.ConditionalExpr:
		return ts.conditionalType(e.At(n.TrueResult), e.At(n.FalseResult))
	case *hclsyntax.FunctionCallExpr:
		return ts.callType(n, e.Children())
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return ts.pathType(e)
	}
	return Type{}
}

func (ts *Types) typesOf(exprs []syntax.Expr) []Type {
	types := make([]Type, len(exprs))
	for i, e := range exprs {
		types[i] = ts.Of(e)
	}
	return types
}

func (ts *Types) objectType(e syntax.Expr) Type {
	items, _ := e.Object()
	attrs, types := map[string]Type{}, make([]Type, len(items))
	computedKey := false
	for i, item := range items {
		types[i] = ts.Of(item.Value)
		if item.Name == "" {
			computedKey = true
		} else {
			attrs[item.Name] = types[i]
		}
	}
	t := collection(Object, commonOf(types))
	if computedKey {
		widenTo(attrs, t.Element())
	}
	t.Attrs = attrs
	return t
}

// widenTo gives every attribute the element type, since a computed key may overwrite any of them.
func widenTo(attrs map[string]Type, element Type) {
	for name := range attrs {
		attrs[name] = element
	}
}

// conditionalType allows for the branch that is not taken: if it fails, it has
// no type to lend to the other one. Only a literal cannot fail.
func (ts *Types) conditionalType(yes, no syntax.Expr) Type {
	a, b := ts.Of(yes), ts.Of(no)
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

func (ts *Types) pathType(e syntax.Expr) (t Type) {
	root, steps := e.Path()
	switch n := e.Node.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		if steps == nil {
			t, steps = ts.Of(e.At(n.Source)), syntax.Steps(n.Traversal)
		}
	case *hclsyntax.IndexExpr:
		if steps == nil {
			return ts.Of(e.At(n.Collection)).Element()
		}
	}
	if root.Exists() {
		t, steps = ts.rootType(root, steps)
	}
	for _, step := range steps {
		t = t.Step(step)
	}
	return t
}

// rootType returns the type of the start of a path, and the steps after it.
func (ts *Types) rootType(root syntax.Expr, steps []syntax.Step) (Type, []syntax.Step) {
	if binding, bound := root.Binding(); bound {
		over := ts.cachedType(binding.Collection)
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
	ref, ok := module.RefFrom(root, steps)
	switch {
	case !ok:
		return Type{}, nil
	case ref.Address == addr.EachKey, ref.Address.IsBuiltIn("path"), ref.Address.Name == "workspace" && ref.Address.Kind == addr.KindBuiltIn:
		return Type{Kind: String, NotNull: true}, ref.Rest
	case ref.Address == addr.EachValue:
		if owner := ts.m.Owner(root.Arg.Block.Top()); owner != nil {
			return ts.cachedType(owner.Get("for_each")).Element(), ref.Rest
		}
	case ref.Address.Kind == addr.KindLocal:
		return ts.cachedType(ts.m.LocalValue(ref.Address.Name)), ref.Rest
	case ref.Address.Kind == addr.KindVariable:
		return ts.variableType(ref.Address), ref.Rest
	case ref.Address.IsResource() || ref.Address.Kind == addr.KindData:
		return ts.attributeType(ref)
	}
	return Type{}, nil
}

// cachedType is for expressions that many others lead to, or that lead to themselves.
func (ts *Types) cachedType(e syntax.Expr) Type {
	return ts.known.get(e.Node, Type{}, func() Type { return ts.Of(e) })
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
	widenTo(attrs, t.Element())
	t.Attrs = attrs
	// The result is a map only if all arguments are maps of one type.
	if slices.ContainsFunc(args, func(arg Type) bool { return arg.Kind == Object }) {
		t.Kind = Object
	} else if all := commonOf(args); all.Kind == Map && all.Element().Kind == String {
		t.Kind = Map
	}
	return t
}
