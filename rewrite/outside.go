package rewrite

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// One fix may reach beyond its module, into callers, variable files and scripts. Those
// files are edited once, as they are on disk, and only together with the module's own.

// EditIn adds an edit of a file that may lie outside the module.
func (f *Finding) EditIn(file *syntax.File, e edit.Edit) {
	f.Outside = append(f.Outside, file)
	f.Edit(edit.InBytes(file, e))
}

// RaiseIn is Raise for a reason in a file that may lie outside the module.
func (f *Finding) RaiseIn(grade Grade, file *syntax.File, at hcl.Range, reason string) {
	f.Outside = append(f.Outside, file)
	f.Raise(grade, file.Range(file.Span(at)), reason)
}

// IsEditedOutside reports whether an earlier fix of the run has changed a range of a file outside the module.
// Such a file is always seen as it is on disk.
func (p *Pass) IsEditedOutside(file *syntax.File, at hcl.Range) bool {
	start, end := file.Span(at)
	return p.run.outside.Changes(edit.Span{Path: file.Path, Start: start, End: end})
}

func (r *run) noteOutside(f Finding) {
	for _, file := range f.Outside {
		if r.fileOnDisk(file.Path) == nil {
			r.scripts[file.Path] = &module.File{File: file}
		}
	}
}

// split parts the edits of the module's files from those that a finding makes outside it.
func (r *run) split(f Finding, edits []edit.Edit) (own, outside []edit.Edit) {
	for _, e := range edits {
		if f.Script == nil && r.scripts[e.Path()] != nil {
			outside = append(outside, e)
		} else {
			own = append(own, e)
		}
	}
	return own, outside
}

func (r *run) editOutside() {
	histories := map[string]edit.History{}
	content := r.outside.Apply(histories)
	for _, path := range slices.Sorted(maps.Keys(content)) {
		before, after := r.scripts[path].File, &syntax.File{Path: path, Src: content[path]}
		change := Change{Path: path, Before: before.Src, Replacements: histories[path].Replacements(after.Src), IsScript: true}
		if r.scripts[path].IsConfig() {
			if fault := cmp.Or(before.Check(), after.Check()); fault != nil {
				r.fail(*fault)
			}
		}
		if r.scripts[path].IsConfig() || r.scripts[path].IsVarFile() {
			change = edit.NewChange(before, after, histories[path])
		}
		change.IsOutside = true
		r.result.Changes = append(r.result.Changes, change)
	}
}
