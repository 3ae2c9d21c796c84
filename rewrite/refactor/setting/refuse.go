package setting

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Refuse makes the finding manual where a setting is written that the other steps cannot carry over.
type Refuse struct {
	Path       Path
	Beside     Sibling
	IfComputed bool
	Message    string
}

// Apply grades the finding.
func (r Refuse) Apply(s Subject) {
	for _, m := range Written(s.Decl, r.Path) {
		carried := r.IfComputed && showsItsShape(m.Value)
		if r.Beside.isIn(m.In) && !carried {
			s.manual(m.NameRange, r.Message)
		}
	}
}

// showsItsShape reports whether a value is a literal, a text with a literal start, or a list or an object whose elements can be seen.
func showsItsShape(e syntax.Expr) bool {
	if !e.Exists() {
		return false
	}
	switch n := e.Inner().Node.(type) {
	case *hclsyntax.TupleConsExpr:
		return len(n.Exprs) > 0
	case *hclsyntax.ObjectConsExpr:
		return len(n.Items) > 0
	}
	_, isLiteral := e.Literal()
	return isLiteral || startOf(e) != ""
}

// Sibling limits a step to the bodies that also have a setting of this name. The empty one limits nothing.
type Sibling string

func (name Sibling) isIn(body syntax.Body) bool { return name == "" || body.Named(string(name)) != nil }
