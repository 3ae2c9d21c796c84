package analysis

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

var stringFunctions = strings.Fields(`
	abspath base64decode base64encode base64gunzip base64gzip base64sha256 base64sha512 basename bcrypt chomp
	cidrhost cidrnetmask cidrsubnet dirname file filebase64 filebase64sha256 filebase64sha512 filemd5 filesha1
	filesha256 filesha512 format formatdate indent join jsonencode lower md5 pathexpand plantimestamp replace
	rsadecrypt sha1 sha256 sha512 strrev substr textdecodebase64 textencodebase64 timeadd timestamp title tostring
	trim trimprefix trimspace trimsuffix upper urldecode urlencode uuid uuidv5 yamlencode`)

var stringListFunctions = strings.Fields("cidrsubnets compact fileset formatlist keys sort split")

func (ts *Types) callType(call *hclsyntax.FunctionCallExpr, args []syntax.Expr) Type {
	name := strings.TrimPrefix(call.Name, "core::")
	switch {
	case slices.Contains(stringFunctions, name):
		return Type{Kind: String, NotNull: name != "tostring"}
	case slices.Contains(stringListFunctions, name):
		return collection(Sequence, Type{Kind: String})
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

func (ts *Types) variableType(address addr.Address) Type {
	variable := ts.m.Lookup(address)
	if variable == nil {
		return Type{}
	}
	constraint := variable.Get("type")
	t := ts.known.get(constraint.Node, Type{}, func() Type { return constraintType(constraint) })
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

// stringAttributes are strings on every resource and data source of a provider
// that has them, by its schema, apart from the types in notStrings.
var stringAttributes = map[string][]string{
	"aws":        {"id", "arn", "name", "bucket", "public_ip", "private_ip"},
	"azurerm":    {"id", "name", "location", "resource_group_name"},
	"google":     {"id", "name", "self_link", "location", "project", "region", "email"},
	"kubernetes": {"id"},
	"local":      {"id", "filename", "content"},
	"null":       {"id"},
	"random":     {"id", "hex", "b64_url"},
	"terraform":  {"id"},
	"time":       {"id", "rfc3339"},
}

var notStrings = []string{"aws_identitystore_user", "google_compute_storage_pool_types"}

// mapAttributes are never objects in the providers of stringAttributes, by their schemas.
var mapAttributes = strings.Fields(`annotations app_settings binary_data data environment_variables keepers labels match_labels node_labels
	node_selector parameters resource_labels tags tags_all triggers user_labels variables volume_tags`)

// IsProviderMap reports whether an attribute of a resource, at any depth, is known to take its keys in brackets.
func IsProviderMap(resource addr.Address, attribute string) bool {
	provider := resource.Provider()
	return stringAttributes[provider] != nil && provider != "terraform" && resource.Type != "kubernetes_manifest" &&
		(slices.Contains(mapAttributes, attribute) || attribute == "metadata" && provider != "kubernetes")
}

// ProviderMapType returns a map's type if a provider's attribute is known to take its keys in brackets.
func ProviderMapType(r module.Ref) Type {
	if steps := r.Attribute(); len(steps) > 0 && IsProviderMap(r.Address, steps[0].Name) {
		return Type{Kind: Map}
	}
	return Type{}
}

func (ts *Types) attributeType(ref module.Ref) (Type, []syntax.Step) {
	steps := ref.Attribute()
	if len(steps) == 0 || steps[0].Bracket || slices.Contains(notStrings, ref.Address.Type) {
		return Type{}, nil
	}
	provider := ref.Address.Provider()
	attribute := steps[0].Name
	if !slices.Contains(stringAttributes[provider], attribute) && (provider != "null" || attribute != "triggers") {
		return Type{}, nil
	}
	// Without an index, the step may be an instance's key.
	d := ts.m.Lookup(ref.Address)
	if d == nil || (d.Repetition() != nil) != ref.Rest[0].Bracket {
		return Type{}, nil
	}
	if attribute == "triggers" {
		return Type{Kind: Map, NotNull: ts.keepsTriggersSet(d), element: &Type{Kind: String}}, steps[1:]
	}
	return Type{Kind: String, NotNull: attribute == "id" && ref.Address.IsResource()}, steps[1:]
}

// keepsTriggersSet reports whether a null_resource's triggers are never null.
// Ignored ones are whatever they were when it was created.
func (ts *Types) keepsTriggersSet(d *module.Decl) bool {
	return d.Lifecycle("ignore_changes") == nil && ts.cachedType(d.Get("triggers")).NotNull
}
