package store

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// From manyFiles on, one sync of the whole filesystem is usually faster than one
// for each file, although it also waits for other programs' data.
const manyFiles = 256

func flush(paths []string, openFlag int) error {
	if len(paths) < manyFiles {
		return syncEach(paths, openFlag)
	}
	synced := map[uint64]bool{}
	for _, path := range paths {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil {
			return err
		}
		device := uint64(stat.Dev) //nolint:unconvert // narrower on some architectures
		if synced[device] {
			continue
		}
		synced[device] = true
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		if errors.Join(unix.Syncfs(int(f.Fd())), f.Close()) != nil {
			return syncEach(paths, openFlag) // the fault may lie with someone else's file
		}
	}
	return nil
}
