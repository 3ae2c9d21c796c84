package store

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

// formatVersion is the version that is written. Every older one must stay
// readable; testdata holds a journal of each.
const formatVersion = 1

// header is a journal's first line. Version, Dir and Trees keep their form in
// all versions, so that a journal of a newer version blocks only its own tree.
type header struct {
	Version int       `json:"version"`
	Command string    `json:"command"`
	Started time.Time `json:"started"`
	Dir     rawPath   `json:"dir"`
	Trees   []rawPath `json:"trees"`
	Lock    string    `json:"lock"`
}

// record is any later line: a write that is about to start, or the indexes of
// those groups of the write before that were left as they were.
type record struct {
	Groups [][]entry `json:"groups,omitempty"`
	Failed []int     `json:"failed,omitempty"`
}

type entry struct {
	Path   rawPath `json:"path"`
	Before []byte  `json:"before"`
	After  string  `json:"after_sha256"`
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// readHeader returns io.EOF for a journal whose first line was never completed.
func (j *journal) readHeader() error {
	f, err := os.Open(j.path())
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	line, err := bufio.NewReader(f).ReadBytes('\n')
	if err != nil {
		return err
	}
	err = json.Unmarshal(line, &j.header)
	switch {
	case j.Version > formatVersion && len(j.Trees) == 0:
		return j.checkVersion()
	case j.Version > formatVersion:
		return nil
	case err != nil:
		return j.damaged(err)
	case j.Version < 1:
		return j.damaged(errors.New("it has no version"))
	}
	return nil
}

func (j *journal) checkVersion() error {
	if j.Version > formatVersion {
		return fmt.Errorf("%s: this journal has format version %d, and this tfmend reads up to %d; use the newer tfmend that wrote it",
			j.path(), j.Version, formatVersion)
	}
	return nil
}

func (j *journal) damaged(cause error) error {
	return fmt.Errorf("%s: this journal is damaged (%w); restore its files from version control, and delete it", j.path(), cause)
}

// readGroups returns, in order, every group that the run may have written.
func (j *journal) readGroups() ([][]entry, error) {
	f, err := os.Open(j.path())
	if err != nil {
		return nil, cacheError(err)
	}
	defer func() { _ = f.Close() }()

	var groups [][]entry
	lastWrite := 0
	lines := bufio.NewReader(f)
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) && len(line) == 0 {
			return slices.DeleteFunc(groups, func(g []entry) bool { return g == nil }), nil
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, cacheError(err)
		}
		if number == 1 {
			continue
		}
		var r record
		if err := json.Unmarshal(line, &r); err != nil {
			// A last line that a crash cut short was not durable, so its write never began.
			if _, more := lines.Peek(1); more != nil && j.state == stateUnfinished {
				continue
			}
			return nil, j.damaged(fmt.Errorf("line %d: %w", number, err))
		}
		if len(r.Groups) > 0 {
			lastWrite = len(groups)
			groups = append(groups, r.Groups...)
		}
		for _, i := range r.Failed {
			if i < 0 || i >= len(groups)-lastWrite {
				return nil, j.damaged(fmt.Errorf("line %d: there is no group %d", number, i))
			}
			groups[lastWrite+i] = nil
		}
	}
}
