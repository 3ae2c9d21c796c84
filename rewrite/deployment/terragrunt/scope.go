package terragrunt

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// maxDepth bounds files that read files, and locals that are made of locals.
const maxDepth = 6

// scope evaluates the expressions of one file, for one unit.
type scope struct {
	reader        *Reader
	path, unitDir string
	body          *hclsyntax.Body
	depth         int
	given         cty.Value // an object of further variables: the values of a stack, or those of a template

	includes          []include
	hasUnknownInclude bool
	locals            map[string]cty.Value
}

type include struct {
	name     string
	isMerged bool
	*scope
}

func (r *Reader) newScope(path, unitDir string, depth int, given cty.Value) *scope {
	s := &scope{reader: r, path: path, unitDir: unitDir, body: r.parse(path), depth: depth, given: given, locals: map[string]cty.Value{}}
	if s.body == nil || depth > 0 { // Terragrunt allows no include in an included file
		return s
	}
	for _, block := range s.blocks("include") {
		var parent *scope
		if setting := block.Body.Attributes["path"]; setting != nil {
			if path, known := s.text(setting.Expr); known {
				parent = r.newScope(s.resolve(path), unitDir, depth+1, given)
			}
		}
		if parent == nil || parent.body == nil {
			s.hasUnknownInclude = true
			continue
		}
		strategy := block.Body.Attributes["merge_strategy"]
		isMerged := strategy == nil || !s.evaluate(strategy.Expr).RawEquals(cty.StringVal("no_merge"))
		s.includes = append(s.includes, include{append(block.Labels, "")[0], isMerged, parent})
	}
	clear(s.locals) // those that an include's path needed knew nothing of the includes
	return s
}

func (s *scope) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.unitDir, path)
}

func (s *scope) text(e hcl.Expression) (_ string, known bool) {
	value, err := convert.Convert(s.evaluate(e), cty.String)
	if err != nil || !value.IsKnown() || value.IsNull() {
		return "", false
	}
	return value.AsString(), true
}

// literalParts returns the text of an expression, cut wherever a part of it is unknown.
func (s *scope) literalParts(e hcl.Expression, depth int) []string {
	if text, known := s.text(e); known {
		return []string{text}
	}
	switch n := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return s.literalParts(n.Wrapped, depth)
	case *hclsyntax.TemplateExpr:
		parts := []string{""}
		for _, part := range n.Parts {
			next := s.literalParts(part, depth)
			parts[len(parts)-1] += next[0]
			parts = append(parts, next[1:]...)
		}
		return parts
	case *hclsyntax.ScopeTraversalExpr:
		if definition := s.definitionOf(n.Traversal); definition != nil && depth > 0 {
			return s.literalParts(definition, depth-1)
		}
	}
	return []string{"", ""}
}

// evaluate gives the expression only the locals that it names, so that no other is computed.
func (s *scope) evaluate(e hcl.Expression) cty.Value {
	variables, locals := map[string]cty.Value{}, map[string]cty.Value{}
	for _, traversal := range e.Variables() {
		switch root := traversal.RootName(); root {
		case "local":
			locals[attributeOf(traversal)] = s.local(attributeOf(traversal))
		case "include":
			variables[root] = s.included()
		default:
			variables[root] = member(s.given, root)
		}
	}
	variables["local"] = cty.ObjectVal(locals)
	value, diagnostics := e.Value(&hcl.EvalContext{Variables: variables, Functions: s.functionsIn(e)})
	if diagnostics.HasErrors() {
		return cty.DynamicVal
	}
	return value
}

// definitionOf returns the expression of the local that a traversal names as a whole, or nil.
func (s *scope) definitionOf(traversal hcl.Traversal) hcl.Expression {
	if traversal.RootName() != "local" || len(traversal) != 2 {
		return nil
	}
	return s.setting("locals", attributeOf(traversal))
}

func attributeOf(traversal hcl.Traversal) string {
	if len(traversal) > 1 {
		if step, ok := traversal[1].(hcl.TraverseAttr); ok {
			return step.Name
		}
	}
	return ""
}

func (s *scope) local(name string) cty.Value {
	if _, known := s.locals[name]; !known {
		s.locals[name] = cty.DynamicVal // what a cycle finds
		if definition := s.setting("locals", name); definition != nil {
			s.locals[name] = s.evaluate(definition)
		}
	}
	return s.locals[name]
}

// exposed is the file as read_terragrunt_config and an include show it.
func (s *scope) exposed() cty.Value {
	locals := map[string]cty.Value{}
	for _, block := range s.blocks("locals") {
		for name := range block.Body.Attributes {
			locals[name] = s.local(name)
		}
	}
	source := cty.DynamicVal
	if setting := s.setting("terraform", "source"); setting != nil {
		source = s.evaluate(setting)
	}
	return cty.ObjectVal(map[string]cty.Value{
		"locals": cty.ObjectVal(locals), "inputs": cty.DynamicVal, "generate": s.generateBlocks(),
		"terraform": cty.ObjectVal(map[string]cty.Value{"source": source}),
	})
}

func (s *scope) included() cty.Value {
	if s.hasUnknownInclude {
		return cty.DynamicVal
	}
	byName := map[string]cty.Value{}
	for _, include := range s.includes {
		if include.name == "" {
			return include.exposed()
		}
		byName[include.name] = include.exposed()
	}
	return cty.ObjectVal(byName)
}
