package analysis

import (
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite/flow"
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

// IsPrimitive reports whether the type is sure to have no elements.
func (t Type) IsPrimitive() bool { return t.Kind == String || t.Kind == Number || t.Kind == Bool }

// at returns the type of a part of a value.
func (t Type) at(keys []flow.Key) Type {
	for _, key := range keys {
		switch {
		case key.Kind == flow.AllKeys && (t.Kind == Map || t.Kind == Object):
			return Type{Kind: String, NotNull: true}
		case key.Kind == flow.AllKeys, key.Kind == flow.SplatItem && t.Kind != Sequence:
			return Type{}
		}
		t = t.Step(syntax.Step{Name: key.Name})
	}
	return t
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

// widenTo gives every attribute the element type, since a computed key may overwrite any of them.
func widenTo(attrs map[string]Type, element Type) {
	for name := range attrs {
		attrs[name] = element
	}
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
