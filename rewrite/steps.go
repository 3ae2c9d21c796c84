package rewrite

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Step is a part of a fix. It adds its edits to the finding, and grades it.
type Step func(*Pass, *Finding)

// InSteps makes one fix of several steps, each of which sees the module as those before it left it.
func (p *Pass) InSteps(f *Finding, steps ...Step) {
	now, histories := p, map[string]edit.History{}
	for _, step := range steps {
		if f.Grade != GradeManual {
			now = now.after(f, histories)
		}
		if f.Grade == GradeManual {
			return
		}
		known := len(f.Concerns)
		step(now, f)
		for i, c := range f.Concerns[known:] {
			if history := histories[c.At.Filename]; history != nil && c.At != f.At {
				file := now.Module.File(c.At.Filename)
				f.Concerns[known+i].At = file.Range(history.Original(file.Span(c.At)))
			}
		}
	}
	if now == p { // the edits stay as they are, and are only tried
		tried := *f
		tried.Edits = slices.Clone(f.Edits)
		if f.Grade != GradeManual && p.after(&tried, histories) == p {
			f.Grade, f.Concerns = tried.Grade, tried.Concerns
		}
		return
	}
	now = now.after(f, histories)
	for _, path := range slices.Sorted(maps.Keys(histories)) {
		for _, r := range histories[path].Replacements(now.Module.File(path).Src) {
			f.Edit(edit.Replace(p.Module.File(path).Range(r.Start, r.End), r.Text))
		}
	}
}

// after takes the edits in the module's own files out of a finding, and returns a pass on what they make.
// Steps are data, and may ask for what the language cannot hold. That makes this one finding manual.
func (p *Pass) after(f *Finding, histories map[string]edit.History) *Pass {
	var own []edit.Edit
	for _, optional := range f.Optional {
		own = append(own, optional.Edit)
	}
	f.Edits = slices.DeleteFunc(f.Edits, func(e edit.Edit) bool {
		isOwn := p.Module.File(e.Path()) != nil
		if isOwn {
			own = append(own, e)
		}
		return isOwn
	})
	if f.Optional = nil; own == nil {
		return p
	}
	batch := edit.NewBatch(func(path string) *syntax.File { return p.Module.File(path).File })
	batch.Add(ItemID{}, own)
	content := batch.Apply(histories)
	next := p.Module.With(content)
	for _, path := range slices.Sorted(maps.Keys(content)) {
		before := p.Module.File(path).File
		// The pipeline reports a limit, and a file that was broken already.
		if fault := next.File(path).Check(); fault != nil && !syntax.IsLimit(*fault) && before.Check() == nil {
			what, _, _ := strings.Cut(fault.Message, ". ")
			f.Raise(GradeManual, f.At, "the result of the steps would not be valid here ("+what+"); make the change by hand")
			clear(histories)
			return p
		}
	}
	return &Pass{Set: p.run.Analyses.Analyse(next), Options: p.Options, run: p.run}
}
