package rewrite

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Finding is something that is wrong, with its fix if one is known.
type Finding struct {
	Grade    Grade
	At       hcl.Range
	Script   *syntax.File // that At and the edits lie in, if they lie outside the module
	Message  string       // what is wrong
	Title    string       // what the fix does
	Notes    []string
	Concerns []Concern
	// Faults say why the finding cannot be graded. They leave the whole module as it is.
	Faults diag.List
	Fix

	isNotice     bool
	outlastsPlan bool // it is review for a reason that the next plan cannot settle
}

// Fix is the edits that mend a finding, and what they do to the next plan.
type Fix struct {
	Edits    []edit.Edit
	Optional []OptionalEdit
	Outside  []*syntax.File // that edits or concerns lie in, and that may be no part of the module
	Effects
}

// OptionalEdit is left out where its file must not change.
type OptionalEdit struct {
	edit.Edit
	IfLeftOut string // the start of the note that says so, which the file's name follows
}

// Concern is a reason for a finding's grade, which may lie elsewhere.
type Concern struct {
	Grade Grade
	At    hcl.Range
	Text  string
}

// Doubt is the value that a review finding is unsure of, where that is all that keeps it from being safe.
// It belongs to the block that the finding lies in. A plan settles the doubt only if it shows that value.
type Doubt int

// The values in doubt.
const (
	NoDoubtForPlans  Doubt = iota // the finding is not review, or is so for a reason that no plan settles
	DoubtOfResult                 // what a data source gave, in each instance
	DoubtOfInstances              // what a state holds for a resource, and what the next plan does to that
	DoubtOfModule                 // whether the module still plans, with every state
)

func (f *Finding) doubtIn(block addr.Address) Doubt {
	switch {
	case f.Grade != GradeReview || f.outlastsPlan:
		return NoDoubtForPlans
	case block.Kind == addr.KindData:
		return DoubtOfResult
	case block.IsResource():
		return DoubtOfInstances
	}
	return DoubtOfModule
}

// Safe is a finding whose fix leaves the next plan as it is.
func Safe(at hcl.Range, message string, edits ...edit.Edit) Finding {
	return Finding{Grade: GradeSafe, At: at, Message: message, Fix: Fix{Edits: edits}}
}

// Review is a finding whose message says how the next plan, or later ones, may differ.
func Review(at hcl.Range, message string, edits ...edit.Edit) Finding {
	return Finding{Grade: GradeReview, At: at, Message: message, Fix: Fix{Edits: edits}, outlastsPlan: true}
}

// ReviewUntilPlanned is Review for a doubt that the next plan settles.
func ReviewUntilPlanned(at hcl.Range, message string, edits ...edit.Edit) Finding {
	return Finding{Grade: GradeReview, At: at, Message: message, Fix: Fix{Edits: edits}}
}

// Manual is a finding without a fix, whose message gives the next step.
func Manual(at hcl.Range, message string) Finding {
	return Finding{Grade: GradeManual, At: at, Message: message}
}

// Notice says why there is nothing to fix yet. It becomes a warning, and counts as no finding.
func Notice(at hcl.Range, message string) Finding {
	return Finding{Grade: GradeManual, At: at, Message: message, isNotice: true}
}

// Refusal answers a request that cannot be met in the module of a pass.
func Refusal(p *Pass, message string) Finding {
	return Finding{Grade: GradeManual, Faults: diag.List{{Path: p.Module.Dir, Message: message}}}
}

// Titled says what the fix does.
func (f Finding) Titled(title string) Finding {
	f.Title = title
	return f
}

// Edit adds to the fix.
func (f *Fix) Edit(edits ...edit.Edit) { f.Edits = append(f.Edits, edits...) }

// Note adds a note, unless the finding has it already.
func (f *Finding) Note(text string) {
	if !slices.Contains(f.Notes, text) {
		f.Notes = append(f.Notes, text)
	}
}

// Raise lifts the grade to at least the given one, for a reason.
func (f *Finding) Raise(grade Grade, at hcl.Range, reason string) {
	f.Grade, f.outlastsPlan = max(f.Grade, grade), true
	f.Concerns = append(f.Concerns, Concern{grade, at, reason})
}

// RaiseUntilPlanned lifts the grade to at least review, for a Doubt that the next plan can settle.
func (f *Finding) RaiseUntilPlanned(at hcl.Range, reason string) {
	f.Grade = max(f.Grade, GradeReview)
	f.Concerns = append(f.Concerns, Concern{GradeReview, at, reason})
}

// Caution is Advise for something in this repository that fails or leaks unless the user acts.
func (e *Effects) Caution(sentence string) {
	e.Advise(sentence)
	e.Cautions = append(e.Cautions, sentence)
}

// Advise adds a sentence for the machine formats, unless the fix has it already.
func (e *Effects) Advise(sentence string) {
	if !slices.Contains(e.Advice, sentence) {
		e.Advice = append(e.Advice, sentence)
	}
}

// requireValidNames makes a fix manual if it would write an address that is no
// valid reference. Terraform 0.11 allowed more in a resource's name.
func (f *Finding) requireValidNames() {
	addresses := slices.Clone(f.Creates)
	for _, move := range f.Moves {
		addresses = append(addresses, move.From, move.To)
	}
	for _, address := range addresses {
		if !hclsyntax.ValidIdentifier(address.Name) {
			f.Raise(GradeManual, f.At, "no expression can name "+address.String()+"; give the resource a name that starts with a letter and has only letters, digits, underscores and dashes")
			return
		}
	}
}
