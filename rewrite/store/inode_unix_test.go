//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestModeAndOwnerStay(t *testing.T) {
	enter(t, files{"main.tf": "old"})
	owner := os.Getuid()
	if owner == 0 {
		owner = 4321
		must(t, os.Chown("main.tf", owner, owner))
	}
	must(t, os.Chmod("main.tf", 0o762))
	must(t, fix(t, ".", groupOf("old", "new", "main.tf"))[0])
	info, err := os.Stat("main.tf")
	must(t, err)
	if uid := int(info.Sys().(*syscall.Stat_t).Uid); info.Mode() != 0o762 || uid != owner {
		t.Errorf("mode %v and owner %d, want 0762 and %d", info.Mode(), uid, owner)
	}
}

func TestSymlinkIsWrittenAtItsTargetUnderLock(t *testing.T) {
	enter(t, files{"shared/v.tf": "old", "a/main.tf": "old"})
	must(t, os.Symlink("../shared/v.tf", "a/v.tf"))
	other := locked(t, "shared")
	if err := fix(t, "a", groupOf("old", "new", "a/v.tf"))[0]; !errors.Is(err, ErrBusy) {
		t.Errorf("got %v, want ErrBusy for a target in another run's tree", err)
	}
	other.Unlock()
	must(t, fix(t, "a", groupOf("old", "new", "a/v.tf"))[0])
	wantTree(t, files{"shared/v.tf": "new", "a/main.tf": "old"})

	must(t, os.Rename("shared/v.tf", "shared/moved.tf"))
	must(t, os.Symlink("moved.tf", "shared/v.tf"))
	wantError(t, undo("a"), "v.tf", "not a regular file")
}

func TestBytesThatAreNotUTF8Survive(t *testing.T) {
	enter(t, nil)
	const dir = "d\xff \"\\\n"
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Skipf("the filesystem refuses such names: %v", err)
	}
	tree := files{dir + "/\xe9.tf": "\xff\xfe\x00"}
	put(t, tree)
	must(t, fix(t, dir, groupOf("\xff\xfe\x00", "new", dir+"/\xe9.tf"))[0])
	must(t, undo(dir))
	wantTree(t, tree)
}

func TestCacheIsPrivate(t *testing.T) {
	enter(t, twoModules("old"))
	fix(t, ".", edit("old", "new")...)
	root := os.Getenv("TFMEND_CACHE_DIR")
	must(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err == nil && path != root && info.Mode()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}
