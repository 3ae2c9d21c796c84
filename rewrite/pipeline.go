package rewrite

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Decision is what becomes of a finding.
type Decision int

// The decisions.
const (
	Apply    Decision = iota // report it, and apply its fix if it has one
	Leave                    // only report it
	Suppress                 // do not even report it
)

// Pipeline runs transforms on modules.
type Pipeline struct {
	Transforms []Transform
	Options    Options
	Analyses   *analysis.Shared
	Decide     func(Item) Decision
	// Frozen says why a file must not change, as a clause with the next step, or "".
	Frozen func(path string) string
	// RunsIn and After answer Pass.RunsIn and Pass.ModuleAfter. If they are nil, no other module is in the run.
	RunsIn func(transform, dir string) bool
	After  func(transform, dir string) *module.Module
	// Earlier returns the module as it was before the change that the run looks at. It is nil if there is no such change.
	Earlier func() *module.Module
}

// maxPasses is far more than fixes that wait for each other can take, beyond the passes of each transform.
const maxPasses = 200

// run is the state of the pipeline on one module.
type run struct {
	Pipeline
	onDisk, current *module.Module
	scripts         map[string]*module.File // the other files that findings lie in
	outside         *edit.Batch             // the edits of those files, by findings in the module
	histories       map[string]edit.History
	reasons         map[string]string // why each file is frozen
	order           []string          // the transform of each applied fix
	applied         map[itemKey][]int // by finding, its places in that order
	first           int               // the transform at which the next pass begins
	result          Result
}

type itemKey struct {
	ItemID
	message string
}

// Run applies the fixes of one transform at a time, so that no fix rests on
// code that another is changing, until a pass finds nothing to apply.
func (p Pipeline) Run(m *module.Module) Result {
	r := &run{
		Pipeline: p, onDisk: m, current: m, result: Result{Dir: m.Dir},
		scripts: map[string]*module.File{}, histories: map[string]edit.History{}, reasons: map[string]string{}, applied: map[itemKey][]int{},
	}
	r.outside = edit.NewBatch(func(path string) *syntax.File { return r.scripts[path].File })
	for pass := 1; r.pass(); pass++ {
		if pass == maxPasses+maxRepeats*len(r.Transforms) {
			r.bug(m.Dir, "its fixes do not settle")
		}
	}
	if len(r.result.Problems) == 0 {
		r.joinLocals()
		r.editOutside()
	}
	if len(r.result.Problems) > 0 {
		return Result{Dir: m.Dir, Problems: r.result.Problems, HasRuleMistake: r.result.HasRuleMistake}
	}
	for _, path := range slices.Sorted(maps.Keys(r.histories)) {
		r.result.Changes = append(r.result.Changes, edit.NewChange(m.File(path).File, r.current.File(path).File, r.histories[path]))
	}
	r.editScripts()
	slices.SortStableFunc(r.result.Items, func(a, b Item) int {
		return cmp.Or(cmp.Compare(a.Place.Path, b.Place.Path), cmp.Compare(a.Place.Start, b.Place.Start))
	})
	return r.result
}

// pass reports whether another must follow. After a rule's fix the next goes on at that rule,
// since there may be hundreds before it. The last pass is always a whole one.
func (r *run) pass() bool {
	var left []Item
	var notices diag.List
	var passes []*Pass
	for i, view := range r.current.Views() {
		passes = append(passes, &Pass{Set: r.Analyses.Analyse(view), Options: r.Options, run: r, view: i})
	}
	first := r.first
	r.first = 0
	pack, namesPack := "", true
	for i, t := range r.Transforms {
		if t.Pack != pack { // a pack has the name of its provider, and most modules use few of them
			pack, namesPack = t.Pack, t.Pack == "" || r.current.MayHold(syntax.Needle{Word: t.Pack})
		}
		if t.EditsScripts || i < first || !namesPack {
			continue
		}
		findings := r.findInViews(t, passes)
		if len(findings) == 0 {
			continue
		}
		if r.fail(r.faults(findings)...); len(r.result.Problems) > 0 {
			return false
		}
		batch := edit.NewBatch(func(path string) *syntax.File { return r.current.File(path).File })
		for _, f := range findings {
			if item, report := r.consider(t, f, batch); report && item.Applied {
				r.result.Items = append(r.result.Items, item)
			} else if report && f.isNotice {
				notices = append(notices, diag.Diagnostic{Path: item.Place.Path, Line: item.Place.Line(), Message: f.Message})
			} else if report {
				left = append(left, item)
			}
		}
		if content := batch.Apply(r.histories); len(content) > 0 {
			if t.Rule != nil {
				r.first = i
			}
			r.advance(content)
			return len(r.result.Problems) == 0
		}
	}
	if first > 0 {
		return true
	}
	r.fail(r.faults(nil)...)
	r.result.Items = append(r.result.Items, left...)
	r.result.Warnings, r.result.HasNotice = notices, notices != nil
	return false
}

