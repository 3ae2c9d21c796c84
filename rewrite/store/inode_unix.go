//go:build unix

package store

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

func copyOwner(f *os.File, original fs.FileInfo) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	have, want := info.Sys().(*syscall.Stat_t), original.Sys().(*syscall.Stat_t)
	if have.Uid == want.Uid && have.Gid == want.Gid {
		return nil // some filesystems refuse even a chown that changes nothing
	}
	if err := f.Chown(int(want.Uid), int(want.Gid)); err != nil {
		return fmt.Errorf("cannot keep its owner %d:%d: %w", want.Uid, want.Gid, cause(err))
	}
	return nil
}

func linkCount(_ string, info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Nlink) }
