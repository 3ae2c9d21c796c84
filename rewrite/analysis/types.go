package analysis

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Types infers what the source proves about the types of values.
type Types struct {
	set  *Set
	fold flow.Fold[flow.Value, Type]
}

// Of infers an expression's type.
func (ts *Types) Of(e syntax.Expr) Type { return ts.fold.Of(ts.set.Flow.Value(e)) }

var primitiveKinds = map[cty.Type]Kind{cty.String: String, cty.Number: Number, cty.Bool: Bool}

func (ts *Types) rule(v flow.Value) Type {
	switch v.Inner().Node.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr, *hclsyntax.AnonSymbolExpr:
		return ts.referredType(v.Source())
	}
	if !v.Path.IsEmpty() { // a part has the type that the whole was converted to
		return ts.fold.Of(v.Whole()).at(v.Path.Keys())
	}
	switch n := v.Inner().Node.(type) {
	case *hclsyntax.LiteralValueExpr:
		return Type{Kind: primitiveKinds[n.Val.Type()], NotNull: !n.Val.IsNull()}
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateJoinExpr:
		return Type{Kind: String, NotNull: true}
	case *hclsyntax.BinaryOpExpr:
		return Type{Kind: primitiveKinds[n.Op.Type], NotNull: true}
	case *hclsyntax.UnaryOpExpr:
		return Type{Kind: primitiveKinds[n.Op.Type], NotNull: true}
	case *hclsyntax.TupleConsExpr, *hclsyntax.SplatExpr:
		return collection(Sequence, commonOf(ts.typesOf(v.Source().Parts())))
	case *hclsyntax.ObjectConsExpr:
		return ts.objectType(v)
	case *hclsyntax.ForExpr:
		switch {
		case n.Group:
			return collection(Object, Type{})
		case n.KeyExpr != nil:
			return collection(Object, ts.fold.Of(v.Source().Parts()[0]))
		}
		return collection(Sequence, ts.fold.Of(v.Source().Parts()[0]))
	case *hclsyntax.ConditionalExpr:
		return ts.conditionalType(v.Operands()[1], v.Operands()[2])
	case *hclsyntax.FunctionCallExpr:
		if ts.set.Constants.rendersText(v) {
			return Type{Kind: String, NotNull: true}
		}
		return ts.callType(n, v.Operands())
	}
	return Type{}
}

func (ts *Types) typesOf(values []flow.Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = ts.fold.Of(v)
	}
	return types
}

func (ts *Types) referredType(source flow.Source) Type {
	switch address := source.Address; {
	case address == addr.EachKey, address.IsBuiltIn("path"), address.Kind == addr.KindBuiltIn && address.Name == "workspace":
		return Type{Kind: String, NotNull: true}.at(source.Rest.Keys())
	case address == addr.CountIndex:
		return Type{Kind: Number, NotNull: true}
	case source.Kind == flow.Variable && ts.isGivenStrings(source):
		return Type{Kind: String}
	case source.Kind == flow.Variable:
		return variableType(source.Decl).at(source.Rest.Keys())
	case source.Kind == flow.Attribute:
		return ts.attributeType(source)
	case source.Kind == flow.Passed, source.Kind == flow.Output:
		return ts.fold.Of(source.Parts()[0])
	case source.Kind == flow.Computed: // a loop's key
		return commonOf(ts.typesOf(source.Deciders))
	}
	return Type{}
}

func (ts *Types) objectType(v flow.Value) Type {
	items, _ := v.Object()
	attrs, types := map[string]Type{}, make([]Type, len(items))
	computedKey := false
	for i, item := range items {
		types[i] = ts.fold.Of(v.Scope.Value(item.Value))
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

// conditionalType allows for the branch that is not taken: if it fails, it has
// no type to lend to the other one.
func (ts *Types) conditionalType(yes, no flow.Value) Type {
	a, b := ts.fold.Of(yes), ts.fold.Of(no)
	t := unified(common(a, b, 3))
	if cannotFail(yes) && a.Kind == String || cannotFail(no) && b.Kind == String {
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

func cannotFail(v flow.Value) bool {
	_, isLiteral := v.Literal()
	function, args := v.Call()
	return isLiteral || function != "" && len(args) == 0
}
