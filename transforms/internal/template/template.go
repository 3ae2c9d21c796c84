// Package template reads a template as both the template provider and the
// templatefile function would, and tells where they part. The provider has the
// HCL and the functions of 2019, and passes every variable as a string.
package template

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Template is what a template's text shows.
type Template struct {
	// Faults are what the function renders differently or rejects.
	Faults []Problem
	// Doubts are what it may render differently.
	Doubts []Problem
	// Uses holds each reference to a variable, in source order.
	Uses      []Use
	Sequences []Sequence
	// HasLoop is set if the template binds names of its own.
	HasLoop bool
	// KeepsType is set if the template is one interpolation, whose value the
	// function returns as it is, and that value may not be a string.
	KeepsType bool
	// ReadsFiles is set if the template calls a function such as file.
	ReadsFiles bool
	// TooLarge is set if the text was not parsed, so that the rest says nothing.
	TooLarge bool
}

// Problem is a place in a template. Its message completes "line 3 of x.tpl …".
type Problem struct {
	Line    int
	Message string
}

// maxTokens bounds the parser's depth, and its time, which is quadratic.
const maxTokens = 30_000

// Read reads a template's text.
func Read(text string) *Template {
	t := &Template{Faults: escapeFaults(text)}
	if t.Faults != nil {
		return t // the two do not even agree on what is code
	}
	tokens, _ := hclsyntax.LexTemplate([]byte(text), "", hcl.InitialPos) // the parse reports the same
	if len(tokens) > maxTokens {
		return &Template{TooLarge: true}
	}
	root, diags := hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.fault(*diags[0].Subject, "is not a valid template (%s)", diags[0].Summary)
		return t
	}
	t.checkStrings(tokens)
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics { // no visit returns any
		switch n := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			t.checkCall(n)
		case *hclsyntax.ForExpr:
			t.HasLoop = true
		case *hclsyntax.ObjectConsKeyExpr:
			if parens, ok := n.Wrapped.(*hclsyntax.ParenthesesExpr); ok && hcl.ExprAsKeyword(parens.Expression) != "" {
				t.fault(n.Range(), "has a key in parentheses, which the provider takes as a name and the function as a variable")
			}
		}
		return nil
	})
	t.Uses, t.Sequences = uses(root), sequences(text, tokens)
	t.KeepsType = keepsType(root)
	slices.SortStableFunc(t.Faults, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return t
}

func (t *Template) fault(at hcl.Range, format string, args ...any) {
	t.Faults = append(t.Faults, Problem{at.Start.Line, fmt.Sprintf(format, args...)})
}

func (t *Template) doubt(at hcl.Range, format string, args ...any) {
	t.Doubts = append(t.Doubts, Problem{at.Start.Line, fmt.Sprintf(format, args...)})
}

// keepsType takes a lone variable as a string, since its Use asks for one.
func keepsType(root hclsyntax.Expression) bool {
	wrap, ok := root.(*hclsyntax.TemplateWrapExpr)
	if !ok {
		return false
	}
	if variable, ok := wrap.Wrapped.(*hclsyntax.ScopeTraversalExpr); ok {
		return len(variable.Traversal) > 1
	}
	return !isString(wrap.Wrapped)
}

func isString(node hclsyntax.Expression) bool {
	switch n := node.(type) {
	case *hclsyntax.TemplateExpr:
		return true
	case *hclsyntax.FunctionCallExpr:
		return slices.Contains(returnString, n.Name)
	}
	return false
}
