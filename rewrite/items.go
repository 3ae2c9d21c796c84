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
		Parts: Parts{Problem: f.Message, Reasons: r.reasonsFor(f)},
	}
	item.Doubt, item.IsRoutine = f.doubtIn(item.Address), t.Pack != ""
	item.ID = ItemID{Transform: t.Name, Path: item.Place.Path, Start: item.Place.Start}
	if f.Grade != GradeManual {
		item.Parts.Fix, item.Parts.Notes, item.Effects = f.Title, f.Notes, f.Effects
	}
	if item.Parts.Fix != "" {
		item.Message += "; the fix " + f.Title
	}
	for i, reason := range item.Parts.Reasons {
		switch {
		case i > 0:
			item.Notes = append(item.Notes, reason.String())
		case f.Grade == GradeManual:
			item.Message = reason.String()
		default:
			item.Message += "; " + reason.String()
		}
	}
	item.Notes = append(item.Notes, item.Parts.Notes...)
	return item
}

func (r *run) reasonsFor(f Finding) (reasons []Reason) {
	for _, c := range f.Concerns {
		reason := Reason{Text: c.Text}
		if c.At != f.At {
			place := r.onDiskPlace(r.span(c.At))
			reason.At = fmt.Sprintf("%s:%d", r.show(place.Path), place.Line())
		}
		if c.Grade == f.Grade && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}
