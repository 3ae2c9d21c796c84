package rewrite

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/diag"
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
	if now == p {
		p.try(f)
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
		if fault := next.File(path).Check(); fault != nil && p.Module.File(path).Check() == nil && refuses(f, fault) {
			clear(histories)
			return p
		}
	}
	return &Pass{Set: p.run.Analyses.Analyse(next), Options: p.Options, run: p.run}
}

// try checks edits that stay as they are. It parses only the blocks that they change, since a file may have thousands of findings.
func (p *Pass) try(f *Finding) {
	tried := map[string]bool{}
	for _, e := range f.Edits {
		file := p.Module.File(e.Path())
		if f.Grade == GradeManual || file == nil || file.IsJSON() || tried[file.Path] {
			continue
		}
		tried[file.Path] = true
		for _, s := range edit.SectionsOf(file.File, f.Edits) {
			text := edit.Copy(file.File, hcl.Range{Start: hcl.Pos{Byte: s.Start}, End: hcl.Pos{Byte: s.End}}, f.Edits...)
			if _, broken := s.Blocks(); broken == nil && refuses(f, (&syntax.File{Path: file.Path, Src: []byte(text)}).Check()) {
				return
			}
		}
	}
}

// refuses makes a finding manual if its result has a fault. Steps are data, and may ask for what the language cannot hold.
func refuses(f *Finding, fault *diag.Diagnostic) bool {
	if fault == nil || syntax.IsLimit(*fault) { // the pipeline reports a limit
		return false
	}
	what, _, _ := strings.Cut(fault.Message, ". ")
	f.Raise(GradeManual, f.At, "the result of the steps would not be valid here ("+what+"); make the change by hand")
	return true
}
