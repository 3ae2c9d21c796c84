package terragrunt

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Unknown stands for text that takes a run to know.
const Unknown = "\x00"

// GeneratedFile is a file that Terragrunt writes beside a unit's code. Unknown may stand in its Name and Text.
type GeneratedFile struct {
	Name, Text string
	Yields     bool   // to a file of that name which is already there
	Path       string // of the settings that ask for it
	Line       int
}

var requiredVersion = regexp.MustCompile(`(?m)^[^#/\n]*\brequired_version"?\s*[=:]\s*"([^"]*)"`)

// RequiredVersion returns the constraint in the file, or "".
func (f GeneratedFile) RequiredVersion() string {
	if match := requiredVersion.FindStringSubmatch(f.Text); match != nil {
		return match[1]
	}
	return ""
}

// takeGenerated adds what a file generates, in the place of what has the same label.
func (c *Config) takeGenerated(s *scope) {
	take := func(label string, settings cty.Value, line int) {
		delete(c.Generated, label)
		if !member(settings, "disable").RawEquals(cty.True) {
			c.Generated[label] = GeneratedFile{
				Name: textOf(member(settings, "path")), Text: textOf(member(settings, "contents")),
				Yields: textOf(member(settings, "if_exists")) == "skip", Path: s.path, Line: line,
			}
		}
	}
	for _, block := range s.blocks("generate") {
		line := block.TypeRange.Start.Line
		if contents := block.Body.Attributes["contents"]; contents != nil {
			line = contents.SrcRange.Start.Line
		}
		take(strings.Join(block.Labels, " "), s.settingsOf(block), line)
	}
	if attribute := s.body.Attributes["generate"]; attribute != nil {
		all := s.partly(attribute.Expr, maxDepth)
		if !isMapping(all) {
			all = cty.ObjectVal(map[string]cty.Value{Unknown: cty.DynamicVal})
		}
		for label, settings := range all.AsValueMap() {
			take(label, settings, attribute.SrcRange.Start.Line)
		}
	}
	if backend := s.setting("remote_state", "generate"); backend != nil {
		if name := member(s.evaluate(backend), "path"); textOf(name) != Unknown {
			take("remote_state", cty.ObjectVal(map[string]cty.Value{
				"path": name, "contents": cty.StringVal(""), "if_exists": member(s.evaluate(backend), "if_exists"),
			}), backend.Range().Start.Line)
		}
	}
}

// generateBlocks is the value by which another file reads them.
func (s *scope) generateBlocks() cty.Value {
	if attribute := s.body.Attributes["generate"]; attribute != nil {
		return s.partly(attribute.Expr, maxDepth)
	}
	byLabel := map[string]cty.Value{}
	for _, block := range s.blocks("generate") {
		byLabel[strings.Join(block.Labels, " ")] = s.settingsOf(block)
	}
	return cty.ObjectVal(byLabel)
}

func (s *scope) settingsOf(block *hclsyntax.Block) cty.Value {
	settings := map[string]cty.Value{}
	for name, attribute := range block.Body.Attributes {
		settings[name] = s.partly(attribute.Expr, maxDepth)
	}
	return cty.ObjectVal(settings)
}

func isMapping(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull() && (v.Type().IsObjectType() || v.Type().IsMapType())
}

// member returns an unknown value for what is absent.
func member(object cty.Value, name string) cty.Value {
	if isMapping(object) {
		if found, has := object.AsValueMap()[name]; has {
			return found
		}
	}
	return cty.DynamicVal
}

func textOf(v cty.Value) string {
	if v.IsKnown() && !v.IsNull() && v.Type() == cty.String {
		return v.AsString()
	}
	return Unknown
}

// partly is evaluate that keeps what is known of a text. It takes every line that a directive may write, once.
func (s *scope) partly(e hcl.Expression, depth int) cty.Value {
	value := s.evaluate(e)
	if value.IsWhollyKnown() || depth == 0 {
		return value
	}
	lines := func(branches ...hcl.Expression) cty.Value {
		var text string
		for _, branch := range branches {
			text += textOf(s.partly(branch, depth))
		}
		if !strings.Contains(text, "\n") {
			return value
		}
		return cty.StringVal(text)
	}
	switch n := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return s.partly(n.Wrapped, depth)
	case *hclsyntax.TemplateExpr:
		var text strings.Builder
		for _, part := range n.Parts {
			if known, isKnown := s.text(part); isKnown {
				text.WriteString(known)
			} else {
				text.WriteString(textOf(s.partly(part, depth)))
			}
		}
		return cty.StringVal(text.String())
	case *hclsyntax.TemplateJoinExpr:
		if loop, isLoop := n.Tuple.(*hclsyntax.ForExpr); isLoop {
			return lines(loop.ValExpr)
		}
	case *hclsyntax.ConditionalExpr:
		return lines(n.TrueResult, n.FalseResult)
	case *hclsyntax.ObjectConsExpr:
		members := map[string]cty.Value{}
		for _, item := range n.Items {
			members[textOf(s.evaluate(item.KeyExpr))] = s.partly(item.ValueExpr, depth)
		}
		return cty.ObjectVal(members)
	case *hclsyntax.ScopeTraversalExpr:
		if definition := s.definitionOf(n.Traversal); definition != nil {
			return s.partly(definition, depth-1)
		}
	case *hclsyntax.FunctionCallExpr:
		if n.Name == "templatefile" && len(n.Args) == 2 {
			return s.rendered(n.Args[0], n.Args[1], depth-1)
		}
	}
	return value
}

// largestTemplate keeps the parser's recursion far from the limit of its stack.
const largestTemplate = 32 << 10

func (s *scope) rendered(path, variables hcl.Expression, depth int) cty.Value {
	name, _ := s.text(path)
	src, err := s.readAsset(name)
	if err != nil || len(src) > largestTemplate {
		return cty.DynamicVal
	}
	template, diagnostics := hclsyntax.ParseTemplate([]byte(src), name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return cty.DynamicVal
	}
	inner := *s
	inner.given = s.evaluate(variables)
	return inner.partly(template, depth)
}

// readAsset takes a relative path from the file that names it, as Terragrunt does.
func (s *scope) readAsset(path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(s.path), path)
	}
	return s.reader.ReadAsset(path)
}
