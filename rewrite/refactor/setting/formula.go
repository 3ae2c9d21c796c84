package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// The names that a formula may use for the user's code.
const (
	Old = "old"
	New = "new"
)

// Formula is an expression that is written into the user's code, with some of that code in the place of Old or New.
type Formula struct{ syntax.Expr }

// operand is a piece of native code.
type operand struct {
	code                 string
	isLiteral, mayBeNull bool
}

// binder returns what stands for the first steps of a name in a formula, and how many steps that takes.
type binder func(steps []syntax.Step) (_ operand, taken int)

// Uses returns the places where the formula names the user's code.
func (fm Formula) Uses() (uses []syntax.Expr) {
	for e := range fm.All() {
		if n, isName := e.Node.(*hclsyntax.ScopeTraversalExpr); isName && slices.Contains([]string{Old, New}, n.Traversal.RootName()) {
			if _, isBound := e.Binding(); !isBound {
				uses = append(uses, e)
			}
		}
	}
	return uses
}

// requireNoCapture makes the finding manual if a loop of a formula would hide a name in some code that goes into it.
func (s Subject) requireNoCapture(fm Formula, m syntax.Member) {
	for e := range fm.All() {
		loop, isLoop := e.Node.(*hclsyntax.ForExpr)
		if !isLoop || len(Formula{e}.Uses()) == len(Formula{e.At(loop.CollExpr)}.Uses()) {
			continue
		}
		for _, name := range []string{loop.KeyVar, loop.ValVar} {
			if m.Block != nil && name != "" && !isFree(name, m.Block) || m.Block == nil && hasName(m.Value, name) {
				s.manual(m.NameRange, "the rule's loop would hide the name "+name+" here; give its variable another name")
			}
		}
	}
}

func hasName(code syntax.Expr, name string) bool {
	for e := range code.All() {
		if n, isName := e.Node.(*hclsyntax.ScopeTraversalExpr); isName && n.Traversal.RootName() == name {
			return true
		}
	}
	return false
}

// fill returns the formula's code. Null stays null, unless the formula itself says what becomes of it.
func (fm Formula) fill(bind binder) string {
	var guards []string
	for _, use := range fm.Uses() {
		_, steps := use.Path()
		switch value, taken := bind(steps); {
		case slices.ContainsFunc(fm.Uses(), isNullTest), use == fm.Inner() && taken == len(steps):
		case value.code == "null":
			return "null"
		case value.mayBeNull:
			guards = append(guards, bracketed(value.code, comparison+1)+" == null")
		}
	}
	code := filled(fm.Expr, bind).code
	if guards == nil {
		return code
	}
	return strings.Join(slices.Compact(guards), " || ") + " ? null : " + bracketed(code, conditional+1)
}

func isNullTest(e syntax.Expr) bool {
	_, isOperation := e.Parent().Node.(*hclsyntax.BinaryOpExpr)
	return isOperation && slices.ContainsFunc(e.Parent().Children(), syntax.Expr.IsNull)
}

// filled works out what it can, and otherwise puts the filled parts of an expression into its text.
func filled(e syntax.Expr, bind binder) operand {
	uses := Formula{e}.Uses()
	if uses == nil {
		return operand{code: strings.ReplaceAll(edit.CopyExpr(e), "\r\n", "\n"), isLiteral: true}
	}
	switch n := e.Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		steps := syntax.Steps(n.Traversal)
		value, taken := bind(steps)
		if taken < len(steps) {
			value.code = workedOut(bracketed(value.code, primary)+e.File().Text(hcl.RangeBetween(steps[taken].Range, e.Range())), value.isLiteral)
		}
		return value
	case *hclsyntax.ParenthesesExpr:
		return filled(e.Inner(), bind)
	case *hclsyntax.ConditionalExpr:
		switch strings.Trim(filled(e.At(n.Condition), bind).code, `"`) {
		case "true":
			return filled(e.At(n.TrueResult), bind)
		case "false":
			return filled(e.At(n.FalseResult), bind)
		}
	case *hclsyntax.BinaryOpExpr:
		if isNullTest(uses[0]) && uses[0].Parent() == e {
			if value := filled(uses[0], bind); !value.mayBeNull && !value.isLiteral {
				return operand{code: edit.LiteralCode(cty.BoolVal(n.Op == hclsyntax.OpNotEqual)), isLiteral: true}
			}
		}
	case *hclsyntax.FunctionCallExpr:
		if value, isKnown := shortened(e, bind); isKnown {
			return value
		}
	case *hclsyntax.UnaryOpExpr:
		if inner := filled(e.At(n.Val), bind); n.Op == hclsyntax.OpLogicalNot && !inner.isLiteral {
			return operand{code: negated(inner.code)}
		}
	}
	var edits []edit.Edit
	isLiteral := true
	for _, child := range e.Children() {
		if (Formula{child}).Uses() != nil {
			part := filled(child, bind)
			edits, isLiteral = append(edits, edit.Replace(child.Range(), bracketed(part.code, neededIn(e, child)))), isLiteral && part.isLiteral
		}
	}
	return operand{code: workedOut(edit.CopyExpr(e, edits...), isLiteral), isLiteral: isLiteral}
}

