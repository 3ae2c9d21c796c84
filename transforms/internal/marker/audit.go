package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/flow"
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
		if whole := hashedResources(p, marker.Get(name)); whole != nil && !marker.Ignores(name) {
			found = append(found, rewrite.Manual(marker.Get(name).Arg.Range, "this hash holds all of "+strings.Join(whole, " and ")+
				", so it changes, and replaces what watches it, when a new provider version adds an attribute; name that in replace_triggered_by instead"))
		}
	}
	return found
}

// hashedResources returns the whole resources that go into a hash.
func hashedResources(p *rewrite.Pass, value syntax.Expr) (whole []string) {
	var hashed []flow.Value
	for e := range p.Flow.Expand(value) {
		if analysis.IsDigest(e) {
			hashed = append(hashed, p.Flow.Value(e).Operands()...)
		}
	}
	for v := range flow.Walk(hashed, func(v flow.Value) []flow.Value {
		// What a condition or another function does with a resource, no entry could do in the hash's place.
		function, _ := v.Call()
		isKept := function == "" || gathered(v.Expr) != nil || slices.Contains([]string{"base64encode", "format", "join"}, function)
		if source := v.Source(); isKept && source.Decl == nil && !slices.ContainsFunc(source.Deciders, isComputed) {
			return source.Parts()
		}
		return nil
	}) {
		if source := v.Source(); source.Kind == flow.Attribute && source.Address.IsResource() && source.Name == "" && !slices.Contains(whole, source.String()) {
			whole = append(whole, source.String())
		}
	}
	return whole
}

// isComputed holds for a condition or a key, and not for the keys that a loop goes over.
func isComputed(decider flow.Value) bool { return decider.Path.IsEmpty() }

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
	for ref := range r.References() {
		if ref.Address == addr.Self && (len(ref.Rest) == 0 || ref.Rest[0].Name != "id") {
			return true
		}
	}
	return slices.ContainsFunc(p.Module.Uses(r.Address), func(ref module.Ref) bool {
		return p.Flow.OriginOf(ref.Expr).Attribute != "id" && ref.Arg.Name != "depends_on"
	})
}
