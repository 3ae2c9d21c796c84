package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/schema"
)

// table holds the JSON of each line, by its key.
type table map[string][]byte

func tableOf(schemas tfjson.ProviderSchemas, deprecated notices, versions map[string]string) string {
	t := table{}
	t["versions"], _ = json.Marshal(versions) // strings always encode
	t.addDeprecations(deprecated)
	for source, provider := range schemas.Schemas {
		if provider.ConfigSchema != nil && provider.ConfigSchema.Block != nil {
			t[schema.ProviderKey(path.Base(source))], _ = json.Marshal(t.describe(provider.ConfigSchema.Block))
		}
		for name, s := range provider.ResourceSchemas {
			t[schema.Key(addr.Resource(name, ""))], _ = json.Marshal(t.describe(s.Block))
		}
		for name, s := range provider.DataSourceSchemas {
			t[schema.Key(addr.Data(name, ""))], _ = json.Marshal(t.describe(s.Block))
		}
	}
	var lines []string
	for key, text := range t {
		lines = append(lines, fmt.Sprintf("%s\t%s\n", key, text))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func (t table) describe(in *tfjson.SchemaBlock) *schema.Block {
	b := &schema.Block{Kinds: map[schema.Kind][]string{}, Nested: map[string]string{}, IsDeprecated: in.Deprecated}
	for _, name := range slices.Sorted(maps.Keys(in.Attributes)) {
		a := in.Attributes[name]
		if nested := a.AttributeNestedType; nested != nil {
			t.add(b, name, nestingKinds[nested.NestingMode], &tfjson.SchemaBlock{Attributes: nested.Attributes})
		} else {
			t.addTyped(b, name, a.AttributeType)
		}
		if a.Sensitive {
			b.Sensitive, b.HoldsSensitive = append(b.Sensitive, name), true
		}
		if a.Required {
			b.Required = append(b.Required, name)
		} else if a.Computed && !a.Optional {
			b.ReadOnly = append(b.ReadOnly, name)
		}
		if a.Deprecated {
			b.Deprecated = append(b.Deprecated, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.NestedBlocks)) {
		nested := in.NestedBlocks[name]
		t.add(b, name, nestingKinds[nested.NestingMode], nested.Block)
		b.Blocks = append(b.Blocks, name)
		if nested.MaxItems == 1 || nestingKinds[nested.NestingMode] == schema.Object {
			b.Single = append(b.Single, name)
		}
		if nested.MinItems > 0 {
			b.Required = append(b.Required, name)
		}
		if nested.Block.Deprecated {
			b.Deprecated = append(b.Deprecated, name)
		}
	}
	return b
}

var nestingKinds = map[tfjson.SchemaNestingMode]schema.Kind{
	"single": schema.Object, "group": schema.Object, "list": schema.List, "set": schema.List, "map": schema.Map,
}

func (t table) addTyped(b *schema.Block, name string, typed cty.Type) {
	kind, element := map[string]schema.Kind{"string": schema.String, "number": schema.Number, "bool": schema.Bool, "object": schema.Object}[typed.FriendlyName()], typed
	switch {
	case typed.IsMapType():
		kind, element = schema.Map, typed.ElementType()
	case typed.IsCollectionType():
		kind, element = schema.List, typed.ElementType()
	}
	if kind != schema.String && element == cty.String {
		b.OfStrings = append(b.OfStrings, name)
	}
	var nested *tfjson.SchemaBlock
	if element.IsObjectType() {
		nested = &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{}}
		for inner, innerType := range element.AttributeTypes() {
			nested.Attributes[inner] = &tfjson.SchemaAttribute{AttributeType: innerType}
		}
	}
	t.add(b, name, kind, nested)
}

// add keys a nested block by its content, since thousands are alike.
func (t table) add(b *schema.Block, name string, kind schema.Kind, nested *tfjson.SchemaBlock) {
	b.Kinds[kind] = append(b.Kinds[kind], name)
	if nested != nil {
		inner := t.describe(nested)
		text, _ := json.Marshal(inner)
		key := fmt.Sprintf("#%.5x", sha256.Sum256(text))
		t[key], b.Nested[name], b.HoldsSensitive = text, key, b.HoldsSensitive || inner.HoldsSensitive
	}
}
