// Package oldsyntax takes the quotes off keywords and references, of which current engines warn.
package oldsyntax

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// mayBeQuoted holds a needle for each argument whose keywords or references the engines also take in quotes.
var mayBeQuoted = []syntax.Needle{
	{Word: "depends_on", Form: syntax.Quoted}, {Word: "ignore_changes", Form: syntax.Quoted},
	{Word: "provider", Form: syntax.Quoted}, {Word: "providers", Form: syntax.Quoted},
	{Word: "when", Form: syntax.Quoted}, {Word: "on_failure", Form: syntax.Quoted},
}

// Quoted returns a finding for each argument with a keyword or a reference in quotes.
func Quoted(p *rewrite.Pass) (found []rewrite.Finding) {
	for _, b := range p.Module.BlocksWithAny(mayBeQuoted...) {
		if b.File.IsJSON() || !slices.Contains([]string{"resource", "data", "module", "output"}, b.Kind) {
			continue
		}
		for _, arg := range staticArguments(b) {
			if _, isList := arg.Value.List(); isList && arg.Name == "ignore_changes" && module.IgnoresAll(arg) {
				found = append(found, wildcard(arg))
				continue
			}
			var edits []edit.Edit
			for _, e := range partsOf(arg.Value) {
				isRejected := slices.ContainsFunc(p.OldSyntax.Rejected(), func(r analysis.Rejected) bool { return r.Expr == e })
				if code := insideQuotes(e); code != "" && !isRejected {
					edits = append(edits, edit.Replace(e.Range(), code))
				}
			}
			if edits != nil {
				found = append(found, rewrite.Safe(arg.Range, "current engines warn of quotes in "+arg.Name, edits...).Titled("removes the quotes"))
			}
		}
	}
	return found
}

// wildcard writes ["*"] as the keyword that it stood for.
func wildcard(arg *syntax.Arg) rewrite.Finding {
	const rejects = "current engines reject a wildcard in the list of ignore_changes"
	if arg.Block.File.CommentsIn(arg.Value.Range()) != nil {
		return rewrite.Manual(arg.Range, rejects+"; move the comments out of the list, and run again")
	}
	return rewrite.Safe(arg.Range, rejects, edit.Replace(arg.Value.Range(), "all")).Titled("writes all")
}

// staticArguments returns the arguments of a top-level block that hold keywords or references.
func staticArguments(b *syntax.Block) (args []*syntax.Arg) {
	args = []*syntax.Arg{b.Arg("depends_on")}
	if b.Kind == "module" {
		args = append(args, b.Arg("providers"))
	} else {
		args = append(args, b.Arg("provider"))
	}
	for _, lifecycle := range b.Nested("lifecycle") {
		args = append(args, lifecycle.Arg("ignore_changes"))
	}
	for _, provisioner := range b.Nested("provisioner") {
		args = append(args, provisioner.Arg("when"), provisioner.Arg("on_failure"))
	}
	return slices.DeleteFunc(args, func(arg *syntax.Arg) bool { return arg == nil })
}

// partsOf returns the elements of a list, the keys and values of an object, or else the value itself.
func partsOf(value syntax.Expr) (parts []syntax.Expr) {
	if elements, isList := value.List(); isList {
		return elements
	}
	items, isObject := value.Object()
	if !isObject {
		return []syntax.Expr{value}
	}
	for _, item := range items {
		parts = append(parts, item.Key, item.Value)
	}
	return parts
}

// insideQuotes returns the name or the path that a quoted string spells, or "".
func insideQuotes(e syntax.Expr) string {
	code, err := strconv.Unquote(e.Text())
	if err != nil || len(code) > maxReference {
		return ""
	}
	parsed, diagnostics := hclsyntax.ParseExpression([]byte(code), "", hcl.InitialPos)
	if diagnostics.HasErrors() || parsed.Range().End.Byte != len(code) {
		return ""
	}
	if _, diagnostics := hcl.AbsTraversalForExpr(parsed); diagnostics.HasErrors() {
		return ""
	}
	return code
}

// maxReference keeps text that is nested too deeply from the parser.
const maxReference = 1000
