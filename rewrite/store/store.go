// Package store puts new bytes into existing files so that they can be taken
// back: it locks a tree, journals the originals, replaces files by rename, and
// undoes a run, even one that was killed. It knows nothing of HCL, creates and
// deletes no source file, and neither prints nor asks. docs/journal.md has the
// rules and the format.
package store

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// File is a change to one file.
type File struct {
	Path          string
	Before, After []byte // Before is what the file must still hold
}

// Group is files that are written together or not at all, such as one module's.
type Group []File

// Tree is a set of locked directories. Its writes make up one run, until Keep
// or Rollback ends that; the next Write then starts another. It is not safe for
// concurrent use.
type Tree struct {
	cache  cache
	lock   *lock
	header header

	journal *journal          // nil until the run's first write
	written map[string]string // the digest of what the run last put in each file
	torn    bool              // a group is half written and could not be put back
}

// Lock locks the trees at paths, where a file stands for its directory. It does
// not wait: if another run holds a tree that overlaps, the error is ErrBusy.
// The command, such as "fix", names the run to others.
func Lock(command string, paths ...string) (*Tree, error) {
	c, err := openCache()
	if err != nil {
		return nil, err
	}
	trees, err := treesAt(paths)
	if err != nil {
		return nil, err
	}
	cwd, err := realPath(".")
	if err != nil {
		return nil, err
	}
	l, err := c.acquire(command, trees)
	if err != nil {
		return nil, err
	}
	return &Tree{cache: c, lock: l, header: header{
		Version: formatVersion, Command: command, Dir: rawPath(cwd), Trees: trees, Lock: l.id,
	}}, nil
}

// Unlock releases the tree. A run that was neither kept nor rolled back stays unfinished.
func (t *Tree) Unlock() { t.lock.release() }

// Keep ends the run and makes it the one that undo takes back. A run that wrote
// nothing leaves no trace. After an error the run stays unfinished.
func (t *Tree) Keep() error {
	j, written, torn := t.endRun()
	switch {
	case j == nil:
		return nil
	case torn:
		return errors.New("a module is half written; run `tfmend undo` to restore it")
	case len(written) == 0:
		return j.remove()
	}
	if err := flushDirsOf(slices.Collect(maps.Keys(written))); err != nil {
		return fmt.Errorf("%w; check the disk, then run `tfmend undo`", err)
	}
	if err := j.setState(stateKept); err != nil {
		return err
	}
	t.cache.prune(time.Now())
	return nil
}

// Rollback ends the run by restoring every file that it wrote, and forgets it.
// The group of a file that someone else has edited meanwhile is left and named
// in the error, and the run then stays unfinished.
func (t *Tree) Rollback() error {
	j, _, _ := t.endRun()
	if j == nil {
		return nil
	}
	u, err := prepareUndo(j, exists)
	if err == nil {
		err = errors.Join(append(u.Refusals, u.Apply())...)
	}
	if err != nil {
		return fmt.Errorf("not every file could be put back:\n%w", err)
	}
	return nil
}

func (t *Tree) endRun() (j *journal, written map[string]string, torn bool) {
	j, written, torn = t.journal, t.written, t.torn
	t.journal, t.written, t.torn = nil, nil, false
	return j, written, torn
}

// cache is the directory that holds the journals and locks of all trees.
type cache string

func (c cache) journalDir() string { return filepath.Join(string(c), "journal") }
func (c cache) lockDir() string    { return filepath.Join(string(c), "locks") }

func findCache() (cache, error) {
	if dir := os.Getenv("TFMEND_CACHE_DIR"); dir != "" {
		abs, err := filepath.Abs(dir)
		return cache(abs), err
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no place for the journal: %w; set TFMEND_CACHE_DIR to a directory", err)
	}
	return cache(filepath.Join(dir, "tfmend")), nil
}

// openCache finds the cache and creates what is missing of it.
func openCache() (cache, error) {
	c, err := findCache()
	if err != nil {
		return "", err
	}
	for _, dir := range []string{c.journalDir(), c.lockDir()} {
		err := os.MkdirAll(dir, 0o700)
		if err == nil {
			err = os.Chmod(dir, 0o700) // it may have been there already
		}
		if err != nil {
			return "", cacheError(err)
		}
	}
	return c, nil
}

func cacheError(err error) error {
	return fmt.Errorf("cannot use the journal: %w; set TFMEND_CACHE_DIR to a writable directory with free space", err)
}
