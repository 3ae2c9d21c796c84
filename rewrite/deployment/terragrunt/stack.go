package terragrunt

import (
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// The files of a unit and of a stack.
const (
	UnitFile  = "terragrunt.hcl"
	StackFile = "terragrunt.stack.hcl"
)

// Stack is what a stack file generates, at any depth.
type Stack struct {
	Units []StackUnit
	Inner []string // the directories of the stacks within it: their templates, and their copies
}

// StackUnit is a unit that `terragrunt stack generate` copies from a template. An inner
// stack that cannot be read counts as one unit.
type StackUnit struct {
	Dir      string // of the copy
	Template string // "" unless it is a local directory

	values cty.Value
}

// ReadStack returns what the stack file at path generates.
func (r *Reader) ReadStack(path string) (stack Stack) {
	r.addStack(&stack, path, StackUnit{Dir: filepath.Dir(path), values: cty.DynamicVal}, maxDepth)
	return stack
}

func (r *Reader) addStack(stack *Stack, path string, at StackUnit, depth int) {
	s := r.scopeIn(path, at)
	if s.body == nil || depth == 0 {
		stack.Units = append(stack.Units, StackUnit{Dir: at.Dir, values: cty.DynamicVal})
		return
	}
	for _, block := range s.blocks("unit") {
		stack.Units = append(stack.Units, s.copyOf(block, UnitFile))
	}
	for _, block := range s.blocks("stack") {
		inner := s.copyOf(block, StackFile)
		stack.Inner = append(stack.Inner, inner.Dir, inner.Template)
		r.addStack(stack, inner.file(StackFile), inner, depth-1)
	}
}

// file prefers the template, since the copy may be missing or out of date.
func (u StackUnit) file(name string) string {
	if u.Template != "" {
		return filepath.Join(u.Template, name)
	}
	return filepath.Join(u.Dir, name)
}

func (s *scope) copyOf(block *hclsyntax.Block, file string) StackUnit {
	setting := func(name string) cty.Value {
		if attribute := block.Body.Attributes[name]; attribute != nil {
			return s.evaluate(attribute.Expr)
		}
		return cty.DynamicVal
	}
	parent, path := ".terragrunt-stack", textOf(setting("path"))
	if setting("no_dot_terragrunt_stack").RawEquals(cty.True) {
		parent = ""
	}
	if path == Unknown {
		path = strings.Join(block.Labels, " ")
	}
	copied := StackUnit{Dir: filepath.Join(s.unitDir, parent, path), values: setting("values")}
	source, _, _ := strings.Cut(textOf(setting("source")), "?")
	if template := s.resolve(source); s.reader.Exists(filepath.Join(template, file)) {
		copied.Template = template
	}
	return copied
}

// scopeIn evaluates a file as it would be in the place of a copy.
func (r *Reader) scopeIn(path string, at StackUnit) *scope {
	return r.newScope(path, at.Dir, 0, cty.ObjectVal(map[string]cty.Value{"values": at.values}))
}

// ReadCopy returns the configuration of a unit of a stack.
func (r *Reader) ReadCopy(unit StackUnit) Config {
	return read(r.scopeIn(unit.file(UnitFile), unit))
}
