package marker

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Audit reports what is wrong with a marker that a resource watches.
func Audit(p *rewrite.Pass, marker *module.Decl) (found []rewrite.Finding) {
	if input := marker.Get("input"); !analysis.IsDigest(input) && p.Sensitivity.Of(input) == analysis.Sensitive {
		found = append(found, rewrite.Manual(input.Arg.Range,
			"this sensitive input is copied to output, which plans print in clear; hold its hash in triggers_replace of a new marker, and watch that instead"))
	}
	for _, name := range []string{"input", "triggers_replace"} {
		if whole := hashedResources(p, marker, marker.Get(name)); whole != nil && !marker.Ignores(name) {
			found = append(found, rewrite.Manual(marker.Get(name).Arg.Range, "this hash holds all of "+strings.Join(whole, " and ")+
				", so it changes, and replaces what watches it, when a new provider version adds an attribute; name that in replace_triggered_by instead"))
		}
	}
	return found
}

// hashedResources returns the whole resources that go into a hash.
func hashedResources(p *rewrite.Pass, marker *module.Decl, value syntax.Expr) (whole []string) {
	seen := map[syntax.Expr]bool{}
	var visit func(syntax.Expr)
	visit = func(e syntax.Expr) {
		if e = ownInstance(p, marker, p.Flow.Definition(e)); seen[e] {
			return
		}
		seen[e] = true
		if IsWholeResource(e) && !slices.Contains(whole, edit.Code(e)) {
			whole = append(whole, edit.Code(e))
		}
		for _, part := range keptWhole(e) {
			visit(part)
		}
	}
	for e := range p.Flow.Expand(value) {
		if _, args := e.Call(); analysis.IsDigest(e) && len(args) == 1 {
			visit(args[0])
		}
	}
	return whole
}

// keptWhole returns the parts of an expression that go into its value as they are.
func keptWhole(e syntax.Expr) []syntax.Expr {
	switch n := e.Node.(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.TemplateExpr:
		return e.Children()
	case *hclsyntax.SplatExpr:
		if n.Each == n.Item {
			return []syntax.Expr{e.At(n.Source)}
		}
	case *hclsyntax.ForExpr:
		if e.At(n.ValExpr).Keyword() == n.ValVar {
			return []syntax.Expr{e.At(n.CollExpr)}
		}
		return []syntax.Expr{e.At(n.ValExpr)}
	}
	if function, args := e.Call(); function == "base64encode" || function == "format" || function == "join" {
		return args
	}
	return gathered(e)
}

// UnreadInputs reports the null_resources that were moved by hand, with their
// triggers turned into an input that nothing reads.
func UnreadInputs(p *rewrite.Pass) (found []rewrite.Finding) {
	for _, r := range p.Module.Resources(Type, "input") {
		input := r.Get("input")
		if !input.Exists() || r.Get("triggers_replace").Exists() || len(r.Watched()) > 0 || r.Ignores("input") {
			continue
		}
		origins := p.Module.Moves().Origins(r.Address)
		old := slices.IndexFunc(origins, func(origin addr.Address) bool { return origin.Type == "null_resource" })
		if old >= 0 && !isInputRead(p, r) {
			found = append(found, rewrite.Manual(input.Arg.Range, "it was moved from "+origins[old].String()+
				", but a change of input replaces nothing and runs no provisioner, and nothing reads it; if these were its triggers, "+
				"rename input to triggers_replace, and expect one replacement if the move has been applied"))
		}
	}
	return found
}

func isInputRead(p *rewrite.Pass, r *module.Decl) bool {
	reads := func(ref module.Ref) bool {
		attribute := p.Flow.OriginOf(ref.Expr).Attribute
		if ref.Address == addr.Self && len(ref.Rest) > 0 {
			attribute = ref.Rest[0].Name
		}
		return attribute != "id" && ref.Arg.Name != "depends_on"
	}
	for ref := range r.References() {
		if ref.Address == addr.Self && reads(ref) {
			return true
		}
	}
	return slices.ContainsFunc(p.Module.Uses(r.Address), reads)
}
