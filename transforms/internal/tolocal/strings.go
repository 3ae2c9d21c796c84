package tolocal

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// mapArguments could be written as blocks in Terraform 0.11.
var mapArguments = []string{"vars", "inputs"}

// Map is an argument that the provider converts to a map of strings.
type Map struct {
	Value syntax.Expr // none if it is absent or null
	// Entries are its keys and values, if IsLiteral.
	Entries   []syntax.Item
	IsLiteral bool // it is an object with plain keys, or not set
}

// Values returns the expressions that the map is made of.
func (m Map) Values() (values []syntax.Expr) {
	if !m.IsLiteral {
		return []syntax.Expr{m.Value}
	}
	for _, entry := range m.Entries {
		values = append(values, entry.Value)
	}
	return values
}

// Map reads an argument in either of its forms.
func (l *Layer) Map(name string) Map {
	if _, isRead := l.maps[name]; !isRead { // a block gives other expressions at each reading
		l.maps[name] = l.merged.Map(name)
	}
	value := l.maps[name]
	entries, isObject := value.Object()
	switch {
	case !value.Exists() || value.IsNull():
		return Map{IsLiteral: true}
	case !isObject || value.ComputedKeys() != nil:
		return Map{Value: value}
	}
	return Map{value, entries, true}
}

// MapCode returns a map as it is written, with some edits.
func (l *Layer) MapCode(m Map, edits ...edit.Edit) string {
	if !m.Value.Exists() {
		return "{}"
	}
	return l.Code(m.Value.Inner(), edits...)
}

// Loop returns a for expression over a map. In rest, which follows the =>, the element is v.
func Loop(m Map, code, rest string) string {
	if _, isConditional := m.Value.Inner().Node.(*hclsyntax.ConditionalExpr); isConditional {
		code = "(" + code + ")"
	}
	return "{ for k, v in " + code + " : k => " + rest + " }"
}

// WithStringType gives code that may be an empty or a null map the type
// map(string), which it takes from a branch that is never chosen.
func WithStringType(code string) string { return "tomap(true ? " + code + ` : { k = "" })` }
