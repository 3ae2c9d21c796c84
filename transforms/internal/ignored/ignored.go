// Package ignored reads and extends a resource's ignore_changes.
package ignored

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Entry writes an attribute with its owner, if that is known, as a comment.
func Entry(attribute addr.Path, owner string) edit.Entry {
	entry := edit.Entry{Code: attribute.String()}
	if owner != "" {
		entry.Comment = "set by " + owner
	}
	return entry
}

// Covers reports whether an attribute is ignored, by an entry that works.
func Covers(p *rewrite.Pass, r *module.Decl, attribute addr.Path) bool {
	arg := r.IgnoreChanges()
	if arg == nil {
		return false
	}
	entries, _ := arg.Value.List()
	return module.IgnoresAll(arg) || slices.ContainsFunc(entries, func(entry syntax.Expr) bool {
		path := module.IgnoredPath(entry)
		if !path.Covers(attribute) {
			return false
		}
		working, _ := WorkingForm(p, r, path)
		return working.Equal(path)
	})
}

// WorkingForm writes each key of a path as the engines follow it: in brackets on a
// map, and after a dot on an object. isKnown is false if a key of a value that
// takes any type stays as it is, since the source does not prove that type.
func WorkingForm(p *rewrite.Pass, r *module.Decl, path addr.Path) (working addr.Path, isKnown bool) {
	working = slices.Clone(path)
	last := len(path) - 1
	if r.Address.Type != "terraform_data" {
		if last > 0 && path[last].Form == addr.Attribute && path[last-1].Form == addr.Attribute &&
			isMap(r.Address, path[:last]) {
			working[last].Form = addr.Key
		}
		return working, true
	}
	held := p.Types.Of(r.Get(path[0].Name))
	for i := 1; i <= last; i++ {
		switch {
		case path[i].Form == addr.Index:
		case held.Kind == analysis.Object:
			working[i].Form = addr.Attribute
		case held.Kind == analysis.Map:
			working[i].Form = addr.Key
		default:
			return working, false
		}
		held = held.Step(syntax.Step{Name: path[i].Name})
	}
	return working, true
}

// CanBeWritten reports whether every step that needs a dot can follow one.
func CanBeWritten(path addr.Path) bool {
	return !slices.ContainsFunc(path, func(step addr.Step) bool {
		return step.Form == addr.Attribute && !syntax.Step{Name: step.Name}.HasDotForm()
	})
}

// Add makes a finding's fix ignore some attributes, in the list that is in force or in a new one.
// Two such fixes of one resource take turns, or each would add a lifecycle block of its own.
func Add(f *rewrite.Finding, r *module.Decl, owner string, attributes ...addr.Path) {
	var entries []edit.Entry
	for _, attribute := range attributes {
		entries = append(entries, Entry(attribute, owner))
	}
	f.Ignores = append(f.Ignores, attributes...)
	arg := r.IgnoreChanges()
	if arg == nil {
		f.Edit(edit.Alone(edit.AddList(r.Block, "lifecycle", "ignore_changes", entries)))
	} else if _, isList := arg.Value.List(); isList {
		f.Edit(edit.Alone(edit.AppendEntries(arg.Value, entries)))
	} else {
		f.Raise(rewrite.GradeManual, arg.Range, "its ignore_changes is not a literal list, so nothing can be added; make it one, and run again")
	}
}

// isMap reports whether the provider's schema has a map at a path.
func isMap(resource addr.Address, path addr.Path) bool {
	described := schema.Attribute{Nested: schema.Of(resource)}
	for _, step := range path {
		if step.Form == addr.Attribute {
			described = described.Nested.Attribute(step.Name)
		}
	}
	return described.Kind == schema.Map
}
