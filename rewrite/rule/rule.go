// Package rule reads rules, and turns each into a transform. A rule is data: it
// runs no program, and all that it changes goes through the core's operations.
package rule

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/refactor/setting"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Rule is a change to every block that it matches.
type Rule struct {
	Name, Message string
	Grade         rewrite.Grade // the best that a finding can get
	Match         []Pattern
	Where, Unless []Condition
	Has           []setting.Path    // the settings that a block must write
	Providers     []module.Provider // of which a block must be one; none for any
	Needs         []Need
	Steps         []Step

	block *syntax.Block
}

// Need is the first version of a provider that has what a rule writes.
type Need struct{ Provider, Version string }

// Step is one operation of a rule.
type Step struct {
	Operation Operation
	Path      setting.Path // none for a change of type
	Title     string       // what it does, after "the fix"
	Inner     []Step       // on each resource that an extraction makes
}

// Operation is one of package setting's, or a Retype.
type Operation interface{ Apply(setting.Subject) }

// Transform returns the rule as something that the pipeline runs.
func (r *Rule) Transform() rewrite.Transform {
	t := rewrite.Transform{
		Name: r.Name, Summary: r.Message, Page: r.page(), Run: r.run,
		Rule: &rewrite.Origin{Path: r.block.File.Path, Line: r.block.Range.Start.Line},
	}
	for _, pattern := range r.Match {
		t.Needles = append(t.Needles, pattern.needle)
	}
	return t
}

// page shows the rule as it is written, in a fence that its text cannot close.
func (r *Rule) page() string {
	var comments []string
	for _, comment := range slices.Backward(r.block.CommentsAbove()) {
		comments = append(comments, comment+"\n")
	}
	code := strings.ReplaceAll(strings.Join(comments, "")+r.block.File.Text(r.block.Range), "\r\n", "\n")
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return "# " + r.Name + "\n\n## Rule\n\n" + fence + "hcl\n" + code + "\n" + fence + "\n"
}

func (r *Rule) run(p *rewrite.Pass) (found []rewrite.Finding) {
	for _, d := range r.subjects(p.Module) {
		if f, applies := r.finding(p, d); applies {
			found = append(found, f)
		}
	}
	return found
}

func (r *Rule) finding(p *rewrite.Pass, d *module.Decl) (_ rewrite.Finding, applies bool) {
	at := r.placeIn(d)
	if r.Steps == nil {
		return rewrite.Manual(at, r.Message), true
	}
	f := rewrite.Review(at, r.Message)
	f.Grade = rewrite.GradeSafe
	fix := fixer{subject: d}
	p.InSteps(&f, fix.stepsFor(r.Steps)...)
	switch {
	case len(f.Edits) == 0 && f.Grade != rewrite.GradeManual:
		return f, false
	case r.Grade == rewrite.GradeManual:
		return rewrite.Manual(at, r.Message), true
	case d.DeclaredTwice:
		f.Raise(rewrite.GradeManual, at, d.Address.String()+" is declared twice; remove one of the two")
	}
	f.Grade, f.Title = max(f.Grade, r.Grade), fix.title()
	for _, need := range r.Needs {
		if f.Grade == rewrite.GradeManual {
			break
		}
		refactor.RaiseProviderFloor(p, &f, deployment.ProviderVersion{Provider: need.providerFor(p.Module, d), Version: need.Version})
	}
	return f, true
}

// providerFor takes the name that a block's type starts with for the block's own provider, whatever the module calls that.
func (n Need) providerFor(m *module.Module, d *module.Decl) module.Provider {
	if d.Address.Kind != addr.KindModule {
		if own := m.ProviderOfBlock(d); n.Provider == d.Address.Provider() || strings.HasPrefix(own.Type+"-", n.Provider+"-") {
			return own
		}
	}
	return m.ProviderNamed(n.Provider)
}

// placeIn returns the first setting that a step names, or else the block's header.
func (r *Rule) placeIn(d *module.Decl) hcl.Range {
	for _, step := range r.Steps {
		if step.Path == nil {
			break
		}
		if set, isSet := step.Operation.(setting.Set); isSet && set.OnlyIfAbsent {
			continue
		}
		if written := setting.Written(d, step.Path); written != nil {
			return written[0].NameRange
		}
	}
	return d.Header
}
