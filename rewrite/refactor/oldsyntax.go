package refactor

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// OldSyntaxMender is the name of the transform that mends all rejected code, which a raised floor may need.
const OldSyntaxMender = "old-syntax"

// rejectedAround returns the rejected code of the modules that are loaded with the
// module of a pass, apart from those that this run mends whole.
func rejectedAround(p *rewrite.Pass) (left []analysis.Rejected) {
	isMended := map[string]bool{}
	for _, rejected := range p.OldSyntax.RejectedAround() {
		if _, known := isMended[rejected.Dir]; !known {
			isMended[rejected.Dir] = p.Runs(OldSyntaxMender) && analysis.RejectedIn(p.ModuleAfter(OldSyntaxMender, rejected.Dir)) == nil
		}
		if !isMended[rejected.Dir] {
			left = append(left, rejected)
		}
	}
	// What no fix mends comes first, since that is what the user must see.
	if at := slices.IndexFunc(left, func(r analysis.Rejected) bool { return MendRejected(r) == nil }); at > 0 {
		left[0], left[at] = left[at], left[0]
	}
	return left
}

// meanings holds what each quoted type stood for. terraform fmt writes list(string), which is narrower.
var meanings = map[string]string{"string": "string", "list": "list(any)", "map": "map(any)"}

// MendRejected returns the edit that gives rejected code its meaning back, or nil if none is known.
func MendRejected(r analysis.Rejected) edit.Edit {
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
	expands := call.Node.(*hclsyntax.FunctionCallExpr).ExpandFinal
	switch {
	case expands && name == "list" && len(args) == 1:
		return edit.CallWithoutExpansion(call, "tolist")
	case expands:
		return nil
	case name == "list":
		return edit.CallToList(call, "tolist")
	case len(args)%2 == 0:
		return edit.CallToObject(call, "tomap")
	}
	return nil
}
