package walk

import (
	"bytes"
	"io"
	"os"
	"sync"
	"syscall"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// readLimit is one byte more than a file may have, so that a longer one shows.
const readLimit = syntax.MaxFileSize + 1

// linkTarget resolves a symlink to a regular file. Anything else is skipped: a
// dangling link, a loop, a device.
func linkTarget(path string) (string, bool) {
	target, err := realPath(path)
	if err != nil {
		return "", false
	}
	info, err := os.Stat(target)
	return target, err == nil && info.Mode().IsRegular()
}

// reader reads one file after another into the same buffer.
type reader struct{ buffer bytes.Buffer }

// read returns bytes that are valid until the next call.
func (r *reader) read(path string) ([]byte, error) { return r.readUnless(path, nil) }

// headSize is how much of a file is enough to tell text from other data.
const headSize = 8 << 10

// readUnless reads only the head of a file if stop, which may be nil, holds for that.
func (r *reader) readUnless(path string, stop func(head []byte) bool) ([]byte, error) {
	// O_NONBLOCK means nothing for a regular file. It saves the four system calls
	// with which package os would set the flag and clear it again.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, Cause(err)
	}
	defer func() { _ = f.Close() }()
	r.buffer.Reset()
	if stop != nil {
		n, err := r.buffer.ReadFrom(io.LimitReader(f, headSize))
		if err != nil || n < headSize || stop(r.buffer.Bytes()) {
			return r.buffer.Bytes(), Cause(err)
		}
	}
	_, err = r.buffer.ReadFrom(io.LimitReader(f, int64(readLimit-r.buffer.Len())))
	return r.buffer.Bytes(), Cause(err)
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
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, Cause(err)
	}
	r := readers.Get().(*reader)
	defer readers.Put(r)
	for _, e := range entries {
		if e.IsDir() || !keep(e.Name()) {
			continue
		}
		path, ok := join(dir, e.Name()), true
		if !e.Type().IsRegular() {
			path, ok = linkTarget(path)
		}
		if ok {
			src, err := r.read(path)
			files = append(files, File{e.Name(), path, bytes.Clone(src), err})
		}
	}
	return files, nil
}
