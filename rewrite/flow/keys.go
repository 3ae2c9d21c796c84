package flow

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// GivenAt goes back from a value to the literal objects that give it a key, at the end of some names
// and through any lists between them. It also reports whether the key may come from code out of sight.
func (f *Flow) GivenAt(e syntax.Expr, names []string) (given []syntax.Expr, isUnseen bool) {
	var keys []Key
	for _, name := range names {
		if name == syntax.AnyName {
			keys = append(keys, Key{Kind: AnyKey})
		} else {
			keys = append(keys, Key{Kind: SplatItem}, Key{Named, name})
		}
	}
	if len(keys) > maxPath {
		return nil, true
	}
	last := names[len(names)-1]
	follow := func(v Value) []Value {
		if _, isObject := v.Inner().Node.(*hclsyntax.ObjectConsExpr); isObject && v.Path == PathOf(last) {
			if field := v.Field(last); field.Exists() {
				given = append(given, field)
			}
			isUnseen = isUnseen || v.MayComputeKey(last)
			return nil
		}
		_, isLiteral := v.Literal()
		switch source := v.Source(); {
		case v.Path.IsEmpty(): // a loop has computed the key
			isUnseen = true
		case source.Kind == Variable:
			isUnseen = isUnseen || source.Parts() == nil || v.Scope.HasUnseenCallers()
			return append(source.Parts(), v.with(source.Decl.Get("default"), source.Rest))
		case source.Kind == Passed, source.Kind == Output:
			return source.Parts()
		case !isLiteral:
			isUnseen = true
		}
		return nil
	}
	_ = slices.Collect(Walk([]Value{{e, f.Scope, Path{}.under(keys...)}}, follow))
	return given, isUnseen
}
