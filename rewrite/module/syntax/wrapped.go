package syntax

import "github.com/hashicorp/hcl/v2/hclsyntax"

// IsWrapped reports whether an address in a static argument stands in quotes,
// parentheses or "${…}" that its syntax does not require.
func (e Expr) IsWrapped() bool {
	if quotes, ok := e.Node.(*hclsyntax.ParenthesesExpr); ok && e.File().IsJSON() {
		e = e.At(quotes.Expression)
	}
	return e != e.Inner()
}
