package rewrite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

func (r *run) onDiskPlace(span edit.Span) Place {
	start, end := r.histories[span.Path].Original(span.Start, span.End)
	return Place{span.Path, r.fileOnDisk(span.Path).Src, start, end}
}

func (r *run) span(at hcl.Range) edit.Span {
	start, end := cmp.Or(r.current.File(at.Filename), r.scripts[at.Filename]).Span(at)
	return edit.Span{Path: at.Filename, Start: start, End: end}
}

// addressAt returns the address of the top-level block around a range, if it has one.
func (r *run) addressAt(at hcl.Range) addr.Address {
	if r.scripts[at.Filename] != nil {
		return addr.Address{}
	}
	span := r.span(at)
	if b := r.current.File(span.Path).BlockAt(span.Start); b != nil {
		return module.AddressOf(b)
	}
	return addr.Address{}
}

// item words a finding. The first concern of its grade joins the message, and
// the others become notes.
func (r *run) item(t Transform, f Finding) Item {
	item := Item{
		Transform: t.Name, Grade: f.Grade, Address: r.addressAt(f.At), Message: f.Message, Place: r.onDiskPlace(r.span(f.At)),
		PlanSettles: f.Grade == GradeReview && !f.outlastsPlan,
	}
	var reasons []string
	for _, c := range f.Concerns {
		if c.At != f.At {
			place := r.onDiskPlace(r.span(c.At))
			c.Text += fmt.Sprintf(" (%s:%d)", r.show(place.Path), place.Line())
		}
		if c.Grade == f.Grade && !slices.Contains(reasons, c.Text) {
			reasons = append(reasons, c.Text)
		}
	}
	if f.Grade != GradeManual {
		item.Notes, item.Effects = f.Notes, f.Effects
	}
	if len(reasons) > 0 {
		if f.Grade == GradeManual {
			item.Message = reasons[0]
		} else {
			item.Message += "; " + reasons[0]
		}
		item.Notes = append(reasons[1:], item.Notes...)
	}
	return item
}
