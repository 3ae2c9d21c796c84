package walk

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// readLimit is one byte more than a file may have, so that a longer one shows.
const readLimit = syntax.MaxFileSize + 1

type entry struct {
	name string
	mode fs.FileMode // the type bits alone
}

// target resolves a symlink to a regular file. Anything else is skipped: a
// dangling link, a loop, a device.
func (e entry) target(dir string) (string, bool) {
	target, err := filepath.EvalSymlinks(join(dir, e.name))
	if err != nil {
		return "", false
	}
	info, err := os.Stat(target)
	return target, err == nil && info.Mode().IsRegular()
}

// File is a file that an engine reads.
type File struct {
	Name string // within its directory
	Path string // for a symlink, its target
	Src  []byte // cut off one byte beyond the size limit
	Err  error
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// ReadDir reads the files of a directory whose names keep accepts, ordered by name.
func ReadDir(dir string, keep func(name string) bool) (files []File, _ error) {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	entries, err := r.open(dir)
	if err != nil {
		return nil, err
	}
	defer r.close()
	for _, e := range entries {
		if e.mode.IsDir() || !keep(e.name) {
			continue
		}
		path, ok := join(dir, e.name), true
		if !e.mode.IsRegular() {
			path, ok = e.target(dir)
		}
		if ok {
			src, err := r.read(e.name)
			files = append(files, File{e.name, path, bytes.Clone(src), err})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}
