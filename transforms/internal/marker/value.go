package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/module/syntax"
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

// Cycle describes how a value depends on r itself, or returns "".
func Cycle(m *module.Module, r *module.Decl, value syntax.Expr) string {
	chain := []string{"self"}
	if !slices.ContainsFunc(slices.Collect(module.References(value)), func(ref module.Ref) bool { return ref.Address == "self" }) {
		// A value in r's own block makes a cycle that is already there to be found.
		if m.File(value.File().Path) != nil && !m.LeadsToCycle(r.Address) {
			return ""
		}
		chain = m.Chain(value, r.Address)
	}
	if chain == nil {
		return ""
	}
	const shown = 6
	if len(chain) > shown {
		chain = slices.Concat(chain[:shown/2], []string{"…"}, chain[len(chain)-shown/2:])
	}
	return "watching it would make a cycle, " + r.Address + " -> " + strings.Join(chain, " -> ") + "; watch the inputs that the value is made from instead"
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

// advise says when a marker may fire unasked, and when it doubles an argument.
func (s *Set) advise(f *rewrite.Finding, r *module.Decl, value syntax.Expr) {
	for e := range s.m.Expand(value) {
		ref, _ := module.RefAt(e)
		switch function, _ := e.Call(); {
		case ref.Root() == "data":
			f.Raise(rewrite.GradeReview, f.At, "a marker over "+ref.Address+" fires whenever its read is deferred, changed or not")
		case ref.Root() == "module":
			f.Raise(rewrite.GradeReview, f.At, "a marker over an output of "+ref.Address+" fires whenever that is unknown in a plan, changed or not")
		case slices.Contains([]string{"timestamp", "plantimestamp", "uuid", "bcrypt"}, function):
			f.Raise(rewrite.GradeReview, f.At, function+"() changes on every run, so every apply after the first replaces "+r.Address)
		}
	}
	NoteTwoReasons(f, r, value)
}

// NoteTwoReasons says so if the watched value is also set on r's own arguments.
func NoteTwoReasons(f *rewrite.Finding, r *module.Decl, value syntax.Expr) {
	watched := map[string]bool{}
	for ref := range module.References(value) {
		watched[ref.Text()] = ref.Root() != "count" && ref.Address != "each.key"
	}
	for ref := range r.References() {
		name := ref.Arg.Name
		for b := ref.Arg.Block; b.Parent != nil; b = b.Parent {
			name = b.Kind
		}
		ignored := slices.ContainsFunc(r.Entries("ignore_changes"), func(e syntax.Expr) bool { return e.Keyword() == name })
		if watched[ref.Text()] && !module.IsMetaArgument(name) && !ignored {
			f.Notes = append(f.Notes, ref.Text()+" is also set in "+name+", so the resource now has two reasons to move: a change that would have updated it replaces it")
			return
		}
	}
}
