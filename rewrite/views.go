package rewrite

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

// With a .tf and a .tofu file of one name, each engine sees another module. A
// transform runs on both views, and what it finds about one block becomes one fix.

// findingKey is the same for the findings that two views have about one thing.
type findingKey struct {
	block addr.Address
	path  string // of a block without an address
	nth   int
}

// findInViews runs a transform on each view of the current module.
func (r *run) findInViews(t Transform, passes []*Pass) []Finding {
	findings := t.Run(passes[0])
	if len(passes) == 1 {
		return findings
	}
	others := t.Run(passes[1])
	keys, paired := r.keysOf(findings), make([]bool, len(findings))
	for i, key := range r.keysOf(others) {
		if at := slices.Index(keys, key); at >= 0 {
			findings[at], paired[at] = r.combined(findings[at], others[i]), true
		} else {
			findings = append(findings, r.combined(others[i], Finding{}))
		}
	}
	for i, isPaired := range paired {
		if !isPaired {
			findings[i] = r.combined(findings[i], Finding{})
		}
	}
	return findings
}

func (r *run) keysOf(findings []Finding) (keys []findingKey) {
	seen := map[findingKey]int{}
	for _, f := range findings {
		var key findingKey
		if f.At.Filename != "" {
			key.block = r.addressAt(f.At)
		}
		if !key.block.Exists() && f.At.Filename != "" && r.isShared(f.At.Filename) {
			key.path = f.At.Filename
		}
		seen[key]++
		key.nth = seen[key]
		keys = append(keys, key)
	}
	return keys
}

func (r *run) isShared(path string) bool { return isInBothViews(r.current.File(path)) }

func isInBothViews(f *module.File) bool { return f.Test || !f.IsShadowed && f.Shadows == "" }

// combined joins the findings of two views. They must agree on every edit in a file that both read.
func (r *run) combined(f, other Finding) Finding {
	shared := func(edits []edit.Edit) []edit.Edit {
		return slices.DeleteFunc(slices.Clone(edits), func(e edit.Edit) bool {
			return r.current.File(e.Path()) == nil || r.current.File(e.Path()).Test || !r.isShared(e.Path())
		})
	}
	if f.Grade != GradeManual && other.Grade != GradeManual && !edit.Same(shared(f.Edits), shared(other.Edits)) {
		f.Raise(GradeManual, f.At, "Terraform and OpenTofu read different files here, and would need different edits in a file that both read; make the .tf and .tofu files agree, and run again")
	}
	if other.Grade > f.Grade && !slices.ContainsFunc(other.Concerns, func(c Concern) bool { return c.Grade == other.Grade }) {
		f.Message = other.Message
	}
	f.Grade, f.outlastsPlan = max(f.Grade, other.Grade), f.outlastsPlan || other.outlastsPlan
	f.Concerns, f.Faults = append(f.Concerns, other.Concerns...), append(f.Faults, other.Faults...)
	f.Edits, f.Optional = append(f.Edits, other.Edits...), append(f.Optional, other.Optional...)
	for _, note := range other.Notes {
		f.Note(note)
	}
	f.Outside = slices.Concat(f.Outside, other.Outside)
	f.Cautions = slices.Concat(f.Cautions, other.Cautions)
	for _, advice := range other.Advice {
		f.Advise(advice)
	}
	return f
}
