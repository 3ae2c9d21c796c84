package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Flatten moves the content of a nested block into the body that holds it.
type Flatten struct{ Path Path }

// Apply adds the edits.
func (fl Flatten) Apply(s Subject) {
	name := fl.Path.last()
	for _, m := range slices.Concat(Written(s.Decl, fl.Path), s.standIns(fl.Path)) {
		switch bodies := m.Bodies(); {
		case m.IsDynamic || len(bodies) != 1 || len(m.In.Named(name)) > 1 || m.Block == nil && !isWrittenOut(m.Value):
			s.manual(m.NameRange, name+" is not one plain block here; move its content out of it by hand")
		case len(s.All) > 1:
			s.manual(m.NameRange, "an override file has a say in this block; move the content of "+name+" out of it by hand")
		default:
			s.lift(m, bodies[0])
		}
	}
	ignored, watched := s.entries(fl.Path)
	for _, e := range slices.Concat(ignored, watched) {
		if change, ok := skipped(e.File(), e.step, e.later); ok {
			s.Finding.Edit(change)
		} else {
			s.manual(e.Range(), "this names "+name+" as a whole; name the settings in it, and run again")
		}
	}
	for _, read := range s.reads(fl.Path) {
		if change, ok := skipped(read.File(), read.Step, read.Later); ok && !read.IsShared {
			s.editAt(read.Expr, change)
		} else {
			s.raiseAt(read.Expr, rewrite.GradeManual, "this reads "+name+" as a whole; read the settings in it, and run again")
		}
	}
}

// lift writes the members of a block beside it, and removes it.
func (s Subject) lift(m syntax.Member, body syntax.Body) {
	whole := edit.Taken(m)
	var lifted []edit.Setting
	kept := ""
	for _, inner := range body.Members() {
		if m.In.Named(inner.Name) != nil {
			s.manual(inner.NameRange, inner.Name+" is set both in "+m.Name+" and beside it; keep one of them")
		}
		lifted = append(lifted, edit.Taken(inner))
		kept += lifted[len(lifted)-1].Lines()
	}
	if m.Block != nil && lifted != nil {
		comments := append(m.In.File().CommentsIn(m.Block.Body), whole.Beside)
		lifted[0].Above = whole.Above + commentLines(comments, kept) + lifted[0].Above
	}
	if last := len(lifted) - 1; last >= 0 && m.Block != nil && !m.In.File().IsJSON() && len(m.In.Members()) == 1 { // there is nothing to set them off from
		for _, earlier := range slices.Backward(lifted[:last]) {
			lifted[last].Above = earlier.Lines() + lifted[last].Above
		}
		s.Finding.Edit(edit.ReplaceMember(m, lifted[last]))
		return
	}
	s.Finding.Edit(edit.RemoveMember(m))
	for _, setting := range lifted {
		s.Finding.Edit(edit.AddMember(m.In, setting))
	}
}

// skipped takes a block's name and index out of a path that goes on to a setting in it.
func skipped(f *syntax.File, block syntax.Step, later []syntax.Step) (_ edit.Edit, ok bool) {
	if len(later) < 2 || !later[0].IsIndex(f, 0) || later[1].Bracket {
		return nil, false
	}
	code := f.Text(later[1].Range)
	if !block.Bracket && !strings.HasPrefix(f.Text(block.Range), ".") { // it starts an entry of ignore_changes
		code = strings.TrimPrefix(code, ".")
	}
	return edit.Replace(hcl.RangeBetween(block.Range, later[1].Range), code), true
}
