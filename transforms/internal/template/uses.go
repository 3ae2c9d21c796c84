package template

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Role is what a template does with a variable's value.
type Role int

// The roles. Each but the first gives the same result for some types as for their strings.
const (
	AsValue     Role = iota // anything else, which may tell any type from a string
	AsText                  // converted, so that numbers and bools will do
	AsCondition             // a bool will do; the number 1 will not, though "1" does
	AsNumber                // an operand of arithmetic, or of < and >
)

// Use is a reference to a variable.
type Use struct {
	Name  string
	Role  Role
	Range hcl.Range // of the name
	// Optional is set inside a conditional or a loop, where the provider does
	// not mind if the variable is missing. The function does.
	Optional bool
}

func uses(root hclsyntax.Expression) (found []Use) {
	roles := map[hcl.Range]Role{}
	var optional []hcl.Range
	give := func(role Role, nodes ...hclsyntax.Expression) {
		for _, node := range nodes {
			roles[node.Range()] = role
		}
	}
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics { // no visit returns any
		switch n := node.(type) {
		case *hclsyntax.TemplateExpr:
			give(AsText, n.Parts...)
		case *hclsyntax.ConditionalExpr:
			give(AsCondition, n.Condition)
			if isConstantString(n.TrueResult) || isConstantString(n.FalseResult) {
				give(AsText, n.TrueResult, n.FalseResult)
			}
			optional = append(optional, n.TrueResult.Range(), n.FalseResult.Range())
		case *hclsyntax.ForExpr:
			optional = append(optional, n.Range())
		case *hclsyntax.UnaryOpExpr:
			give(operandRole(n.Op), n.Val)
		case *hclsyntax.BinaryOpExpr:
			give(operandRole(n.Op), n.LHS, n.RHS)
		case *hclsyntax.FunctionCallExpr:
			if slices.Contains(convertArguments, n.Name) {
				give(AsText, n.Args...)
			}
		}
		return nil
	})
	for _, traversal := range root.Variables() {
		at := traversal[0].SourceRange()
		isOptional := slices.ContainsFunc(optional, func(r hcl.Range) bool { return r.ContainsOffset(at.Start.Byte) })
		found = append(found, Use{traversal.RootName(), roles[at], at, isOptional})
	}
	slices.SortStableFunc(found, func(a, b Use) int { return a.Range.Start.Byte - b.Range.Start.Byte })
	return found
}

// isConstantString is for a branch that cannot fail, and so lends its type to the other.
func isConstantString(node hclsyntax.Expression) bool {
	text, ok := node.(*hclsyntax.TemplateExpr)
	return ok && text.IsStringLiteral()
}

func operandRole(op *hclsyntax.Operation) Role {
	switch op {
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		return AsValue
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr, hclsyntax.OpLogicalNot:
		return AsCondition
	}
	return AsNumber
}

// Roles returns what the template does with a variable; nothing if it is unused.
func (t *Template) Roles(name string) (roles []Role) {
	for _, use := range t.Uses {
		if use.Name == name && !slices.Contains(roles, use.Role) {
			roles = append(roles, use.Role)
		}
	}
	return roles
}
