package syntax

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Body holds settings by name. It is a block or a literal object, which is also how JSON writes a provider's nested blocks.
type Body struct {
	Block  *Block
	Object Expr
}

// Member is one setting that a body writes: an argument, an attribute of an object, or a nested block.
type Member struct {
	In               Body
	Name             string
	NameRange, Range hcl.Range
	Value            Expr   // of an argument or an attribute
	Block            *Block // a nested block; of a dynamic one, the block around its content
	IsDynamic        bool   // with a Value, it is a dynamic block that JSON has within an object, and that is its content
}

// File returns the file that holds the body.
func (b Body) File() *File {
	if b.Block != nil {
		return b.Block.File
	}
	return b.Object.File()
}

// Members returns what the body writes, in source order.
func (b Body) Members() []Member { return b.where(func(string) bool { return true }) }

// Named returns the members with a name. Nested blocks may repeat.
func (b Body) Named(name string) []Member {
	return b.where(func(other string) bool { return other == name })
}

// where keeps only the members that are wanted, since every rule asks each block of its type for one name.
func (b Body) where(isWanted func(name string) bool) (members []Member) {
	add := func(m Member) {
		if isWanted(m.Name) {
			members = append(members, m)
		}
	}
	if b.Block != nil {
		for _, arg := range b.Block.Args {
			b.addValue(Member{In: b, Name: arg.Name, NameRange: arg.NameRange, Range: arg.Range, Value: arg.Value}, add)
		}
		for _, nested := range b.Block.Blocks {
			m := Member{In: b, Name: nested.Kind, NameRange: nested.KindRange, Range: nested.Range, Block: nested}
			if nested.Iterator() != "" {
				m.Name, m.NameRange, m.IsDynamic = nested.Labels[0], nested.LabelRanges[0], true
			}
			add(m)
		}
		slices.SortStableFunc(members, func(x, y Member) int { return x.Range.Start.Byte - y.Range.Start.Byte })
	}
	items, _ := b.Object.Object()
	for _, item := range items {
		b.addValue(b.memberOf(item), add)
	}
	return members
}

func (b Body) memberOf(item Item) Member {
	return Member{In: b, Name: item.Name, NameRange: item.Key.Range(), Range: hcl.RangeBetween(item.Key.Range(), item.Value.Range()), Value: item.Value}
}

func (b Body) addValue(m Member, add func(Member)) {
	if m.Name != "dynamic" || !b.File().IsJSON() {
		add(m)
		return
	}
	items, _ := m.Value.Object()
	for _, item := range items {
		dynamic := b.memberOf(item)
		dynamic.Value, dynamic.IsDynamic = item.Value.Field("content"), true
		add(dynamic)
	}
}

// AnyName stands in a path for every key of a map.
const AnyName = "*"

// At returns the members that a path of names leads to, through nested blocks and literal objects.
func (b Body) At(path []string) (found []Member) {
	if len(path) == 1 {
		return b.Named(path[0])
	}
	for _, m := range b.where(func(name string) bool { return name == path[0] || path[0] == AnyName }) {
		for _, inner := range m.Bodies() {
			found = append(found, inner.At(path[1:])...)
		}
	}
	return found
}

// Bodies returns what the member holds: the block, the content of a dynamic one, or each literal object that its value is put together from.
func (m Member) Bodies() (bodies []Body) {
	switch {
	case m.Block == nil:
		return ObjectsIn(m.Value)
	case !m.IsDynamic:
		return []Body{{Block: m.Block}}
	}
	for _, content := range m.Block.Nested("content") {
		bodies = append(bodies, Body{Block: content})
	}
	return bodies
}

// ObjectsIn returns the literal objects that an expression is, lists, chooses from or merges.
func ObjectsIn(e Expr) (bodies []Body) {
	var parts []Expr
	switch e = e.Inner(); n := e.Node.(type) {
	case *hclsyntax.ObjectConsExpr:
		return []Body{{Object: e}}
	case *hclsyntax.TupleConsExpr:
		parts = e.Children()
	case *hclsyntax.ConditionalExpr:
		parts = e.Children()[1:]
	case *hclsyntax.ForExpr:
		if n.KeyExpr == nil {
			parts = []Expr{e.At(n.ValExpr)}
		}
	case *hclsyntax.FunctionCallExpr:
		if name, args := e.Call(); slices.Contains([]string{"merge", "concat", "one", "tomap", "tolist"}, name) {
			parts = args
		}
	}
	for _, part := range parts {
		bodies = append(bodies, ObjectsIn(part)...)
	}
	return bodies
}

// StepAt returns the index of the step that spells the last of some names, where steps spell them all
// from their start, with any indexes between. It returns -1 otherwise.
func StepAt(steps []Step, names []string) int {
	for i, step := range steps {
		switch {
		case step.Name == names[0] && len(names) == 1:
			return i
		case step.Name == names[0]:
			names = names[1:]
		case step.Name != "":
			return -1
		}
	}
	return -1
}

// Enclosing returns the block that the member stands in, at any depth of objects.
func (m Member) Enclosing() *Block {
	if m.In.Block != nil {
		return m.In.Block
	}
	return m.In.Object.Arg.Block
}
