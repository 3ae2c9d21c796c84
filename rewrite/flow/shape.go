package flow

import "github.com/tfmend/tfmend/rewrite/module"

// Layer is a collection around a followed value.
type Layer int

// The layers.
const (
	ListLayer Layer = iota // from count, a splat or a list
	MapLayer               // from for_each or a map
)

// Shape says how an expression holds the object that is followed: as instances or
// as one of their attributes, inside any number of collections. The zero Shape is one instance.
type Shape struct {
	Layers    []Layer // outermost first
	Attribute string  // "" for instances
}

// ShapeOf returns the shape of a reference to a whole resource, data source or module call.
func ShapeOf(d *module.Decl) Shape {
	switch repetition := d.Repetition(); {
	case repetition == nil:
		return Shape{}
	case repetition.Name == "for_each":
		return Shape{}.in(MapLayer)
	}
	return Shape{}.in(ListLayer)
}

// IsInstance reports whether the shape is one whole instance.
func (s Shape) IsInstance() bool { return !s.IsCollection() && s.Attribute == "" }

// IsCollection reports whether the shape has a layer.
func (s Shape) IsCollection() bool { return len(s.Layers) > 0 }

// IsList reports whether the outermost layer is a list.
func (s Shape) IsList() bool { return s.IsCollection() && s.Layers[0] == ListLayer }

// Element returns the shape without its outermost layer.
func (s Shape) Element() Shape { return Shape{s.Layers[1:], s.Attribute} }

func (s Shape) in(layer Layer) Shape { return Shape{append([]Layer{layer}, s.Layers...), s.Attribute} }

// splatItem is the shape of each item of a splat, which puts a lone value in a list.
func (s Shape) splatItem() Shape {
	if s.IsList() {
		return s.Element()
	}
	return s
}
