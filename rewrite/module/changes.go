package module

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/walk"
)

// reading is what the loader found in some files of a directory.
type reading struct {
	dir       string
	forModule string
	wanted    func(name string) bool
	files     []walk.File
}

// DiskChange is a file that is no longer as the loader read it.
type DiskChange struct {
	Path   string
	Module string // that it is part of, or "" for a file that is not configuration
}

// ChangedOnDisk reads again all that the loader has read, and returns what differs.
func (l *Loader) ChangedOnDisk() (changes []DiskChange) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, before := range l.readings {
		now, _ := walk.ReadDir(before.dir, before.wanted) // a directory that is gone has no files
		if name := firstDifference(before.files, now); name != "" {
			changes = append(changes, DiskChange{filepath.Join(before.dir, name), before.forModule})
		}
	}
	for _, before := range l.otherFiles {
		if now, _ := os.ReadFile(before.Path); !bytes.Equal(now, before.Src) {
			changes = append(changes, DiskChange{Path: before.Path})
		}
	}
	slices.SortFunc(changes, func(a, b DiskChange) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

// firstDifference returns the name of a file that is in only one of two ordered lists, or differs.
func firstDifference(before, now []walk.File) string {
	for len(before) > 0 && len(now) > 0 && before[0].Name == now[0].Name && before[0].Path == now[0].Path && bytes.Equal(before[0].Src, now[0].Src) {
		before, now = before[1:], now[1:]
	}
	if left := slices.Concat(before, now); len(left) > 0 {
		return slices.MinFunc(left, func(a, b walk.File) int { return strings.Compare(a.Name, b.Name) }).Name
	}
	return ""
}
