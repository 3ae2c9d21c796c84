package setting

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Remove takes out an argument or a nested block, and what ignore_changes and tests say of it.
type Remove struct {
	Path   Path
	Beside Sibling
	Only   Side
}

// Apply adds the edits.
func (r Remove) Apply(s Subject) {
	var members []syntax.Member
	if r.Only != Output {
		members = Written(s.Decl, r.Path)
	}
	if r.Only != Input {
		members = append(members, s.standIns(r.Path)...)
	}
	members = slices.DeleteFunc(members, func(m syntax.Member) bool { return !r.Beside.isIn(m.In) })
	for _, m := range members {
		if m.IsDynamic && m.Block == nil {
			s.manual(m.NameRange, "tfmend cannot remove a dynamic block from within a JSON object; remove "+m.Name+" by hand")
		}
	}
	if len(members) == 1 {
		s.remove(members[0])
	} else {
		s.Finding.Edit(edit.RemoveMembers(members)...)
	}
	if r.Only != Input {
		s.forget(r.Path)
	}
}

// forget deals with what still names a setting that is no longer written.
func (s Subject) forget(path Path) {
	ignored, watched := s.entries(path)
	s.dropEntries(ignored)
	for _, e := range watched {
		s.manual(e.Range(), "replace_triggered_by still names "+path.String()+"; watch something else, and run again")
	}
	if callee := s.Pass.Deployments.Callee(s.Pass.Module, s.Address); callee != nil && callee.Lookup(addr.Output(path[0])) != nil {
		return
	}
	if known := s.schema().At(path); known.IsReadOnly && !known.IsDeprecated { // the provider now works it out
		return
	}
	for _, read := range s.reads(path) {
		s.raiseAt(read.Expr, rewrite.GradeManual, "this still reads "+path.String()+"; take the value from somewhere else, and run again")
	}
}

// remove also takes out a lifecycle block that would be left empty. A provider's empty block may mean something.
func (s Subject) remove(m syntax.Member) {
	if b := m.In.Block; b != nil && b.Kind == "lifecycle" && len(m.In.Members()) == 1 && b.File.CommentsIn(b.Body) == nil {
		s.Finding.Edit(edit.RemoveBlock(b))
	} else {
		s.Finding.Edit(edit.RemoveMember(m))
	}
}

func (s Subject) dropEntries(entries []entry) {
	for _, e := range entries {
		others, _ := e.Arg.Value.List()
		isEmptied := !slices.ContainsFunc(others, func(other syntax.Expr) bool {
			return !slices.ContainsFunc(entries, func(dropped entry) bool { return dropped.Expr == other })
		})
		if isEmptied {
			s.remove(syntax.Body{Block: e.Arg.Block}.Named(e.Arg.Name)[0])
		} else {
			s.Finding.Edit(edit.RemoveElement(e.Expr))
		}
	}
}
