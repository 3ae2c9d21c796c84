// Package oldsyntax rewrites code that only old engines load.
package oldsyntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// meanings holds what each quoted type stood for. terraform fmt writes list(string), which is narrower.
var meanings = map[string]string{"string": "string", "list": "list(any)", "map": "map(any)"}

// Mend returns the edit that gives rejected code its meaning back, or nil if none is known.
func Mend(r analysis.Rejected) edit.Edit {
	switch r.Kind {
	case analysis.QuotedType:
		if meaning := meanings[strings.Trim(r.Expr.Text(), `"`)]; meaning != "" {
			return edit.Replace(r.Expr.Range(), meaning)
		}
	case analysis.CollectionCall:
		return mendCall(r.Expr)
	case analysis.FlatmapEntry:
		return edit.RemoveElement(r.Expr)
	}
	return nil
}

func mendCall(call syntax.Expr) edit.Edit {
	name, args := call.Call()
	switch {
	case call.Node.(*hclsyntax.FunctionCallExpr).ExpandFinal:
		return nil
	case name == "list":
		return edit.CallToList(call, "tolist")
	case len(args)%2 == 0:
		return edit.CallToObject(call, "tomap")
	}
	return nil
}
