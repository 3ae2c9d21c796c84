package marker

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IsWatchable reports whether replace_triggered_by takes a reference as it is:
// a managed resource or its attribute, with static indexes.
func IsWatchable(ref module.Ref) bool {
	return ref.IsResource() && !slices.ContainsFunc(ref.Rest, func(s syntax.Step) bool { return !s.IsStatic() })
}

// Missing returns the first reference in a value that r cannot make, and why.
func Missing(m *module.Module, r *module.Decl, value syntax.Expr) (ref module.Ref, why string) {
	for ref := range module.References(value) {
		switch {
		case ref.Root() == "each" && !r.Get("for_each").Exists():
			return ref, "needs for_each, which " + r.Address + " does not have"
		case ref.Root() == "count" && !r.Get("count").Exists():
			return ref, "needs count, which " + r.Address + " does not have"
		case ref.Address != "self" && !m.Declares(ref):
			return ref, "is not declared in this module"
		case ref.Address != "self" && len(ref.Rest) > 0 && !ref.Rest[0].Bracket && needsIndex(m, ref):
			return ref, "has count, so its " + ref.Rest[0].Name + " needs an index"
		}
		if steps, known := ref.Attribute(), attributesOf(m, ref); len(steps) > 0 && !steps[0].Bracket && known != nil && !slices.Contains(known, steps[0].Name) {
			return ref, "has no attribute " + steps[0].Name
		}
	}
	for e := range value.All() {
		if word := e.Keyword(); word != "" && word != "self" && e == e.Inner() {
			if _, bound := e.Binding(); !bound {
				return module.Ref{Expr: e, Address: word}, "is not a reference"
			}
		}
	}
	return ref, ""
}

func needsIndex(m *module.Module, ref module.Ref) bool {
	d := m.Lookup(ref.Address)
	return d != nil && d.Get("count").Exists()
}

// attributesOf is nil where a dot may select an instance by its key.
func attributesOf(m *module.Module, ref module.Ref) []string {
	if d := m.Lookup(ref.Address); d == nil || len(ref.Rest) == 0 || (d.Repetition() != nil) != ref.Rest[0].Bracket {
		return nil
	}
	return m.Attributes(ref)
}

// Stored returns the code that a marker holds for a value, and grades the finding.
func (s *Set) Stored(f *rewrite.Finding, r *module.Decl, value syntax.Expr) string {
	m, code := s.m, edit.Code(value)
	if ref, why := Missing(m, r, value); why != "" {
		f.Raise(rewrite.GradeManual, f.At, ref.Address+" "+why+"; correct or remove the entry")
	} else if cycle := Cycle(m, r, value); cycle != "" {
		f.Raise(rewrite.GradeManual, f.At, cycle)
	} else if source := m.EphemeralIn(value); source != "" {
		f.Raise(rewrite.GradeManual, f.At, source+" is ephemeral, so no marker can store it; watch a version number that changes with it")
	}
	switch {
	case m.HoldsResource(value):
		f.Raise(rewrite.GradeReview, f.At, "the marker holds a hash of a whole object, and fires when any attribute of it changes, also by a refresh")
	case !module.IsDigest(value) && m.SecrecyOf(value) == module.Secret:
		f.Notes = append(f.Notes, "the value is sensitive, so the marker holds its hash")
	default:
		return code
	}
	return "sha256(jsonencode(" + code + "))"
}
