package marker

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IsWatchable reports whether replace_triggered_by takes a reference as it is:
// a managed resource or its attribute, with static indexes.
func IsWatchable(ref module.Ref) bool {
	return ref.Address.IsResource() && !slices.ContainsFunc(ref.Rest, func(s syntax.Step) bool { return !s.IsStatic() })
}

// Missing returns the first reference in a value that r cannot make, and why.
func Missing(p *rewrite.Pass, r *module.Decl, value syntax.Expr) (ref module.Ref, why string) {
	for ref := range module.References(value) {
		switch {
		case ref.Address.IsBuiltIn("each") && !r.Get("for_each").Exists():
			return ref, "needs for_each, which " + r.Address.String() + " does not have"
		case ref.Address.IsBuiltIn("count") && !r.Get("count").Exists():
			return ref, "needs count, which " + r.Address.String() + " does not have"
		case ref.Address != addr.Self && !p.Module.Declares(ref.Address):
			return ref, "is not declared in this module"
		case ref.Address != addr.Self && len(ref.Rest) > 0 && !ref.Rest[0].Bracket && needsIndex(p, ref):
			return ref, "has count, so its " + ref.Rest[0].Name + " needs an index"
		}
		if steps, known := ref.Attribute(), attributesOf(p, ref); len(steps) > 0 && !steps[0].Bracket && known != nil && !slices.Contains(known, steps[0].Name) {
			return ref, "has no attribute " + steps[0].Name
		}
	}
	for e := range value.All() {
		if root, steps := e.Path(); root == e && len(steps) == 2 && slices.Contains([]string{"data", "ephemeral"}, steps[0].Name) {
			if _, bound := e.Binding(); !bound {
				return module.Ref{Expr: e, Address: addr.Resource(steps[0].Name, steps[1].Name)}, "is not a whole reference"
			}
		}
		if word := e.Keyword(); word != "" && word != "self" && e == e.Inner() {
			if _, bound := e.Binding(); !bound {
				return module.Ref{Expr: e, Address: addr.Resource(word, "")}, "is not a reference"
			}
		}
	}
	return ref, ""
}

func needsIndex(p *rewrite.Pass, ref module.Ref) bool {
	d := p.Module.Lookup(ref.Address)
	return d != nil && d.Get("count").Exists()
}

// attributesOf is nil where a dot may select an instance by its key.
func attributesOf(p *rewrite.Pass, ref module.Ref) []string {
	if d := p.Module.Lookup(ref.Address); d == nil || len(ref.Rest) == 0 || (d.Repetition() != nil) != ref.Rest[0].Bracket {
		return nil
	}
	return Attributes(p, ref.Address)
}

// Stored returns the code that a marker holds for a value, and grades the finding.
func (s *Set) Stored(f *rewrite.Finding, r *module.Decl, value syntax.Expr) string {
	p, code := s.pass, edit.Code(value)
	if ref, why := Missing(p, r, value); why != "" {
		f.Raise(rewrite.GradeManual, f.At, ref.Address.String()+" "+why+"; correct or remove the entry")
	} else if cycle := Cycle(p, r, value); cycle != "" {
		f.Raise(rewrite.GradeManual, f.At, cycle)
	} else if source := p.EphemeralIn(value); source.Exists() {
		f.Raise(rewrite.GradeManual, f.At, source.String()+" is ephemeral, so no marker can store it; watch a version number that changes with it")
	}
	if p.HoldsResource(value) || hashedResources(p, value) != nil {
		f.Raise(rewrite.GradeReview, f.At, "the marker holds a hash of a whole object, and fires when any attribute of it changes, "+
			"also by a refresh or when a new version adds one; to avoid that, name the attributes that matter")
	}
	switch {
	case p.HoldsResource(value):
	case !analysis.IsDigest(value) && p.Sensitivity.Of(value) == analysis.Sensitive:
		f.Notes = append(f.Notes, "the value is sensitive, so the marker holds its hash")
	default:
		return code
	}
	return "sha256(jsonencode(" + code + "))"
}

// knownAttributes holds what any engine has on the two types whose schemas hardly change.
var knownAttributes = map[string][]string{
	"null_resource":  {"id", "triggers"},
	"terraform_data": {"id", "input", "output", "store", "triggers_replace"},
}

// Attributes returns all that can be read from an address, or nil if that is not
// known: the outputs of a local module, or the attributes of a type.
func Attributes(p *rewrite.Pass, address addr.Address) (names []string) {
	if callee := p.Deployments.Callee(p.Module, address); callee != nil {
		for _, output := range callee.Owners(callee.Blocks("output")) {
			names = append(names, output.Address.Name)
		}
	} else if address.IsResource() {
		names = knownAttributes[address.Type]
	}
	return names
}
