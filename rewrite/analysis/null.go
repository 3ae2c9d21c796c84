package analysis

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// MayBeNull reports whether the code shows a way for a value to be null: a null that is written
// somewhere behind it, a default of null, or an optional attribute that has no default.
func (s *Set) MayBeNull(e syntax.Expr) bool { return s.nulls.Of(s.Flow.Value(e)) }

func (s *Set) nullRule(v flow.Value) bool {
	source := v.Source()
	switch function, _ := v.Call(); {
	case v.IsNull(), function == "one" && v.Path.IsEmpty():
		return true
	case source.Kind == flow.Variable:
		if source.Rest.IsEmpty() && source.Decl.Get("nullable").Is(false) {
			return false
		}
		fallback := flow.Value{Expr: source.Decl.Get("default"), Scope: source.Scope, Path: source.Rest}
		return isOptional(source.Decl.Get("type"), source.Rest) ||
			first(&s.nulls, slices.DeleteFunc(append(source.Parts(), fallback), func(part flow.Value) bool { return !part.Exists() }))
	}
	isTested := func(part flow.Value) bool { return v.Path.IsEmpty() && part.Expr == branchTestedForNull(v.Expr) }
	return (source.Kind == flow.Passed || source.Kind == flow.Output) && first(&s.nulls, slices.DeleteFunc(slices.Clone(source.Parts()), isTested))
}

// branchTestedForNull returns the second x of x == null ? y : x or of x != null ? x : y.
func branchTestedForNull(e syntax.Expr) (none syntax.Expr) {
	test, yes, no := e.Conditional()
	operation, isOperation := test.Inner().Node.(*hclsyntax.BinaryOpExpr)
	if !isOperation {
		return none
	}
	branch, operands := map[*hclsyntax.Operation]syntax.Expr{hclsyntax.OpEqual: no, hclsyntax.OpNotEqual: yes}[operation.Op], test.Inner().Children()
	if !branch.Exists() || !operands[1].IsNull() || operands[0].Text() != branch.Text() {
		return none
	}
	return branch
}

// isOptional reports whether a type has an optional attribute without a default, of the name that a path ends in.
func isOptional(declared syntax.Expr, path flow.Path) bool {
	keys := path.Keys()
	for e := range declared.All() {
		if len(keys) == 0 {
			break
		}
		if function, args := e.Field(keys[len(keys)-1].Name).Call(); function == "optional" && (len(args) == 1 || len(args) > 1 && args[1].IsNull()) {
			return true
		}
	}
	return false
}

// MayBeEmptyString reports whether the code shows a way for a value to be "": one that is written somewhere behind it, or a default.
func (s *Set) MayBeEmptyString(e syntax.Expr) bool { return s.empties.Of(s.Flow.Value(e)) }

func (s *Set) emptyRule(v flow.Value) bool {
	switch source := v.Source(); {
	case IsEmptyString(v.Expr):
		return true
	case source.Kind == flow.Variable:
		fallback := flow.Value{Expr: source.Decl.Get("default"), Scope: source.Scope, Path: source.Rest}
		return first(&s.empties, slices.DeleteFunc(append(source.Parts(), fallback), func(part flow.Value) bool { return !part.Exists() }))
	default:
		return (source.Kind == flow.Passed || source.Kind == flow.Output) && first(&s.empties, source.Parts())
	}
}

// IsEmptyString reports whether an expression is the literal "".
func IsEmptyString(e syntax.Expr) bool {
	text, isText := e.StringLiteral()
	return isText && text == ""
}
