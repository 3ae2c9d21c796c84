package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// A batch is files that are replaced together or not at all.
type batch struct {
	files []target
	err   error
	torn  bool // some files were replaced, and could not be put back
}

// A target is a File with its symlinks resolved. The File's own Path is for messages.
type target struct {
	File
	real    string
	inPlace bool // a new file could not get its owner and group, so it is overwritten
}

// pending returns the batches that have work to do and have not failed.
func pending(batches []*batch) []*batch {
	var left []*batch
	for _, b := range batches {
		if b.err == nil && len(b.files) > 0 {
			left = append(left, b)
		}
	}
	return left
}

// replace writes every temporary file before it renames any: a full disk then
// shows while nothing has changed, and one flush serves them all.
func replace(batches []*batch, runID string) {
	var temps []string
	for _, b := range pending(batches) {
		b.err = b.stage(runID)
		if b.err != nil {
			b.removeTemps(runID)
			continue
		}
		for _, f := range b.files {
			temps = append(temps, tempPath(f.real, runID))
		}
	}
	flushErr := flushFiles(temps)
	for _, b := range pending(batches) {
		if flushErr != nil {
			b.err = unwritable(b.files[0].Path, flushErr)
		} else {
			b.err = b.commit(runID)
		}
		if b.err != nil {
			b.removeTemps(runID)
		}
	}
}

// tempPath is hidden and does not end in .tf, so engines skip it. It is made
// from the run's id, so undo can find it.
func tempPath(path, runID string) string {
	return filepath.Join(filepath.Dir(path), ".tfmend-"+digest([]byte(runID + filepath.Base(path)))[:24]+".tmp")
}

func (b *batch) removeTemps(runID string) {
	for _, f := range b.files {
		_ = os.Remove(tempPath(f.real, runID)) // most do not exist
	}
}

func (b *batch) stage(runID string) error {
	for i := range b.files {
		f := &b.files[i]
		if err := f.writeTemp(runID, f.After); err != nil {
			return unwritable(f.Path, err)
		}
	}
	return nil
}

func (t *target) writeTemp(runID string, content []byte) error {
	original, err := os.Lstat(t.real)
	if err != nil {
		return err
	}
	var f *os.File
	err = steps(
		step{"create", func() (err error) {
			f, err = os.OpenFile(tempPath(t.real, runID), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
			return err
		}},
		step{"write", func() error { _, err := f.Write(content); return err }},
		step{"chown", func() error { return copyOwner(f, original) }},
		step{"chmod", func() error { return f.Chmod(original.Mode()) }}, // last: chown clears set-id bits
	)
	if f != nil && errors.Is(err, syscall.EPERM) {
		t.inPlace, err = true, canOverwrite(t.real)
	}
	if f != nil {
		err = errors.Join(err, f.Close())
	}
	return err
}

func (b *batch) commit(runID string) error {
	if err := b.check(); err != nil { // again, as the flush can take a while
		return err
	}
	for i, f := range b.files {
		if err := f.install(runID); err != nil {
			b.removeTemps(runID) // which makes room for the originals
			written := b.files[:i]
			if f.inPlace {
				written = b.files[:i+1]
			}
			if backErr := putBack(written, runID); backErr != nil {
				b.torn = true
				return fmt.Errorf("%s: cannot write: %w; its module is half written, so run `tfmend undo`", f.Path, err)
			}
			return unwritable(f.Path, err)
		}
	}
	return nil
}

// install gives the file the content of its temporary file.
func (t target) install(runID string) error {
	if t.inPlace {
		return overwrite(t.real, tempPath(t.real, runID))
	}
	return steps(step{"rename", func() error { return rename(tempPath(t.real, runID), t.real) }})
}

func putBack(files []target, runID string) error {
	for _, f := range files {
		temp := tempPath(f.real, runID)
		if err := f.writeTemp(runID, f.Before); err != nil {
			return err
		}
		if err := flushFiles([]string{temp}); err != nil {
			return err
		}
		if err := f.install(runID); err != nil {
			return err
		}
		if err := flushDirsOf([]string{f.real}); err != nil {
			return err
		}
	}
	return nil
}

// check reports every file of the batch that must not be replaced.
func (b *batch) check() error {
	var errs []error
	for _, f := range b.files {
		errs = append(errs, f.check())
	}
	return errors.Join(errs...)
}

func (t target) check() error {
	content, info, err := readRegular(t.real)
	switch {
	case err != nil:
		return unreadable(t.Path, err)
	case !bytes.Equal(content, t.Before):
		return changed(t.Path)
	case info.Mode()&0o200 == 0: // by mode, since root and rename both ignore it
		return fmt.Errorf("%s: is read-only, so its module was left as it was; make it writable and run again", t.Path)
	case linkCount(t.real, info) > 1:
		// A rename would leave the other hard links with the old content. A write
		// in place would change a module or a backup that the diff never showed.
		return fmt.Errorf("%s: has other hard links, so its module was left as it was; make it a copy or a symlink and run again", t.Path)
	}
	return nil
}

func readRegular(path string) ([]byte, fs.FileInfo, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, errors.New("not a regular file")
	}
	content, err := os.ReadFile(path)
	return content, info, err
}

func changed(path string) error {
	return fmt.Errorf("%s: changed after it was read, so its module was left as it was; run again", path)
}

func unreadable(path string, err error) error {
	return fmt.Errorf("%s: cannot read (%w), so its module was left as it was; put the file back and run again", path, cause(err))
}

func unwritable(path string, err error) error {
	return fmt.Errorf("%s: cannot write (%w), so its module was left as it was; check free space and permissions, and run again", path, cause(err))
}

// cause drops the path from a system error, which may be that of a temporary file.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
