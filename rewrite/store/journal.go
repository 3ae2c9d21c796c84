package store

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// state is a journal's file extension. A rename changes it atomically, and
// needs no room on a full disk.
type state string

const (
	stateUnfinished state = ".unfinished"
	stateKept       state = ".kept"
)

// A journal is the file that records one run.
type journal struct {
	header
	cache cache
	id    string // sorts by age
	state state
	size  int64 // of the complete lines that this process has written
}

func (j *journal) path() string { return filepath.Join(j.cache.journalDir(), j.id+string(j.state)) }

// journals lists the journals, newest first, without reading them.
func (c cache) journals() ([]*journal, error) {
	entries, err := os.ReadDir(c.journalDir())
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, cacheError(err)
	}
	var all []*journal
	for _, entry := range slices.Backward(entries) {
		ext := filepath.Ext(entry.Name())
		if s := state(ext); s == stateUnfinished || s == stateKept {
			all = append(all, &journal{cache: c, id: strings.TrimSuffix(entry.Name(), ext), state: s})
		}
	}
	return all, nil
}

// newJournal names a journal; the first append creates it.
func (c cache) newJournal(h header) (*journal, error) {
	others, err := c.journals()
	if err != nil {
		return nil, err
	}
	h.Started = time.Now().UTC()
	serial := h.Started.UnixNano()
	for _, other := range others { // the order must hold even if the clock was set back
		digits, _, _ := strings.Cut(other.id, "-")
		if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
			serial = max(serial, n+1)
		}
	}
	id := fmt.Sprintf("%019d-%s", serial, strings.ToLower(rand.Text()[:8]))
	return &journal{header: h, cache: c, id: id, state: stateUnfinished}, nil
}

// append adds a record and makes it durable, or else leaves the journal as it was.
func (j *journal) append(r record) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	if j.size == 0 {
		if err := encoder.Encode(j.header); err != nil {
			return err
		}
	}
	if err := encoder.Encode(r); err != nil {
		return err
	}
	if err := j.writeAtEnd(lines.Bytes()); err != nil {
		_ = os.Truncate(j.path(), j.size) // readers also cope with a torn last line
		return cacheError(err)
	}
	j.size += int64(lines.Len())
	return nil
}

func (j *journal) writeAtEnd(lines []byte) error {
	f, err := os.OpenFile(j.path(), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	half := len(lines) / 2 // in two steps, so that tests reach a torn line
	err = steps(
		step{"start record", func() error { _, err := f.WriteAt(lines[:half], j.size); return err }},
		step{"end record", func() error { _, err := f.WriteAt(lines[half:], j.size+int64(half)); return err }},
		step{"sync record", f.Sync},
	)
	err = errors.Join(err, f.Close())
	if err != nil || j.size > 0 {
		return err
	}
	// The journal's name must be durable too, and the directories may be as new as it is.
	return flushDirsOf([]string{j.path(), j.cache.journalDir(), string(j.cache)})
}

func (j *journal) setState(s state) error {
	if j.state == s {
		return nil
	}
	renamed := *j
	renamed.state = s
	if err := steps(step{"mark journal", func() error { return rename(j.path(), renamed.path()) }}); err != nil {
		return cacheError(err)
	}
	j.state = s
	return flushDirsOf([]string{j.path()})
}

// remove needs no sync: if a crash brings the journal back, undo finds nothing left to restore.
func (j *journal) remove() error {
	err := steps(step{"remove journal", func() error { return os.Remove(j.path()) }})
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return cacheError(err)
	}
	return nil
}
