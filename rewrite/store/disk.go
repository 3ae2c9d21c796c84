package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// A step is one change to the disk.
type step struct {
	name string
	do   func() error
}

// beforeStep is where tests inject a fault or a kill.
var beforeStep = func(string) error { return nil }

// steps runs steps up to the first that fails.
func steps(all ...step) error {
	for _, s := range all {
		if err := beforeStep(s.name); err != nil {
			return err
		}
		if err := s.do(); err != nil {
			return err
		}
	}
	return nil
}

// flushFiles makes the content of files durable.
func flushFiles(paths []string) error {
	return steps(step{"flush files", func() error { return flush(paths, os.O_WRONLY) }})
}

// flushDirsOf makes the names of files durable.
func flushDirsOf(paths []string) error {
	if runtime.GOOS == "windows" { // which cannot sync a directory
		return nil
	}
	var dirs []string
	for _, path := range paths {
		dirs = append(dirs, filepath.Dir(path))
	}
	slices.Sort(dirs)
	return steps(step{"flush directories", func() error { return flush(slices.Compact(dirs), os.O_RDONLY) }})
}

// syncEach syncs many at a time, which lets the filesystem share commits among them.
func syncEach(paths []string, openFlag int) error {
	var group errgroup.Group
	group.SetLimit(32)
	for _, path := range paths {
		group.Go(func() error {
			f, err := os.OpenFile(path, openFlag, 0)
			if err != nil {
				return err
			}
			err = f.Sync()
			if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
				err = nil // some shared folders have no sync to offer
			}
			return errors.Join(err, f.Close())
		})
	}
	return group.Wait()
}
