package syntax

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Item is an attribute of a literal object.
type Item struct {
	Name       string // "" if the key is computed
	Key, Value Expr
}

// Object returns the attributes of a literal object.
func (e Expr) Object() (items []Item, ok bool) {
	object, ok := e.Inner().Node.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return nil, false
	}
	for _, pair := range object.Items {
		item := Item{Key: e.At(pair.KeyExpr), Value: e.At(pair.ValueExpr)}
		if key, ok := pair.KeyExpr.(*hclsyntax.ObjectConsKeyExpr); ok {
			item.Name = hcl.ExprAsKeyword(key)
			if item.Name == "" {
				item.Name, _ = e.At(key.Wrapped).StringLiteral()
			}
		}
		items = append(items, item)
	}
	return items, true
}

// objectIndex answers for one literal object, which may be asked about thousands of names.
type objectIndex struct {
	values       map[string]Expr
	names        map[hclsyntax.Expression]string // by value
	computedKeys []Expr
}

func (e Expr) objectIndex() objectIndex {
	object, ok := e.Inner().Node.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return objectIndex{}
	}
	return e.Arg.objects.Get(object, func() objectIndex {
		items, _ := e.Object()
		index := objectIndex{values: make(map[string]Expr, len(items)), names: make(map[hclsyntax.Expression]string, len(items))}
		for _, item := range items {
			index.values[item.Name], index.names[item.Value.Node] = item.Value, item.Name
			if item.Name == "" {
				index.computedKeys = append(index.computedKeys, item.Key)
			}
		}
		return index
	})
}

// Field returns the value of an attribute of a literal object.
func (e Expr) Field(name string) Expr { return e.objectIndex().values[name] }

// NameOf returns the name under which a literal object holds a value, or "".
func (e Expr) NameOf(value Expr) string { return e.objectIndex().names[value.Node] }

// ComputedKeys returns the keys of a literal object that are not plain names.
func (e Expr) ComputedKeys() []Expr { return e.objectIndex().computedKeys }

// MayComputeKey reports whether a computed key of a literal object may turn out to be a name.
func (e Expr) MayComputeKey(name string) bool {
	items, _ := e.Object()
	return slices.ContainsFunc(items, func(item Item) bool {
		key := item.Key
		if wrapper, isWrapped := key.Node.(*hclsyntax.ObjectConsKeyExpr); isWrapped {
			key = key.At(wrapper.Wrapped)
		}
		template, isTemplate := key.Inner().Node.(*hclsyntax.TemplateExpr)
		return item.Name == "" && !(isTemplate && slices.ContainsFunc(template.Parts, func(part hclsyntax.Expression) bool {
			text, _ := key.At(part).StringLiteral()
			return !strings.Contains(name, text)
		}))
	})
}

// Map returns an argument of a block, which Terraform 0.11 could also write as a nested block. That then reads as a literal object.
func (b *Block) Map(name string) Expr {
	nested := b.Nested(name)
	if b.Arg(name) != nil || nested == nil {
		return b.Get(name)
	}
	object := &hclsyntax.ObjectConsExpr{SrcRange: nested[0].Body}
	for _, arg := range nested[0].Args {
		key := &hclsyntax.ScopeTraversalExpr{Traversal: hcl.Traversal{hcl.TraverseRoot{Name: arg.Name}}, SrcRange: arg.NameRange}
		object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: &hclsyntax.ObjectConsKeyExpr{Wrapped: key}, ValueExpr: arg.Value.Node})
	}
	arg := &Arg{Block: b, Name: name, NameRange: nested[0].KindRange, Range: nested[0].Range}
	arg.Value = Expr{object, arg}
	return arg.Value
}

// WrittenValues returns the values of the literal objects that an expression is made of, through conditions and calls such as merge.
func (e Expr) WrittenValues() (values []Expr) {
	items, _ := e.Object()
	for _, item := range items {
		values = append(values, item.Value)
	}
	_, parts := e.Call()
	_, yes, no := e.Conditional()
	if yes.Exists() {
		parts = []Expr{yes, no}
	}
	for _, part := range parts {
		values = append(values, part.WrittenValues()...)
	}
	return values
}