// joinLocals comes last, since which blocks are neighbours depends on which fixes were wanted.
func (r *run) joinLocals() {
	batch := edit.NewBatch(func(path string) *syntax.File { return r.current.File(path).File })
	for path, history := range r.histories {
		if after := r.current.File(path).File; !after.IsJSON() {
			batch.JoinNewLocals(r.onDisk.File(path).File, after, history)
		}
	}
	if content := batch.Apply(r.histories); len(content) > 0 {
		r.advance(content)
	}
}

// faults returns what keeps the findings from being trusted: a file of the module
// that they needed and that is invalid, or else a fault that they name themselves.
func (r *run) faults(findings []Finding) diag.List {
	faults := r.current.Faults()
	if len(faults) == 0 {
		for _, f := range findings {
			faults = append(faults, f.Faults...)
		}
	}
	return faults.FirstPerFile()
}

func (r *run) show(path string) string { return r.Analyses.Deployments.Show(path) }

// consider adds a finding's fix to the batch if it is wanted and fits.
func (r *run) consider(t Transform, f Finding, batch *edit.Batch) (item Item, report bool) {
	r.noteOutside(f)
	f.requireValidNames()
	r.checkJoined(&f)
	edits := r.permitted(&f)
	item = r.item(t, f)
	decision := r.Decide(item)
	if decision != Apply || item.Grade == GradeManual {
		return item, decision != Suppress
	}
	own, outside := r.split(f, edits)
	if !batch.Add(item.ID, own) {
		return item, false // the next pass finds it again
	}
	if !r.outside.Add(item.ID, outside) {
		r.bug(item.Place.Path, "the fixes of "+t.Name+" overlap outside the module")
	}
	item.Applied, item.IsLater = true, r.current != r.onDisk
	return item, r.noteApplied(t, item)
}

// permitted returns a fix's edits, and makes it manual if it needs a frozen file.
func (r *run) permitted(f *Finding) []edit.Edit {
	if f.Grade == GradeManual {
		return nil
	}
	edits := slices.Clip(f.Edits)
	for _, e := range edits {
		if reason := r.frozen(e.Path()); reason != "" {
			f.Raise(GradeManual, f.At, fmt.Sprintf("the fix needs an edit in %s, which %s", r.show(e.Path()), reason))
			return nil
		}
	}
	for _, e := range f.Optional {
		if reason := r.frozen(e.Path()); reason != "" {
			f.Notes = append(f.Notes, fmt.Sprintf("%s in %s, which %s", e.IfLeftOut, r.show(e.Path()), reason))
		} else {
			edits = append(edits, e.Edit)
		}
	}
	return edits
}

func (r *run) frozen(path string) string {
	if path == "" {
		return ""
	}
	return r.whyFrozen(r.fileOnDisk(path))
}

func (r *run) whyFrozen(f *module.File) string {
	reason, known := r.reasons[f.Path]
	if !known {
		reason = r.Frozen(f.Path)
		if other := r.Analyses.Deployments.Overwriter(r.current.Dir, f.Path); other != "" {
			reason = "Terragrunt replaces with " + other + "; make the change there"
		}
		if f.IsGenerated() {
			reason = `is generated ("DO NOT EDIT"); make the change in what generates it`
		}
		r.reasons[f.Path] = reason
	}
	return reason
}

// advance moves on to new content, once the old and the new have both parsed.
func (r *run) advance(content map[string][]byte) {
	next := r.current.With(content)
	for _, path := range slices.Sorted(maps.Keys(content)) {
		before := r.current.File(path).File
		if len(r.histories[path]) == 1 {
			if err := before.Check(); err != nil {
				r.fail(*err)
				continue
			}
		}
		switch err := next.File(path).Check(); {
		case err != nil && syntax.IsLimit(*err):
			r.fail(diag.Diagnostic{Path: path, Message: "with the fixes applied, " + err.Message})
		case err != nil:
			r.bug(path, "its result does not parse ("+err.Message+")")
		}
	}
	r.current = next
}

func (r *run) bug(path, what string) { r.fail(diag.Bug(path, what)) }

func (r *run) fail(faults ...diag.Diagnostic) {
	r.result.Problems = append(r.result.Problems, faults...)
}
