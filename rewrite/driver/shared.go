package driver

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
)

// reconcile settles the files that several modules read. A linked file changes
// only if every one of them wants the same bytes, and a test file if their
// changes add up. Else it is frozen, and those that wanted to change it run again.
func (p *Proposal) reconcile() {
	witnesses := map[string]rewrite.Result{}
	for disputed := true; disputed; {
		wanted := map[string][]int{}
		p.merged = map[string][]byte{}
		for i, result := range p.modules {
			for _, change := range result.Changes {
				wanted[change.Path] = append(wanted[change.Path], i)
			}
		}
		again := map[int]bool{}
		for _, path := range slices.Sorted(maps.Keys(wanted)) {
			if p.addsUp(path, wanted[path]) {
				continue
			}
			if objector := p.objector(path, wanted, witnesses); objector != "" {
				p.shared[path] = fmt.Sprintf("is also read by %s, where the same edit is not known to be right; fix both in one run, or give each its own copy", p.tree.Show(objector))
				for _, i := range wanted[path] {
					again[i] = true
				}
			}
		}
		for i := range again {
			p.modules[i] = p.run(p.modules[i].Dir)
		}
		disputed = len(again) > 0
		clear(witnesses)
	}
}

// addsUp merges the changes of several modules to a test file that none links to.
func (p *Proposal) addsUp(path string, modules []int) bool {
	if len(modules) < 2 || len(p.tree.Readers(path)) > 0 {
		return false
	}
	var changes []rewrite.Change
	for _, i := range modules {
		at := slices.IndexFunc(p.modules[i].Changes, func(c rewrite.Change) bool { return c.Path == path })
		changes = append(changes, p.modules[i].Changes[at])
	}
	merged, ok := merge(changes)
	if ok {
		p.merged[path] = merged.After
	}
	return ok
}

// withMerged gives each test file the changes of all modules.
func (p *Proposal) withMerged(changes []rewrite.Change) []rewrite.Change {
	changes = slices.Clone(changes)
	for i, change := range changes {
		if content, ok := p.merged[change.Path]; ok {
			changes[i].After = content
		}
	}
	return changes
}

// onlyStores reports whether m merely holds a file that modules of this run
// link to. They know what its names mean, so the findings in it are theirs.
func (p *Proposal) onlyStores(m *module.Module, path string) bool {
	return filepath.Dir(path) == m.Dir && slices.ContainsFunc(p.tree.Readers(path), func(dir string) bool {
		return dir != m.Dir && p.tree.Covers(dir) && !p.settings.at(dir).excluded(dir)
	}) && m.IsFragment(path)
}

func contentOf(result rewrite.Result, path string) []byte {
	for _, change := range result.Changes {
		if change.Path == path {
			return change.After
		}
	}
	return nil
}

// objector returns a module that reads a file and does not want its new content, or "".
func (p *Proposal) objector(path string, wanted map[string][]int, witnesses map[string]rewrite.Result) string {
	content := contentOf(p.modules[wanted[path][0]], path)
	agrees := map[string]bool{}
	for _, i := range wanted[path] {
		if agrees[p.modules[i].Dir] = bytes.Equal(contentOf(p.modules[i], path), content); !agrees[p.modules[i].Dir] {
			return p.modules[i].Dir
		}
	}
	for _, reader := range p.tree.Readers(path) {
		if agrees[reader] || reader == filepath.Dir(path) && p.workspace.Load(reader).IsFragment(path) {
			continue
		}
		// A module outside this run gets none of its own edits, so it must need none.
		witness, asked := witnesses[reader]
		if !asked {
			witness = p.run(reader)
			witnesses[reader] = witness
		}
		if contentOf(witness, path) == nil || slices.ContainsFunc(witness.Changes, func(c rewrite.Change) bool {
			return wanted[c.Path] == nil || !bytes.Equal(c.After, contentOf(p.modules[wanted[c.Path][0]], c.Path))
		}) {
			return reader
		}
	}
	return ""
}
