package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/internal/group"
)

// Undo is the plan for restoring the files of a run. Apply carries it out.
type Undo struct {
	Run
	// Changes is what Apply writes, by absolute path: Before is the file as it is
	// now, and After the original. It is empty if the files are back already.
	Changes []File
	// Refusals name the files that cannot be restored, such as those edited since.
	// Their groups are not in Changes.
	Refusals []error
	// Deleted holds the directories that have lost the files of the run and hold no module any more.
	Deleted []string

	journal *journal
	lock    *lock
	paths   []string // every file that the run may have written
	batches []*batch
}

// LastRun finds the newest run that was started in dir, or was given a tree that
// contains dir or lies in it, and locks that run's trees until Close. The error
// is ErrNoRun if there is none, and ErrBusy if the trees are locked.
// A missing file counts as deleted with its module unless isModule holds for its directory.
func LastRun(dir string, isModule func(dir string) bool) (*Undo, error) {
	c, err := openCache()
	if err != nil {
		return nil, err
	}
	resolved, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	j, l, err := c.lockLast(rawPath(resolved))
	if errors.Is(err, ErrNoRun) {
		return nil, fmt.Errorf("%s: %w; run undo in the directory that was fixed, as the user who fixed it", resolved, err)
	}
	if err != nil {
		return nil, err
	}
	u, err := prepareUndo(j, isModule)
	if err == nil {
		var files []rawPath // which may lie outside the trees, behind symlinks
		for _, path := range u.paths {
			files = append(files, rawPath(path))
		}
		err = l.extend(files)
	}
	if err != nil {
		l.release()
		return nil, err
	}
	u.lock = l
	return u, nil
}

// Close releases the lock.
func (u *Undo) Close() { u.lock.release() }

// history is what a run did to one file.
type history struct {
	original []byte
	written  []string // digests; after a kill the file may hold any of them
}

func prepareUndo(j *journal, isModule func(string) bool) (*Undo, error) {
	groups, err := j.readGroups()
	if err != nil {
		return nil, err
	}
	histories := map[string]*history{}
	firstSeen := make([][]string, len(groups))
	sets := make([][]string, len(groups))
	for i, group := range groups {
		for _, e := range group {
			path := string(e.Path)
			if histories[path] == nil {
				histories[path] = &history{original: e.Before}
				firstSeen[i] = append(firstSeen[i], path)
			}
			histories[path].written = append(histories[path].written, e.After)
			sets[i] = append(sets[i], path)
		}
	}
	u := &Undo{Run: j.run(), journal: j}
	for _, part := range group.Connected(sets) {
		var paths []string
		for _, i := range part {
			paths = append(paths, firstSeen[i]...)
		}
		u.addGroup(paths, histories, isModule)
	}
	slices.SortFunc(u.Changes, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return u, nil
}

// addGroup plans to restore all of paths or none: half a fix would not plan.
func (u *Undo) addGroup(paths []string, histories map[string]*history, isModule func(string) bool) {
	u.paths = append(u.paths, paths...)
	var b batch
	var refusals []error
	for _, path := range paths {
		h := histories[path]
		now, _, err := readRegular(path)
		f := target{File: File{Path: path, Before: now, After: h.original}, real: path}
		switch {
		case errors.Is(err, os.ErrNotExist) && !isModule(filepath.Dir(path)): // git leaves what it ignores, such as .terraform
			if !slices.Contains(u.Deleted, filepath.Dir(path)) {
				u.Deleted = append(u.Deleted, filepath.Dir(path))
			}
			continue
		case err != nil:
			err = unreadable(path, err)
		case bytes.Equal(now, h.original):
			continue
		case !slices.Contains(h.written, digest(now)) && !isTorn(path, u.journal.id, now):
			err = fmt.Errorf("%s: was edited after tfmend wrote it, so its module was not restored; take that edit back and run `tfmend undo`", path)
		default:
			err = f.check()
		}
		if err != nil {
			refusals = append(refusals, err)
		}
		b.files = append(b.files, f)
	}
	if len(refusals) > 0 {
		u.Refusals = append(u.Refusals, refusals...)
		return
	}
	u.batches = append(u.batches, &b)
	for _, f := range b.files {
		u.Changes = append(u.Changes, f.File)
	}
}

// Apply writes Changes and removes the temporary files that a kill left behind.
// If that restores the whole run, it forgets the run, so that the next undo goes
// to the one before. The error does not repeat Refusals.
func (u *Undo) Apply() error {
	j, stateBefore := u.journal, u.journal.state
	if len(u.Changes) > 0 { // from here on, a kill leaves the tree half restored
		if err := j.setState(stateUnfinished); err != nil {
			return err
		}
	}
	var present []string
	for _, path := range u.paths {
		_ = os.Remove(tempPath(path, j.id)) // most do not exist
		if _, err := os.Lstat(path); err == nil {
			present = append(present, path)
		}
	}
	replace(u.batches, j.id)

	errs := []error{flushDirsOf(present)} // the originals must be durable before the journal is deleted
	for _, b := range u.batches {
		errs = append(errs, b.err)
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("%w\nnot everything is restored; `tfmend undo` goes on from here", err)
	}
	if len(u.Refusals) > 0 {
		return j.setState(stateBefore)
	}
	return j.remove()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, os.ErrNotExist)
}
