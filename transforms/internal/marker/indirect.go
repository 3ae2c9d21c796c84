package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/instances"
)

// MayBeAbsent reports whether the source leaves it open that r has an instance while the watched resource has none.
func MayBeAbsent(p *rewrite.Pass, r *module.Decl, entry module.Ref) bool {
	watched := p.Module.Lookup(entry.Address)
	return watched != nil && instances.Of(p, watched) != instances.Some && !instances.Mirrors(p, r, watched)
}

// CanBeAbsent is MayBeAbsent where the source shows it: the watched resource is
// optional, r does not depend on the same switch, and nothing else in r needs the instance.
func CanBeAbsent(p *rewrite.Pass, r *module.Decl, entry module.Ref) bool {
	watched := p.Module.Lookup(entry.Address)
	return MayBeAbsent(p, r, entry) && instances.Of(p, watched) >= instances.Optional &&
		instances.Of(p, r) != instances.None && instances.Independent(p, r, watched) && !needsInstance(r, watched)
}

// needsInstance reports whether an argument of r fails anyway without an instance of another resource.
func needsInstance(r, other *module.Decl) bool {
	for ref := range r.References() {
		if ref.Address == other.Address && !ref.Arg.IsStatic() && len(ref.Rest) > 0 && !ref.IsGuarded() && ref.Arg.Block.Kind != "content" {
			return true
		}
	}
	return false
}

// NeedsMarker says why a valid entry does not work as it is, and returns the value
// that a marker must hold in its place. Otherwise why is "".
func NeedsMarker(p *rewrite.Pass, r *module.Decl, entry module.Ref, isAbsent bool) (why string, held syntax.Expr) {
	watched, steps := p.Module.Lookup(entry.Address), entry.Attribute()
	if watched == nil || watched.Repetition() != nil && len(entry.Rest) > 0 && !entry.Rest[0].Bracket {
		return "", held
	}
	switch {
	case isAbsent:
		why = "the plan fails whenever " + watched.Address.String() + " has no instance"
	case watched.Address.Type == "time_rotating" && (len(steps) == 0 || changesAtExpiry(watched, steps[0].Name)):
		why = entry.Text() + " does not fire when it expires, since that is planned as a create"
	default:
		return "", held
	}
	attribute := spell(entry.File(), steps, nil)
	if attribute == "" || attribute == ".id" && !isReplaced(watched) {
		attribute = identity(watched)
	}
	return why, snippet(r, read(watched, entry, attribute, isAbsent), entry.Expr)
}

// AdviseIndirect says how the marker of NeedsMarker fires otherwise than the entry would.
func AdviseIndirect(p *rewrite.Pass, f *rewrite.Finding, r *module.Decl, entry module.Ref) {
	watched := p.Module.Lookup(entry.Address)
	if len(entry.Attribute()) == 0 && !slices.Contains([]string{Type, "null_resource", "time_rotating"}, watched.Address.Type) {
		f.Raise(rewrite.GradeReview, f.At, "the marker holds the id of "+watched.Address.String()+
			", so it fires when an instance comes, goes or is replaced, and not at an update in place; to fire at that too, watch the attributes that matter")
	}
	adviseClock(p, f, r, watched)
}

// changesAtExpiry is false for what the block of a time_rotating sets, which changes only by an edit.
func changesAtExpiry(rotating *module.Decl, attribute string) bool {
	return !slices.Contains(rotating.WrittenArguments(), attribute) && attribute != "triggers"
}

// identity returns the attribute that changes when a resource is replaced. The
// output of a terraform_data does so at an update too.
func identity(r *module.Decl) string {
	if r.Address.Type == Type && r.Get("input").Exists() {
		return ".output"
	}
	return ".id"
}

// read returns the code for an attribute of the instances that an entry names. It
// avoids try, which would hide an attribute that the type lacks.
func read(watched *module.Decl, entry module.Ref, attribute string, mayBeAbsent bool) string {
	resource := watched.Address.String()
	if len(entry.Rest) == len(entry.Attribute()) {
		switch {
		case watched.Get("for_each").Exists():
			return "values(" + resource + ")[*]" + attribute
		case watched.Repetition() != nil || mayBeAbsent:
			return resource + "[*]" + attribute
		}
		return resource + attribute
	}
	key := strings.Trim(entry.File().Text(entry.Rest[0].Range), "[].")
	code := resource + "[" + key + "]" + attribute
	switch {
	case !mayBeAbsent:
		return code
	case watched.Get("for_each").Exists():
		return "contains(keys(" + resource + "), " + key + ") ? " + code + " : null"
	}
	return "length(" + resource + ") > " + key + " ? " + code + " : null"
}
