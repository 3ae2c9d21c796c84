package walk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/sys/unix"
)

// reader reads the files of one directory at a time into one buffer. It takes
// four system calls for a file, where package os takes twice as many, and they are most
// of the time of a walk.
type reader struct {
	dir     int
	buffer  []byte
	entries []entry
}

const firstBuffer = 256 << 10

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}

// open returns entries that are valid until the next call.
func (r *reader) open(dir string) (_ []entry, err error) {
	if r.buffer == nil {
		r.buffer = make([]byte, firstBuffer)
	}
	r.dir, err = retry(func() (int, error) { return unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0) })
	if err != nil {
		return nil, err
	}
	for r.entries = r.entries[:0]; ; {
		n, err := retry(func() (int, error) { return unix.Getdents(r.dir, r.buffer) })
		if err != nil {
			r.close()
			return nil, err
		}
		if n == 0 {
			return r.entries, nil
		}
		r.list(r.buffer[:n])
	}
}

// list reads linux_dirent64 records.
func (r *reader) list(records []byte) {
	const lengthAt, typeAt, nameAt = 16, 18, 19
	for len(records) > 0 {
		record := records[:binary.NativeEndian.Uint16(records[lengthAt:])]
		records = records[len(record):]
		name := string(record[nameAt : nameAt+bytes.IndexByte(record[nameAt:], 0)])
		if name != "." && name != ".." {
			r.entries = append(r.entries, entry{name, r.mode(name, record[typeAt])})
		}
	}
}

func (r *reader) mode(name string, kind byte) fs.FileMode {
	var stat unix.Stat_t
	if kind == unix.DT_UNKNOWN && unix.Fstatat(r.dir, name, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil {
		kind = byte(stat.Mode & unix.S_IFMT >> 12) // some file systems leave the type out
	}
	switch kind {
	case unix.DT_REG:
		return 0
	case unix.DT_DIR:
		return fs.ModeDir
	case unix.DT_LNK:
		return fs.ModeSymlink
	}
	return fs.ModeIrregular
}

func (r *reader) close() { _ = unix.Close(r.dir) }

// read returns bytes that are valid until the next call.
func (r *reader) read(name string) ([]byte, error) {
	file, err := retry(func() (int, error) { return unix.Openat(r.dir, name, unix.O_RDONLY|unix.O_CLOEXEC, 0) })
	if err != nil {
		return nil, err
	}
	defer func() { _ = unix.Close(file) }()
	for size := 0; ; {
		if size == len(r.buffer) {
			r.buffer = slices.Grow(r.buffer, size)[:min(2*size, readLimit)]
		}
		n, err := retry(func() (int, error) { return unix.Read(file, r.buffer[size:]) })
		if err != nil {
			return nil, err
		}
		if size += n; n == 0 || size == readLimit {
			return r.buffer[:size], nil
		}
	}
}
