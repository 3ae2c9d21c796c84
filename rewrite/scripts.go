package rewrite

import (
	"cmp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// editScripts runs the transforms whose findings lie outside the module. Such a
// file is edited once, as plain text, so it is neither parsed nor formatted.
func (r *run) editScripts() {
	batch := edit.NewBatch(func(path string) *syntax.File { return r.scripts[path].File })
	for _, t := range r.Transforms {
		if !t.EditsScripts {
			continue
		}
		for _, f := range t.Run(&Pass{Set: r.Analyses.Analyse(r.current.Views()[0]), Options: r.Options, run: r}) {
			r.scripts[f.Script.Path] = &module.File{File: f.Script}
			if item, report := r.consider(t, f, batch); report {
				r.result.Items = append(r.result.Items, item)
			}
		}
	}
	histories := map[string]edit.History{}
	for path, after := range batch.Apply(histories) {
		r.result.Changes = append(r.result.Changes, Change{Path: path, Before: r.scripts[path].Src, Replacements: histories[path].Replacements(after), IsScript: true})
	}
	slices.SortFunc(r.result.Changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
}

// fileOnDisk returns a file of the module, or a script, as it was before the run.
func (r *run) fileOnDisk(path string) *module.File {
	return cmp.Or(r.onDisk.File(path), r.scripts[path])
}
