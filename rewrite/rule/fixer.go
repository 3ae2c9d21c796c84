package rule

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/refactor/setting"
)

// fixer takes one block through the steps of a rule. Each step sees a new version of the module, in which it finds the block again.
type fixer struct {
	subject *module.Decl
	retyped addr.Address   // the subject's address, once a step has changed it
	made    []addr.Address // by the last extraction
	titles  []string       // of the steps that changed something
}

func (x *fixer) stepsFor(steps []Step) (all []rewrite.Step) {
	for _, step := range steps {
		all = append(all, func(p *rewrite.Pass, f *rewrite.Finding) { x.apply(step, p, f) })
		if _, extracts := step.Operation.(setting.Extract); !extracts {
			continue
		}
		for _, inner := range step.Inner {
			all = append(all, x.onMade(inner.Operation.Apply))
		}
		all = append(all, x.onMade(setting.RequireFit))
	}
	if slices.ContainsFunc(steps, Step.mayChangeRepetition) {
		all = append(all, x.requireSameRepetition)
	}
	return all
}

func (s Step) mayChangeRepetition() bool {
	names := slices.Clone(s.Path)
	switch operation := s.Operation.(type) {
	case setting.Flatten:
		return true
	case setting.Rename:
		names = append(names, operation.To...)
	}
	return slices.Contains(names, "count") || slices.Contains(names, "for_each")
}

// requireSameRepetition stops a fix that gives the instances other addresses, which no step follows into reads or the state.
func (x *fixer) requireSameRepetition(p *rewrite.Pass, f *rewrite.Finding) {
	kind := func(d *module.Decl) string {
		if arg := d.Repetition(); arg != nil {
			return arg.Name
		}
		return ""
	}
	if d := x.subjectIn(p.Module); d != nil && kind(d) != kind(x.subject) {
		f.Raise(rewrite.GradeManual, f.At, "the fix would add or remove count or for_each, which changes the addresses of the instances; make the change by hand, with a moved block")
	}
}

// changesKey reports whether a step is about a setting that must not stay as it is, wherever it is written.
func (s Step) changesKey() bool {
	switch operation := s.Operation.(type) {
	case setting.Rename:
		return operation.Only != setting.Output
	case setting.Remove:
		return operation.Only != setting.Output
	case setting.Refuse:
		return operation.Beside == "" && !operation.IfComputed
	case setting.ToPresence, setting.Flatten, setting.Extract:
		return true
	}
	return false
}

func (x *fixer) onMade(operation func(setting.Subject)) rewrite.Step {
	return func(p *rewrite.Pass, f *rewrite.Finding) {
		for _, address := range x.made {
			if d := p.Module.Lookup(address); d != nil {
				operation(setting.Subject{Decl: d, Pass: p, Finding: f})
			}
		}
	}
}

// apply leaves no doubt behind from a step that has nothing to change.
func (x *fixer) apply(step Step, p *rewrite.Pass, f *rewrite.Finding) {
	d, before := x.subjectIn(p.Module), *f
	if d == nil {
		return
	}
	if retype, retypes := step.Operation.(Retype); retypes {
		x.retyped = retype.destination(p, d)
	}
	step.Operation.Apply(setting.Subject{Decl: d, Pass: p, Finding: f})
	extract, _ := step.Operation.(setting.Extract)
	x.made = slices.DeleteFunc(slices.Clone(f.Creates[len(before.Creates):]), func(made addr.Address) bool { return made.Type != extract.Type })
	if len(f.Edits) > len(before.Edits) {
		x.titles = append(x.titles, step.Title)
	} else if f.Grade != rewrite.GradeManual {
		*f = before
	}
	if step.changesKey() { // this doubt is about what the step has not changed
		setting.RequireInSight(setting.Subject{Decl: d, Pass: p, Finding: f}, step.Path)
	}
}

func (x *fixer) title() string {
	if last := len(x.titles) - 1; last > 0 {
		return strings.Join(x.titles[:last], ", ") + ", and " + x.titles[last]
	}
	return strings.Join(x.titles, "")
}

func (x *fixer) subjectIn(m *module.Module) *module.Decl {
	address := x.subject.Address
	if x.retyped.Exists() {
		address = x.retyped
	}
	switch {
	case x.subject.Kind == "provider":
		all := providerBlocks(m)
		if at := slices.IndexFunc(all, func(d *module.Decl) bool {
			return d.File.Path == x.subject.File.Path && d.IsSameConfiguration(x.subject)
		}); at >= 0 {
			return all[at]
		}
		return nil
	case x.subject.Parent != nil:
		return m.ScopedData(address)
	}
	return m.Lookup(address)
}

// Retype gives a resource or a data source another type.
type Retype struct {
	To      string
	CanMove bool // the provider can move a state between the two
}

func (r Retype) destination(p *rewrite.Pass, d *module.Decl) addr.Address {
	switch {
	case d.Address.Type == r.To:
		return d.Address
	case d.Address.IsResource():
		return refactor.Destination(p, d.Address, r.To)
	}
	return refactor.FreeAddress(p, d.Address, r.To)
}

// Apply adds the edits.
func (r Retype) Apply(s setting.Subject) {
	from, to := s.Address, r.destination(s.Pass, s.Decl)
	switch {
	case from == to:
	case s.Parent != nil:
		s.Finding.Raise(rewrite.GradeManual, s.Finding.At, "this data source is in a check block; change its type to "+r.To+" by hand")
	case r.CanMove, !from.IsResource():
		refactor.Retype(s.Pass, s.Finding, from, to)
	default:
		s.Finding.Raise(rewrite.GradeManual, s.Finding.At, "the provider cannot move a state to "+r.To+", so a plain rename would destroy the object; "+
			"change the type, add a removed block with destroy = false for the old address, and an import block for the new one")
	}
}
