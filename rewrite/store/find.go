package store

import (
	"errors"
	"io"
	"os"
	"slices"
	"time"
)

// ErrNoRun says that the journal holds no run for a directory.
var ErrNoRun = errors.New("no run to undo")

// Run describes a journalled run.
type Run struct {
	Command  string
	Started  time.Time
	Dir      string // where it was started; undo finds it from there
	Finished bool
	Journal  string // the file that records it; deleting that gives up on the run
}

func (j *journal) run() Run {
	return Run{Command: j.Command, Started: j.Started, Dir: string(j.Dir), Finished: j.state == stateKept, Journal: j.path()}
}

// Unfinished returns, newest first, the runs that stopped halfway in trees that
// overlap those at paths. It needs no lock, and leaves out runs that are still going.
func Unfinished(paths ...string) ([]Run, error) {
	c, err := findCache()
	if err != nil {
		return nil, nil //nolint:nilerr // with no place for a journal there are none
	}
	trees, err := treesAt(paths)
	if err != nil {
		return nil, err
	}
	all, err := c.journals()
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(j *journal) bool { return j.state != stateUnfinished })
	if len(all) == 0 {
		return nil, nil // the usual case, which must work with a read-only cache
	}
	c, err = openCache()
	if err != nil {
		return nil, err
	}
	var runs []Run
	err = c.withClaims(func(live map[string]claim) error {
		for _, j := range all {
			ok, err := j.concerns(trees, "")
			if err != nil {
				return err
			}
			if _, going := live[j.Lock]; ok && !going {
				runs = append(runs, j.run())
			}
		}
		return nil
	})
	return runs, err
}

// concerns reads the header, and reports whether the run was started in dir or
// was given a directory that overlaps one of trees.
func (j *journal) concerns(trees []rawPath, dir rawPath) (bool, error) {
	err := j.readHeader()
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, os.ErrNotExist): // just begun, or just ended
		return false, nil
	case err != nil:
		return false, err
	}
	if _, ok := overlap(j.Trees, trees); !ok && (dir == "" || j.Dir != dir) {
		return false, nil
	}
	return true, j.checkVersion()
}

// last returns the newest journal that concerns dir.
func (c cache) last(dir rawPath) (*journal, error) {
	all, err := c.journals()
	if err != nil {
		return nil, err
	}
	for _, j := range all {
		if ok, err := j.concerns([]rawPath{dir}, dir); ok || err != nil {
			return j, err
		}
	}
	return nil, ErrNoRun
}

// lockLast returns the newest journal that concerns dir, with its trees locked.
func (c cache) lockLast(dir rawPath) (*journal, *lock, error) {
	for {
		j, err := c.last(dir)
		if err != nil {
			return nil, nil, err
		}
		l, err := c.acquire("undo", j.Trees)
		if err != nil {
			return nil, nil, err
		}
		// Another run may have come and gone before the lock was taken.
		if again, err := c.last(dir); err == nil && again.id == j.id {
			return again, l, nil
		}
		l.release()
	}
}
