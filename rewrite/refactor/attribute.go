package refactor

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Attribute is an attribute of a resource, with all that names it or may see it.
type Attribute struct {
	Resource *module.Decl
	Name     string
	Ignored  []Entry // of its own ignore_changes
	Watched  []Entry // of any replace_triggered_by; these may also name the whole resource
	// Uses holds the reads of any attribute of the resource, and the places where the
	// trail of the resource or of this attribute's value is lost.
	Uses []flow.Use
}

// Entry is an element of a lifecycle list.
type Entry struct {
	syntax.Expr
	Steps  []syntax.Step // from the attribute's name on; none for the whole resource
	HasKey bool          // it chooses an instance by its key
}

// FindAttribute follows some references to a resource, and its own self.
func FindAttribute(p *rewrite.Pass, r *module.Decl, name string, references []module.Ref) Attribute {
	a := Attribute{Resource: r, Name: name}
	for _, entry := range r.Entries("ignore_changes") {
		if _, steps := entry.Path(); len(steps) > 0 && steps[0].Name == name {
			a.Ignored = append(a.Ignored, Entry{Expr: entry, Steps: steps})
		}
	}
	for _, ref := range r.SelfReferences() {
		a.Uses = append(a.Uses, p.Flow.Follow(ref, flow.Shape{}, name)...)
	}
	for _, ref := range references {
		if entry, isWatched := watcher(ref); !isWatched {
			a.Uses = append(a.Uses, p.Flow.Follow(ref, flow.ShapeOf(r), name)...)
		} else if steps := entry.Attribute(); len(steps) == 0 || steps[0].Name == name {
			a.Watched = append(a.Watched, Entry{entry.Expr, steps, len(steps) < len(entry.Rest)})
		}
	}
	return a
}

// watcher returns the entry of replace_triggered_by that starts with a reference.
func watcher(ref module.Ref) (module.Ref, bool) {
	if _, isList := ref.Arg.Value.Node.(*hclsyntax.TupleConsExpr); !isList || !ref.Arg.IsStatic() || ref.Arg.Name != "replace_triggered_by" {
		return ref, false
	}
	entry := ref.Expr
	for entry.Parent() != ref.Arg.Value {
		entry = entry.Parent()
	}
	if root, _ := entry.Path(); root != ref.Expr {
		return ref, false
	}
	return module.PathRef(entry)
}

// RenameAttribute renames the argument, its reads and its entries. The caller
// takes out the entries that it edits itself, and mends or grades the uses that escape.
func RenameAttribute(f *rewrite.Finding, a Attribute, to string) {
	for _, b := range a.Resource.All {
		if arg := b.Arg(a.Name); arg != nil {
			f.Edit(edit.Relabel(b.File, arg.NameRange, to))
		}
	}
	for _, entry := range slices.Concat(a.Ignored, a.Watched) {
		if len(entry.Steps) > 0 {
			f.Edit(edit.Rename(entry.File(), entry.Steps[0], to))
		}
	}
	for _, use := range a.Uses {
		switch {
		case use.Kind == flow.Read && use.Step.Name == a.Name:
			f.Edit(edit.Rename(use.Expr.File(), use.Step, to))
		case use.Kind == flow.ComputedRead:
			f.Raise(rewrite.GradeManual, use.Step.Range, "a splat reads an attribute by a computed name; write it as a for expression and run again")
		}
	}
}
