package tolocal

import (
	"regexp"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// mapArguments could be written as blocks in Terraform 0.11.
var mapArguments = []string{"vars", "inputs"}

// Map is an argument that the provider converts to a map of strings.
type Map struct {
	Value syntax.Expr // none if it is absent, null or a block
	// Entries are its keys and values, if IsLiteral.
	Entries   []Entry
	IsLiteral bool // it is an object with plain keys, a block, or not set
	block     *syntax.Block
}

// Entry is a key and a value of a Map.
type Entry struct {
	Name  string
	Value syntax.Expr
}

// IsSet reports whether the argument is there and is not the literal null.
func (m Map) IsSet() bool { return m.Value.Exists() || m.block != nil }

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
func (l *Layer) Map(name string) (m Map) {
	for _, b := range l.merged.All {
		if nested := b.Nested(name); len(nested) > 0 {
			m = Map{block: nested[0]}
		} else if value := b.Get(name); value.IsNull() {
			m = Map{}
		} else if value.Exists() {
			m = Map{Value: value}
		}
	}
	if m.block != nil {
		for _, arg := range m.block.Args {
			m.Entries = append(m.Entries, Entry{arg.Name, arg.Value})
		}
	}
	items, isObject := m.Value.Object()
	m.IsLiteral = isObject || !m.Value.Exists()
	for _, item := range items {
		if item.Name == "" {
			return Map{Value: m.Value}
		}
		m.Entries = append(m.Entries, Entry{item.Name, item.Value})
	}
	return m
}

// MapCode returns a map as it is written, with some edits.
func (l *Layer) MapCode(m Map, edits ...edit.Edit) string {
	switch {
	case m.block != nil:
		return edit.Copy(m.block.File, m.block.Body, append(edits, l.renames...)...)
	case m.Value.Exists():
		return l.Code(m.Value.Inner(), edits...)
	}
	return "{}"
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

// spellsItsString matches the literals whose text is what they convert to.
var spellsItsString = regexp.MustCompile(`^(true|false|0|[1-9][0-9]{0,17})$`)

// ToString returns the edit that makes a value a string; none if it is one.
func (l *Layer) ToString(value syntax.Expr) edit.Edit {
	switch {
	case l.Pass.Types.Of(value).Kind == analysis.String:
		return nil
	case spellsItsString.MatchString(value.Text()):
		return edit.Replace(value.Range(), `"`+value.Text()+`"`)
	}
	return edit.Call("tostring", value)
}
