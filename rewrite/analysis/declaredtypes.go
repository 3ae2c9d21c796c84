package analysis

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

var stringFunctions = strings.Fields(`
	abspath base64decode base64encode base64gunzip base64gzip base64sha256 base64sha512 basename bcrypt chomp
	cidrhost cidrnetmask cidrsubnet dirname file filebase64 filebase64sha256 filebase64sha512 filemd5 filesha1
	filesha256 filesha512 format formatdate indent join jsonencode lower md5 pathexpand plantimestamp replace
	rsadecrypt sha1 sha256 sha512 strrev substr textdecodebase64 textencodebase64 timeadd timestamp title tostring
	trim trimprefix trimspace trimsuffix upper urldecode urlencode uuid uuidv5 yamlencode`)

var stringListFunctions = strings.Fields("cidrsubnets compact fileset formatlist keys sort split")

func (ts *Types) callType(call *hclsyntax.FunctionCallExpr, args []flow.Value) Type {
	name := strings.TrimPrefix(call.Name, "core::")
	switch {
	case slices.Contains(stringFunctions, name):
		return Type{Kind: String, NotNull: name != "tostring"}
	case slices.Contains(stringListFunctions, name):
		return collection(Sequence, Type{Kind: String})
	case name == "length":
		return Type{Kind: Number, NotNull: true}
	case name == "zipmap":
		return Type{NotNull: true}
	case call.ExpandFinal || len(args) == 0:
		return Type{}
	}
	types := ts.typesOf(args)
	first := types[0]
	switch name {
	case "sensitive", "nonsensitive":
		return first
	case "try":
		return commonOf(types)
	case "coalesce":
		return unified(commonOf(types))
	case "element":
		return first.Element()
	case "lookup":
		if first.Kind == Map || len(args) == 2 {
			return Type{Kind: first.Element().Kind}
		}
		return common(first.Element(), types[len(types)-1], 1)
	case "tomap":
		t := Type{Kind: Map, NotNull: first.NotNull, element: new(unified(first.Element())), Attrs: map[string]Type{}}
		for key := range first.Attrs {
			t.Attrs[key] = t.Element()
		}
		return t
	case "tolist", "toset", "distinct":
		return Type{Kind: Sequence, NotNull: first.NotNull, element: new(unified(first.Element()))}
	case "values", "reverse", "slice":
		return Type{Kind: Sequence, NotNull: first.NotNull, element: first.element}
	case "merge":
		return mergeType(types)
	}
	return Type{}
}

// isGivenStrings holds for a variable without a type if all its callers are known, and each passes a string.
func (ts *Types) isGivenStrings(variable flow.Source) bool {
	declared := variable.Decl.Get("type")
	if declared.Exists() && declared.Keyword() != "any" {
		return false
	}
	given := allGiven(variable)
	return given != nil && !slices.ContainsFunc(given, func(v flow.Value) bool { return ts.fold.Of(v).Kind != String })
}

// allGiven returns every value that a variable is given, by a caller or its default, or nil if there may be others.
func allGiven(variable flow.Source) (given []flow.Value) {
	if variable.Decl.Get("nullable").Exists() || !variable.Scope.HasOnlyOwnCallers() {
		return nil
	}
	for _, part := range variable.Parts() {
		if !part.Exists() {
			part.Expr, part.Scope = variable.Decl.Get("default"), variable.Scope
		}
		if !part.Exists() {
			return nil
		}
		given = append(given, part)
	}
	return given
}

func variableType(variable *module.Decl) Type {
	t := constraintType(variable.Get("type"))
	t.NotNull = variable.Get("nullable").Is(false)
	return t
}

func constraintType(e syntax.Expr) Type {
	name, args := e.Call()
	if len(args) == 0 {
		kinds := map[string]Kind{"string": String, "number": Number, "bool": Bool, "map": Map, "list": Sequence}
		return Type{Kind: kinds[e.Keyword()]}
	}
	element := constraintType(args[0])
	switch name {
	case "optional":
		return element
	case "map":
		return Type{Kind: Map, element: &element}
	case "list", "set", "tuple":
		return Type{Kind: Sequence, element: &element}
	case "object":
		items, _ := args[0].Object()
		attrs, types := map[string]Type{}, make([]Type, len(items))
		for i, item := range items {
			types[i] = constraintType(item.Value)
			attrs[item.Name] = types[i]
		}
		element = commonOf(types)
		return Type{Kind: Object, Attrs: attrs, element: &element}
	}
	return Type{}
}

var schemaKinds = map[schema.Kind]Kind{schema.String: String, schema.Number: Number, schema.Bool: Bool, schema.Map: Map, schema.List: Sequence}

// AttributeType returns the type that a provider's schema gives an attribute.
func AttributeType(described schema.Attribute) Type {
	t := Type{Kind: schemaKinds[described.Kind]}
	if described.OfStrings {
		t.element = &Type{Kind: String}
	}
	return t
}

// attributeType leaves out what lies in nested blocks, where many types have changed between the providers' versions.
func (ts *Types) attributeType(source flow.Source) Type {
	if source.Decl == nil || schema.ChangedType(source.Name) {
		return Type{}
	}
	t := AttributeType(schema.Of(source.Address).Attribute(source.Name))
	t.NotNull = source.Name == "id" && source.Address.IsResource()
	// Other providers may store an empty value as null. Ignored triggers are whatever they were at the start.
	if source.Name == "triggers" && source.Address.IsResourceOf("null_resource") && source.Decl.Lifecycle("ignore_changes") == nil {
		t.NotNull = ts.fold.Of(source.Scope.Value(source.Decl.Get("triggers"))).NotNull
	}
	return t.at(source.Rest.Keys())
}
