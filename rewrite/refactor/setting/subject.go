// Package setting holds the operations on the arguments and nested blocks of a resource, a data source, a
// provider or a module call. Each adds its edits to a finding, and grades it by what it cannot reach.
package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Path names a setting through the nested blocks and objects around it.
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// IsStatic reports whether the path is that of a meta-argument which holds addresses, and no value.
func (p Path) IsStatic() bool {
	return slices.Contains([]string{"provider", "providers", "depends_on", "lifecycle.ignore_changes", "lifecycle.replace_triggered_by"}, p.String())
}

func (p Path) last() string { return p[len(p)-1] }
func (p Path) parent() Path { return p[: len(p)-1 : len(p)-1] }

// Subject is the block that an operation works on, with the finding that gets its edits.
type Subject struct {
	*module.Decl
	Pass    *rewrite.Pass
	Finding *rewrite.Finding
}

// Written returns the places where a block and its overrides write a setting.
func Written(d *module.Decl, path Path) (members []syntax.Member) {
	for _, b := range d.All {
		members = append(members, syntax.Body{Block: b}.At(path)...)
	}
	return members
}

func (s Subject) schema() *schema.Block {
	if s.Kind == "provider" {
		return schema.OfProvider(s.Pass.Module.ProviderOfBlock(s.Decl).Type)
	}
	return schema.Of(s.Address)
}

// isBlock reports whether a path leads to a nested block, and not to an object. Where
// no schema says, it is one unless it is a module's input or has the usual name of a map.
func (s Subject) isBlock(path Path) bool {
	if known := s.schema().At(path); known.IsKnown {
		return known.IsBlock
	}
	return s.Address.Kind != addr.KindModule && !slices.Contains([]string{"tags", "labels", "annotations"}, path.last()) &&
		(len(path) == 1 || s.isBlock(path.parent()))
}

func (s Subject) manual(at hcl.Range, reason string) {
	s.Finding.Raise(rewrite.GradeManual, at, reason)
}

// standIns returns the places where tests give a value for a setting.
func (s Subject) standIns(path Path) (members []syntax.Member) {
	if !s.Address.Exists() {
		return nil
	}
	var values []syntax.Expr
	for _, ref := range s.Pass.Flow.UsesInTests(s.Address) {
		if b := ref.Arg.Block; ref.Arg.Name == "target" {
			values = append(values, b.Get("values"), b.Get("outputs"))
		}
	}
	for _, provider := range s.Pass.Module.TestBlocks("mock_provider", s.Address.Type) {
		for _, mock := range provider.Nested("mock_" + s.Kind) {
			if slices.Equal(mock.Labels, []string{s.Address.Type}) {
				values = append(values, mock.Get("defaults"))
			}
		}
	}
	for _, value := range values {
		for _, body := range syntax.ObjectsIn(value) {
			members = append(members, body.At(path)...)
		}
	}
	return members
}

// entry is an element of a lifecycle list, with the step in it that names a setting.
type entry struct {
	syntax.Expr
	step  syntax.Step
	later []syntax.Step
}

// entries returns those of the block's own ignore_changes, and of any replace_triggered_by, that name a setting or a part of it.
func (s Subject) entries(path Path) (ignored, watched []entry) {
	if !s.Address.IsResource() {
		return nil, nil
	}
	named := func(all []refactor.Entry) (found []entry) {
		for _, e := range all {
			if at := syntax.StepAt(e.Steps, path); at >= 0 {
				found = append(found, entry{e.Expr, e.Steps[at], e.Steps[at+1:]})
			}
		}
		return found
	}
	const list = "replace_triggered_by"
	var watchers []module.Ref
	if s.Pass.Module.MayHold(syntax.Needle{Word: list}) {
		watchers = slices.DeleteFunc(s.Pass.Flow.Uses(s.Address), func(ref module.Ref) bool { return ref.Arg.Name != list })
	}
	a := refactor.FindAttribute(s.Pass, s.Decl, path[0], watchers)
	return named(a.Ignored), named(a.Watched)
}

// reads returns those that no earlier fix has mended. It makes the finding review where the trail is lost.
func (s Subject) reads(path Path) []flow.AttributeRead {
	if !s.Address.Exists() {
		return nil
	}
	reads, lost := s.Pass.Flow.ReadsOf(s.Decl, path)
	for _, v := range lost[:min(1, len(lost))] {
		s.raiseAt(v.Expr, rewrite.GradeReview, "a value that holds "+path.String()+" goes where tfmend cannot follow it; check whether anything reads "+path.last()+" there")
	}
	return slices.DeleteFunc(reads, func(read flow.AttributeRead) bool {
		if s.isOwn(read.Expr) {
			return false
		}
		if read.Scope.Module.Dir == s.Pass.Module.Dir { // it has come back through a caller
			s.Finding.Raise(rewrite.GradeReview, s.Finding.At, "a caller passes "+s.Address.String()+" back into this module, which reads "+path.last()+" from it; change that read by hand")
			return true
		}
		named := read.Range()
		if !read.Key.Exists() {
			named.Start = read.Step.Range.Start
		}
		return s.Pass.IsEditedOutside(read.File(), named)
	})
}

func (s Subject) isOwn(e syntax.Expr) bool {
	own := s.Pass.Module.File(e.File().Path)
	return own != nil && own.File == e.File()
}

// editAt adds an edit near an expression, which may lie in another module.
func (s Subject) editAt(e syntax.Expr, change edit.Edit) {
	if s.isOwn(e) {
		s.Finding.Edit(change)
	} else {
		s.Finding.EditIn(e.File(), change)
	}
}

func (s Subject) raiseAt(e syntax.Expr, grade rewrite.Grade, reason string) {
	switch {
	case s.isOwn(e):
		s.Finding.Raise(grade, e.Range(), reason)
	case s.Pass.Module.File(e.File().Path) != nil: // another version of that file
		s.Finding.Raise(grade, s.Finding.At, reason)
	default:
		s.Finding.RaiseIn(grade, e.File(), e.Range(), reason)
	}
}
