package plan

import (
	"encoding/json"
	"fmt"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Types holds what a plan's JSON leaves out and ignore_changes depends on: what
// is a map or an object, a list or a set, an argument or a computed attribute.
type Types struct {
	schemas tfjson.ProviderSchemas
	dynamic map[string]map[string]cty.Type // by instance address and attribute
}

// ParseTypes reads the output of `providers schema -json` and of `state pull`.
func ParseTypes(schemas, state []byte) (*Types, error) {
	types := &Types{dynamic: map[string]map[string]cty.Type{}}
	if err := json.Unmarshal(schemas, &types.schemas); err != nil {
		return nil, fmt.Errorf("cannot read the output of `providers schema -json`: %w", err)
	}
	stored, err := parseStored(state)
	if err != nil {
		return nil, err
	}
	for _, r := range stored.Resources {
		for _, instance := range r.Instances {
			address := inModuleInstance(r.Module, resourceAt(r.Module, r.Mode, r.Type, r.Name).Address)
			if key := ""; instance.IndexKey != nil && json.Unmarshal(instance.IndexKey, &key) == nil {
				address += addr.Path{{Name: key, Form: addr.Key}}.String()
			} else if instance.IndexKey != nil {
				address += addr.Path{{Name: string(instance.IndexKey), Form: addr.Index}}.String()
			}
			types.dynamic[address] = map[string]cty.Type{}
			for name, raw := range instance.Attributes {
				var wrapped struct{ Type cty.Type } // a dynamic value is stored as {value, type}
				if json.Unmarshal(raw, &wrapped) == nil && wrapped.Type != cty.NilType {
					types.dynamic[address][name] = wrapped.Type
				}
			}
		}
	}
	return types, nil
}

type form int

const (
	formWhole   form = iota // a primitive or a set: ignore_changes cannot look inside
	formDynamic             // not known; taken for what a literal would be
	formObject
	formMap
	formList
)

// shape is a type, joined with what the schema says about who sets the value.
type shape struct {
	form     form
	members  map[string]shape // of an object or a tuple
	element  *shape           // of a map or a list
	computed bool             // the provider may set it
	readOnly bool             // only the provider does
}

func (s shape) member(key string) shape {
	switch {
	case s.form == formDynamic:
		return shape{form: formDynamic}
	case s.element != nil:
		return *s.element
	}
	return s.members[key]
}

// memberForm returns how ignore_changes names a member.
func (s shape) memberForm() addr.Form {
	switch s.form {
	case formMap:
		return addr.Key
	case formList:
		return addr.Index
	}
	return addr.Attribute
}

func (t *Types) shapeOf(c *change) (shape, bool) {
	provider := t.schemas.Schemas[c.provider]
	if provider == nil || provider.ResourceSchemas[c.id.Type] == nil {
		return shape{}, false
	}
	s := blockShape(provider.ResourceSchemas[c.id.Type].Block)
	for name, stored := range t.dynamic[c.origin] {
		if declared := s.members[name]; declared.form == formDynamic {
			actual := typeShape(stored)
			actual.computed, actual.readOnly = declared.computed, declared.readOnly
			s.members[name] = actual
		}
	}
	return s, true
}

func blockShape(block *tfjson.SchemaBlock) shape {
	if block == nil {
		return shape{}
	}
	s := attributesShape(block.Attributes)
	for name, nested := range block.NestedBlocks {
		s.members[name] = nest(nested.NestingMode, blockShape(nested.Block))
	}
	return s
}

func attributesShape(attributes map[string]*tfjson.SchemaAttribute) shape {
	s := shape{form: formObject, members: map[string]shape{}}
	for name, a := range attributes {
		var member shape
		if nested := a.AttributeNestedType; nested != nil {
			member = nest(nested.NestingMode, attributesShape(nested.Attributes))
		} else {
			member = typeShape(a.AttributeType)
		}
		member.computed, member.readOnly = a.Computed, a.Computed && !a.Optional
		s.members[name] = member
	}
	return s
}

func nest(mode tfjson.SchemaNestingMode, object shape) shape {
	switch mode {
	case tfjson.SchemaNestingModeList:
		return shape{form: formList, element: &object}
	case tfjson.SchemaNestingModeMap:
		return shape{form: formMap, element: &object}
	case tfjson.SchemaNestingModeSet:
		return shape{}
	}
	return object
}

func typeShape(t cty.Type) shape {
	switch {
	case t == cty.DynamicPseudoType:
		return shape{form: formDynamic}
	case t.IsMapType():
		return shape{form: formMap, element: new(typeShape(t.ElementType()))}
	case t.IsListType():
		return shape{form: formList, element: new(typeShape(t.ElementType()))}
	case t.IsObjectType():
		s := shape{form: formObject, members: map[string]shape{}}
		for name, attribute := range t.AttributeTypes() {
			s.members[name] = typeShape(attribute)
		}
		return s
	case t.IsTupleType():
		s := shape{form: formList, members: map[string]shape{}}
		for i, element := range t.TupleElementTypes() {
			s.members[strconv.Itoa(i)] = typeShape(element)
		}
		return s
	}
	return shape{}
}
