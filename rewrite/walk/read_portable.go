//go:build !linux

package walk

import (
	"bytes"
	"io"
	"os"
)

// reader reads the files of one directory at a time into one buffer.
type reader struct {
	dir    string
	buffer bytes.Buffer
}

func (r *reader) open(dir string) (entries []entry, _ error) {
	r.dir = dir
	listed, err := os.ReadDir(dir)
	for _, e := range listed {
		entries = append(entries, entry{e.Name(), e.Type()})
	}
	return entries, err
}

func (r *reader) close() {}

// read returns bytes that are valid until the next call.
func (r *reader) read(name string) ([]byte, error) {
	f, err := os.Open(join(r.dir, name))
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	r.buffer.Reset()
	_, err = r.buffer.ReadFrom(io.LimitReader(f, readLimit))
	return r.buffer.Bytes(), err
}
