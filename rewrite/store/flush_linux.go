package store

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// manyFiles is where one sync of a whole filesystem, which also waits for other
// programs' data, becomes the better bet than one for each file.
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
