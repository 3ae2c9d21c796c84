// Package rewrite defines what a transform is, and runs transforms on a module
// in memory until nothing is left to fix. It reads no flags and writes no files.
package rewrite

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

// Transform is a pure function from a module to findings.
type Transform struct {
	Name string
	// Needles are words of which a module must hold one to have a finding. In
	// "ignore_changes all", the second word must start the first one's value;
	// "triggers $" is the word without an underscore after it. With none, every module is loaded.
	Needles []string
	OptIn   bool     // runs only when named
	Brings  []string // the transforms that naming this one selects too
	Run     func(*module.Module, Options) []Finding
}

// Options is what the user told the transforms.
type Options struct {
	Keep [][]Keep // by source, the one that wins first
}

// Kept returns what the user wants to stay ignored on a resource. Within a
// source, its address wins over its type.
func (o Options) Kept(r *module.Decl) (kept []Keep) {
	for _, source := range o.Keep {
		for _, name := range []string{r.Address, r.Type()} {
			for _, keep := range source {
				if keep.Resource == name {
					kept = append(kept, keep)
				}
			}
			if kept != nil {
				return kept
			}
		}
	}
	return nil
}

// Keep is an attribute that stays ignored.
type Keep struct {
	Resource  string // a type or an address
	Attribute string
	Owner     string // what changes it, if known
}

// Finding is something that is wrong, with its fix if one is known.
type Finding struct {
	Grade    Grade
	At       hcl.Range
	Message  string
	Notes    []string
	Concerns []Concern
	Edits    []edit.Edit
	Optional []edit.Edit // left out, with a note, where the file must not change
	Effects
}

// Concern is a reason for a finding's grade, which may lie elsewhere.
type Concern struct {
	Grade Grade
	At    hcl.Range
	Text  string
}

// Safe is a finding whose fix leaves the next plan as it is.
func Safe(at hcl.Range, message string, edits ...edit.Edit) Finding {
	return Finding{Grade: GradeSafe, At: at, Message: message, Edits: edits}
}

// Review is a finding whose message says how the next plan may differ.
func Review(at hcl.Range, message string, edits ...edit.Edit) Finding {
	return Finding{Grade: GradeReview, At: at, Message: message, Edits: edits}
}

// Manual is a finding without a fix, whose message gives the next step.
func Manual(at hcl.Range, message string) Finding {
	return Finding{Grade: GradeManual, At: at, Message: message}
}

// Refusal answers a request that cannot be met. It becomes a Problem.
func Refusal(message string) Finding { return Finding{Grade: GradeManual, Message: message} }

// Edit adds to the fix.
func (f *Finding) Edit(edits ...edit.Edit) { f.Edits = append(f.Edits, edits...) }

// Raise lifts the grade to at least the given one, for a reason.
func (f *Finding) Raise(grade Grade, at hcl.Range, reason string) {
	f.Grade = max(f.Grade, grade)
	f.Concerns = append(f.Concerns, Concern{grade, at, reason})
}

// Require raises the module's version floor for a feature, or makes the finding
// manual if a constraint rules the feature out.
// Of several features, the newest counts.
func (f *Finding) Require(m *module.Module, feature module.Feature) {
	if f.Needs.Terraform != "" && constraint.Requires(f.Needs.Terraform, feature.Terraform) {
		return
	}
	f.Optional = nil
	support := m.Supports(feature)
	if support.Obstacle != "" {
		f.Raise(GradeManual, f.At, support.Obstacle+", which this fix needs; lift that limit and run again")
	}
	f.Needs = Engines(feature)
	for _, floor := range support.Floors {
		f.Optional = append(f.Optional, edit.Replace(floor.Value.Range(), `"`+floor.Raised+`"`))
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
		if _, name, _ := strings.Cut(address, "."); !hclsyntax.ValidIdentifier(name) {
			f.Raise(GradeManual, f.At, "no expression can name "+address+"; give the resource a name that starts with a letter and has only letters, digits, underscores and dashes")
			return
		}
	}
}
