package store

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/tfmend/tfmend/rewrite/internal/group"
)

// Write journals the groups and then writes them. It returns an error for each
// group, in order, which is nil if the group was written. A group that fails is
// left as it was, unless its error says to run undo, and the others go on.
//
// A symlink is written at its target. Groups may share a file if they agree on
// its content; they then succeed or fail together. Write may be called again in
// the same run, with Before as the last call left it.
func (t *Tree) Write(groups []Group) []error {
	batches, batchOf := batchGroups(groups)
	for _, b := range pending(batches) {
		b.err = t.admit(b)
	}
	if ready := pending(batches); len(ready) > 0 {
		t.journalAndReplace(ready)
	}
	errs := make([]error, len(groups))
	for i, b := range batchOf {
		errs[i] = b.err
	}
	return errs
}

// batchGroups resolves the paths, and joins groups that share a file.
func batchGroups(groups []Group) (batches, batchOf []*batch) {
	paths := make([][]string, len(groups))
	unresolved := make([]error, len(groups))
	for i, group := range groups {
		for _, file := range group {
			path, err := realPath(file.Path)
			if err != nil {
				unresolved[i], path = unreadable(file.Path, err), file.Path
			}
			paths[i] = append(paths[i], path)
		}
	}
	batchOf = make([]*batch, len(groups))
	for _, part := range group.Connected(paths) {
		b := &batch{}
		seen := map[string]File{}
		for _, i := range part {
			batchOf[i] = b
			b.err = errors.Join(b.err, unresolved[i])
			for k, file := range groups[i] {
				other, shared := seen[paths[i][k]]
				seen[paths[i][k]] = file
				switch {
				case shared && (!bytes.Equal(other.Before, file.Before) || !bytes.Equal(other.After, file.After)):
					b.err = fmt.Errorf("%s: modules that share this file need different edits; give each its own copy", file.Path)
				case !shared && !bytes.Equal(file.Before, file.After):
					b.files = append(b.files, target{File: file, real: paths[i][k]})
				}
			}
		}
		batches = append(batches, b)
	}
	return batches, batchOf
}

// admit checks a batch before it is journalled, so that one that must fail leaves no record.
func (t *Tree) admit(b *batch) error {
	var paths []rawPath
	for _, f := range b.files {
		// A rollback restores the run's first Before, which would lose an edit made since.
		if last, ok := t.written[f.real]; ok && last != digest(f.Before) {
			return changed(f.Path)
		}
		paths = append(paths, rawPath(f.real))
	}
	if err := t.lock.extend(paths); err != nil { // a link's target may lie outside the tree
		return err
	}
	return b.check()
}

func (t *Tree) journalAndReplace(batches []*batch) {
	if err := t.announce(batches); err != nil {
		for _, b := range batches {
			b.err = fmt.Errorf("%s: not written: %w", b.files[0].Path, err)
		}
		return
	}
	replace(batches, t.journal.id)

	var failed []int
	for i, b := range batches {
		switch {
		case b.torn:
			t.torn = true
		case b.err != nil:
			failed = append(failed, i)
		default:
			for _, f := range b.files {
				t.written[f.real] = digest(f.After)
			}
		}
	}
	if len(failed) > 0 {
		// If this record is lost, undo is still safe, but reports later edits of these files as conflicts.
		_ = t.journal.append(record{Failed: failed})
	}
}

// announce makes the originals durable, with one sync however many they are.
func (t *Tree) announce(batches []*batch) error {
	if t.journal == nil {
		j, err := t.cache.newJournal(t.header)
		if err != nil {
			return err
		}
		t.journal, t.written = j, map[string]string{}
	}
	var r record
	for _, b := range batches {
		var entries []entry
		for _, f := range b.files {
			entries = append(entries, entry{Path: rawPath(f.real), Before: f.Before, After: digest(f.After)})
		}
		r.Groups = append(r.Groups, entries)
	}
	return t.journal.append(r)
}
