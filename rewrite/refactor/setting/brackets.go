package setting

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// precedence says how tightly an expression holds together.
type precedence int

const (
	conditional precedence = iota
	or
	and
	equality
	comparison
	sum
	product
	unary
	primary
)

var precedences = map[*hclsyntax.Operation]precedence{
	hclsyntax.OpLogicalOr: or, hclsyntax.OpLogicalAnd: and, hclsyntax.OpEqual: equality, hclsyntax.OpNotEqual: equality,
	hclsyntax.OpGreaterThan: comparison, hclsyntax.OpGreaterThanOrEqual: comparison, hclsyntax.OpLessThan: comparison, hclsyntax.OpLessThanOrEqual: comparison,
	hclsyntax.OpAdd: sum, hclsyntax.OpSubtract: sum, hclsyntax.OpMultiply: product, hclsyntax.OpDivide: product, hclsyntax.OpModulo: product,
}

// parsed returns no expression for code that is none.
func parsed(code string) syntax.Expr {
	e, _ := syntax.Snippet(code, &syntax.Block{})
	return e
}

func precedenceOf(e syntax.Expr) precedence {
	switch n := e.Node.(type) {
	case nil, *hclsyntax.ConditionalExpr:
		return conditional
	case *hclsyntax.BinaryOpExpr:
		return precedences[n.Op]
	case *hclsyntax.UnaryOpExpr, *hclsyntax.SplatExpr: // a step after a splat would go into each item
		return unary
	}
	return primary
}

// bracketed puts code in parentheses if it holds together less tightly than its place needs, or ends in a heredoc.
func bracketed(code string, needed precedence) string {
	if precedenceOf(parsed(code)) < needed || needed > conditional && strings.HasSuffix(code, "\n") {
		return "(" + code + ")"
	}
	return code
}

// neededIn returns the precedence that the place of an expression needs.
func neededIn(parent, child syntax.Expr) precedence {
	switch n := parent.Node.(type) {
	case *hclsyntax.ConditionalExpr:
		return conditional + 1
	case *hclsyntax.BinaryOpExpr:
		if n.LHS == child.Node {
			return precedences[n.Op]
		}
		return precedences[n.Op] + 1
	case *hclsyntax.UnaryOpExpr:
		return unary
	case *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr, *hclsyntax.SplatExpr:
		if parent.Children()[0] == child {
			return primary
		}
	}
	return conditional
}

func negated(code string) string {
	switch e := parsed(code); n := e.Node.(type) {
	case *hclsyntax.UnaryOpExpr:
		if n.Op == hclsyntax.OpLogicalNot {
			return e.At(n.Val).Text()
		}
	case *hclsyntax.BinaryOpExpr:
		if opposite := map[*hclsyntax.Operation]string{hclsyntax.OpEqual: " != ", hclsyntax.OpNotEqual: " == "}[n.Op]; opposite != "" {
			return e.At(n.LHS).Text() + opposite + e.At(n.RHS).Text()
		}
	}
	return "!" + bracketed(code, unary)
}