// shortened works out a call whose result the written part of its first argument decides.
func shortened(call syntax.Expr, bind binder) (_ operand, isKnown bool) {
	function, args := call.Call()
	if len(args) == 0 || !slices.Contains([]string{"one", "startswith", "trimprefix"}, function) {
		return operand{}, false
	}
	first := filled(args[0], bind)
	e := parsed(first.code)
	if elements, _ := e.List(); function == "one" && len(elements) == 1 {
		_, isLiteral := elements[0].Literal()
		return operand{code: edit.Code(elements[0]), isLiteral: isLiteral}, true
	}
	prefix, _ := args[len(args)-1].StringLiteral()
	start := startOf(e)
	has := strings.HasPrefix(start, prefix)
	switch {
	case function == "one", prefix == "", start == "", !has && !first.isLiteral && strings.HasPrefix(prefix, start):
		return operand{}, false
	case function == "startswith":
		return operand{code: edit.LiteralCode(cty.BoolVal(has)), isLiteral: true}, true
	case !has:
		return first, true
	}
	rest, isSpelledSo := strings.CutPrefix(first.code, `"`+prefix)
	if first.code = `"` + rest; isSpelledSo && parsed(first.code).IsWrapped() {
		first.code = edit.Code(parsed(first.code).Inner())
	}
	return first, isSpelledSo
}

// startOf returns the literal text that a string starts with.
func startOf(e syntax.Expr) string {
	if template, isTemplate := e.Inner().Node.(*hclsyntax.TemplateExpr); isTemplate && len(template.Parts) > 0 {
		e = e.At(template.Parts[0])
	}
	text, _ := e.StringLiteral()
	return text
}

// pure holds the functions that are worked out over literals.
var pure = map[string]function.Function{
	"lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc, "title": stdlib.TitleFunc, "contains": stdlib.ContainsFunc,
	"trimprefix": stdlib.TrimPrefixFunc, "trimsuffix": stdlib.TrimSuffixFunc,
	"tostring": stdlib.MakeToFunc(cty.String), "tonumber": stdlib.MakeToFunc(cty.Number), "tobool": stdlib.MakeToFunc(cty.Bool),
}

// workedOut returns the literal that some code gives, or else the code.
func workedOut(code string, isLiteral bool) string {
	if e := parsed(code); isLiteral && e.Exists() {
		if value, mistakes := e.Node.Value(&hcl.EvalContext{Functions: pure}); !mistakes.HasErrors() && value.IsKnown() && value.Type().IsPrimitiveType() {
			return edit.LiteralCode(value)
		}
	}
	return code
}

// operandOf copies an expression of the user's.
func (s Subject) operandOf(e syntax.Expr) operand {
	if value, isLiteral := e.Literal(); isLiteral && (e.File().IsJSON() || value.IsNull()) {
		return operand{code: edit.LiteralCode(value), isLiteral: true}
	} else if isLiteral {
		return operand{code: edit.Code(e), isLiteral: true}
	}
	return operand{code: edit.Code(e), mayBeNull: s.Pass.MayBeNull(e)}
}
