package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// ErrBusy says that another run holds a tree that overlaps this one.
var ErrBusy = errors.New("another tfmend is at work")

// A lock is a pair of files: ID.claim lists trees, and counts for as long as a
// process holds the system's lock on ID.held, which ends when the process dies.
// One lock file per tree would not do, since trees can contain each other.
type lock struct {
	cache cache
	id    string
	held  *flock.Flock
	claim claim
}

type claim struct {
	Command string    `json:"command"`
	PID     int       `json:"pid"`
	Trees   []rawPath `json:"trees"`
}

func (c cache) lockFile(id, ext string) string { return filepath.Join(c.lockDir(), id+ext) }

func (c cache) acquire(command string, trees []rawPath) (*lock, error) {
	id := strings.ToLower(rand.Text())
	l := &lock{cache: c, id: id, held: flock.New(c.lockFile(id, ".held")), claim: claim{Command: command, PID: os.Getpid()}}
	if err := l.extend(trees); err != nil {
		l.release()
		return nil, err
	}
	return l, nil
}

// extend adds to the claim those of trees that it does not cover yet.
func (l *lock) extend(trees []rawPath) error {
	trees = slices.DeleteFunc(slices.Clone(trees), func(tree rawPath) bool {
		return slices.ContainsFunc(l.claim.Trees, func(own rawPath) bool { return own.contains(tree) })
	})
	if len(trees) == 0 {
		return nil
	}
	return l.cache.withClaims(func(live map[string]claim) error {
		delete(live, l.id)
		for _, other := range live {
			if tree, ok := overlap(other.Trees, trees); ok {
				return fmt.Errorf("%s: %w here (%s, process %d); wait for it to end, then run again",
					tree, ErrBusy, other.Command, other.PID)
			}
		}
		if err := l.held.Lock(); err != nil {
			return cacheError(err)
		}
		wider := l.claim
		wider.Trees = slices.Concat(wider.Trees, trees)
		if err := l.publish(wider); err != nil {
			return cacheError(err)
		}
		l.claim = wider
		return nil
	})
}

// publish writes the claim by rename, so that a full disk leaves the earlier claim whole.
func (l *lock) publish(c claim) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	draft := l.cache.lockFile(l.id, ".draft")
	if err := os.WriteFile(draft, data, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, l.cache.lockFile(l.id, ".claim"))
}

func (l *lock) release() {
	_ = l.held.Unlock() // at worst it lasts until the process ends
	// withClaims deletes the files of released locks. If it fails, the next run deletes them.
	_ = l.cache.withClaims(func(map[string]claim) error { return nil })
}

// withClaims calls use with the claims of living runs, by id, while no other
// process can change them. It deletes the files of runs that have ended.
func (c cache) withClaims(use func(live map[string]claim) error) error {
	guard := flock.New(filepath.Join(c.lockDir(), "guard"))
	if err := guard.Lock(); err != nil {
		return cacheError(err)
	}
	defer func() { _ = guard.Unlock() }()

	entries, err := os.ReadDir(c.lockDir())
	if err != nil {
		return cacheError(err)
	}
	live := map[string]claim{}
	for _, entry := range entries {
		id, ok := strings.CutSuffix(entry.Name(), ".held")
		if !ok {
			continue
		}
		probe := flock.New(c.lockFile(id, ".held"))
		dead, err := probe.TryLock()
		if err != nil {
			return cacheError(err)
		}
		if dead {
			_ = probe.Unlock()
			for _, ext := range []string{".draft", ".claim", ".held"} {
				_ = os.Remove(c.lockFile(id, ext))
			}
			continue
		}
		data, err := os.ReadFile(c.lockFile(id, ".claim"))
		if errors.Is(err, os.ErrNotExist) {
			continue // that run could not write its claim, and is about to unlock
		}
		var other claim
		if err == nil {
			err = json.Unmarshal(data, &other)
		}
		if err != nil {
			return cacheError(err)
		}
		live[id] = other
	}
	return use(live)
}
