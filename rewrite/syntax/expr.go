package syntax

import (
	"iter"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Expr is an expression that knows where it stands. The zero Expr is an absent
// value, and every question about it has a negative answer.
type Expr struct {
	Node hclsyntax.Expression
	Arg  *Arg
}

// Exists reports whether there is an expression.
func (e Expr) Exists() bool { return e.Node != nil }

// Range returns the expression's place.
func (e Expr) Range() hcl.Range { return e.Node.Range() }

// File returns the file that holds the expression.
func (e Expr) File() *File { return e.Arg.Block.File }

// Text returns the expression as it is written.
func (e Expr) Text() string { return e.File().Text(e.Range()) }

// At returns another node of the same argument.
func (e Expr) At(node hclsyntax.Expression) Expr { return Expr{node, e.Arg} }

// wrapped returns what parentheses, the quotes of a reference or "${…}" enclose.
func wrapped(node hclsyntax.Expression) hclsyntax.Expression {
	switch n := node.(type) {
	case *hclsyntax.ParenthesesExpr:
		return n.Expression
	case *hclsyntax.TemplateWrapExpr:
		return n.Wrapped
	}
	return nil
}

// Inner strips what does not change the value: parentheses and "${…}".
func (e Expr) Inner() Expr {
	for inner := wrapped(e.Node); inner != nil; inner = wrapped(inner) {
		e.Node = inner
	}
	return e
}

// Outer is the reverse of Inner.
func (e Expr) Outer() Expr {
	for parent := e.Parent(); wrapped(parent.Node) != nil; parent = e.Parent() {
		e = parent
	}
	return e
}

// Parent returns the expression that holds e; none if e is a whole argument.
func (e Expr) Parent() Expr {
	a := e.Arg
	if e.Node == a.Value.Node {
		return Expr{}
	}
	return e.At(a.parents.Get(a.findParents)[e.Node])
}

func (a *Arg) findParents() map[hclsyntax.Expression]hclsyntax.Expression {
	parents := map[hclsyntax.Expression]hclsyntax.Expression{}
	for parent := range a.Value.All() {
		for _, child := range children(parent.Node) {
			parents[child] = parent.Node
		}
	}
	return parents
}

// Children returns the expressions directly inside e.
func (e Expr) Children() (found []Expr) {
	for _, child := range children(e.Node) {
		found = append(found, e.At(child))
	}
	return found
}

// All yields e and every expression inside it, in source order.
func (e Expr) All() iter.Seq[Expr] {
	return func(yield func(Expr) bool) {
		for stack := []hclsyntax.Expression{e.Node}; e.Exists() && len(stack) > 0; {
			node := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !yield(e.At(node)) {
				return
			}
			inside := children(node)
			for i := len(inside) - 1; i >= 0; i-- {
				stack = append(stack, inside[i])
			}
		}
	}
}

func children(node hclsyntax.Expression) []hclsyntax.Expression {
	type list = []hclsyntax.Expression
	switch n := node.(type) {
	case *hclsyntax.ParenthesesExpr, *hclsyntax.TemplateWrapExpr:
		return list{wrapped(n)}
	case *hclsyntax.TemplateExpr:
		return n.Parts
	case *hclsyntax.TemplateJoinExpr:
		return list{n.Tuple}
	case *hclsyntax.FunctionCallExpr:
		return n.Args
	case *hclsyntax.TupleConsExpr:
		return n.Exprs
	case *hclsyntax.RelativeTraversalExpr:
		return list{n.Source}
	case *hclsyntax.IndexExpr:
		return list{n.Collection, n.Key}
	case *hclsyntax.SplatExpr:
		return list{n.Source, n.Each}
	case *hclsyntax.UnaryOpExpr:
		return list{n.Val}
	case *hclsyntax.BinaryOpExpr:
		return list{n.LHS, n.RHS}
	case *hclsyntax.ConditionalExpr:
		return list{n.Condition, n.TrueResult, n.FalseResult}
	case *hclsyntax.ObjectConsExpr:
		inside := make(list, 0, 2*len(n.Items))
		for _, item := range n.Items {
			inside = append(inside, item.KeyExpr, item.ValueExpr)
		}
		return inside
	case *hclsyntax.ObjectConsKeyExpr:
		if hcl.ExprAsKeyword(n) == "" {
			return list{n.Wrapped}
		}
	case *hclsyntax.ForExpr:
		inside := list{n.CollExpr}
		for _, part := range (list{n.KeyExpr, n.ValExpr, n.CondExpr}) {
			if part != nil {
				inside = append(inside, part)
			}
		}
		return inside
	}
	return nil
}

// Keyword returns the bare word that e is, or "".
func (e Expr) Keyword() string {
	if n, ok := e.Inner().Node.(*hclsyntax.ScopeTraversalExpr); ok && len(n.Traversal) == 1 {
		return n.Traversal.RootName()
	}
	return ""
}

// Literal returns the value of a literal number, bool, null or string.
func (e Expr) Literal() (cty.Value, bool) {
	switch n := e.Inner().Node.(type) {
	case *hclsyntax.LiteralValueExpr:
		return n.Val, true
	case *hclsyntax.TemplateExpr:
		if n.IsStringLiteral() {
			return e.At(n.Parts[0]).Literal()
		}
	}
	return cty.NilVal, false
}

// StringLiteral returns the content of a string without interpolations.
func (e Expr) StringLiteral() (string, bool) {
	if value, ok := e.Literal(); ok && value.Type() == cty.String {
		return value.AsString(), true
	}
	return "", false
}

// PlainText is StringLiteral for any template without interpolations, such as a heredoc of several lines.
func (e Expr) PlainText() (text string, isPlain bool) {
	if _, isTemplate := e.Node.(*hclsyntax.TemplateExpr); !isTemplate {
		return e.StringLiteral()
	}
	for _, part := range e.Children() {
		piece, isText := part.StringLiteral()
		if !isText {
			return "", false
		}
		text += piece
	}
	return text, true
}

// IsNull reports whether e is the literal null.
func (e Expr) IsNull() bool {
	value, ok := e.Literal()
	return ok && value.IsNull()
}

// Is reports whether e is the given bool, which 0.11 code often quotes.
func (e Expr) Is(truth bool) bool {
	value, ok := e.Literal()
	text, _ := e.StringLiteral()
	return ok && (value.RawEquals(cty.BoolVal(truth)) || truth && text == "true" || !truth && text == "false")
}

// Call returns the name and arguments of a function call, or "". The name of a
// built-in function comes without the "core::" that may stand before it.
func (e Expr) Call() (name string, args []Expr) {
	if n, ok := e.Inner().Node.(*hclsyntax.FunctionCallExpr); ok {
		return strings.TrimPrefix(n.Name, "core::"), e.Inner().Children()
	}
	return "", nil
}

// IsExpanded reports whether e is a call whose last argument is followed by three dots.
func (e Expr) IsExpanded() bool {
	n, isCall := e.Inner().Node.(*hclsyntax.FunctionCallExpr)
	return isCall && n.ExpandFinal
}

// Conditional returns the parts of a conditional expression, or none.
func (e Expr) Conditional() (condition, yes, no Expr) {
	if n, ok := e.Inner().Node.(*hclsyntax.ConditionalExpr); ok {
		return e.At(n.Condition), e.At(n.TrueResult), e.At(n.FalseResult)
	}
	return condition, yes, no
}

// IsConditional reports whether an expression stands behind a condition, or in a for expression that has one.
func (e Expr) IsConditional() bool {
	for ; e.Exists(); e = e.Parent() {
		switch n := e.Node.(type) {
		case *hclsyntax.ConditionalExpr:
			return true
		case *hclsyntax.ForExpr:
			if n.CondExpr != nil {
				return true
			}
		}
	}
	return false
}

// IsInSplat reports whether an expression is some of the steps that a splat takes into each of its items.
func (e Expr) IsInSplat() bool {
	for len(e.Children()) > 0 {
		e = e.Children()[0]
	}
	_, isItem := e.Node.(*hclsyntax.AnonSymbolExpr)
	return isItem
}

// IsGuarded reports whether an error in the expression may go unreported: it is conditional, or in try or can.
func (e Expr) IsGuarded() bool {
	for outer := e; outer.Exists(); outer = outer.Parent() {
		if function, _ := outer.Call(); function == "try" || function == "can" {
			return true
		}
	}
	return e.IsConditional()
}

// List returns the elements of a literal list.
func (e Expr) List() ([]Expr, bool) {
	if _, ok := e.Node.(*hclsyntax.TupleConsExpr); ok {
		return e.Children(), true
	}
	return nil, false
}

// IsWrapped reports whether an address in a static argument stands in quotes,
// parentheses or "${…}" that its syntax does not require.
func (e Expr) IsWrapped() bool {
	if quotes, ok := e.Node.(*hclsyntax.ParenthesesExpr); ok && e.File().IsJSON() {
		e = e.At(quotes.Expression)
	}
	return e != e.Inner()
}
