package flow

import (
	"unique"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// KeyKind is a way to select from a value.
type KeyKind int

// The kinds. The zero KeyKind is that of the first key of an empty path.
const (
	Named     KeyKind = iota + 1 // an attribute or a string key
	Numbered                     // a literal index
	AnyKey                       // an element whose key is computed
	SplatItem                    // any element of a list, or the value itself if it is no list
	AllKeys                      // the keys, and not the elements
)

// Key is one step of a Path.
type Key struct {
	Kind KeyKind
	Name string // for Numbered, the digits
}

// Path leads to a part of a value. Equal paths compare equal, and the zero Path leads to the whole.
type Path struct{ links unique.Handle[link] }

type link struct {
	key    Key
	rest   Path
	length int
}

// maxPath keeps the graph finite where a local selects from itself. A path that is cut short leads to a larger part.
const maxPath = 8

var allKeys = Path{}.under(Key{Kind: AllKeys})

// PathOf returns the path through some attributes.
func PathOf(names ...string) (p Path) {
	for i := len(names) - 1; i >= 0; i-- {
		p = p.under(Key{Named, names[i]})
	}
	return p
}

// IsEmpty reports whether the path leads to the whole value.
func (p Path) IsEmpty() bool { return p == Path{} }

// MayBeKey reports whether the part is all of a value or may be an element of a set, which is its own key.
func (p Path) MayBeKey() bool { return p.IsEmpty() || p.first().Kind == AnyKey && p.rest().IsEmpty() }

func (p Path) link() link {
	if p.IsEmpty() {
		return link{}
	}
	return p.links.Value()
}

func (p Path) first() Key { return p.link().key }
func (p Path) rest() Path { return p.link().rest }

// Keys returns the steps of the path.
func (p Path) Keys() (keys []Key) {
	for ; !p.IsEmpty(); p = p.rest() {
		keys = append(keys, p.first())
	}
	return keys
}

// under returns the path that takes some keys first.
func (p Path) under(keys ...Key) Path {
	if len(keys)+p.link().length > maxPath {
		return Path{}.under(append(keys[:len(keys):len(keys)], p.Keys()...)[:maxPath]...)
	}
	for i := len(keys) - 1; i >= 0; i-- {
		p = Path{unique.Make(link{keys[i], p, p.link().length + 1})}
	}
	return p
}

// after returns where a part lies once some keys have been taken from the value around it, and whether it is still there.
func (p Path) after(keys ...Key) (_ Path, isInside bool) {
	for _, key := range keys {
		switch first := p.first(); {
		case first.Kind == Named && key.Kind == Named && first != key:
			return Path{}, false
		case first.Kind == Named && (key.Kind == SplatItem || key.Kind == Numbered && key.Name != first.Name): // these take a lone value for a list
		default:
			p = p.rest()
		}
	}
	return p, true
}

func keysOf(traversal hcl.Traversal) (keys []Key) {
	for _, traverser := range traversal {
		switch t := traverser.(type) {
		case hcl.TraverseAttr:
			keys = append(keys, Key{Named, t.Name})
		case hcl.TraverseIndex:
			keys = append(keys, literalKey(t.Key))
		}
	}
	return keys
}

func keyOf(index syntax.Expr) Key {
	value, _ := index.Literal()
	return literalKey(value)
}

func literalKey(value cty.Value) Key {
	switch {
	case value.Type() == cty.String && value.AsString() != "":
		return Key{Named, value.AsString()}
	case value.Type() == cty.Number:
		return Key{Numbered, value.AsBigFloat().String()}
	}
	return Key{Kind: AnyKey}
}
