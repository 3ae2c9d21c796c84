package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

const (
	keepFor     = 30 * 24 * time.Hour
	keepPerTree = 20
)

// prune deletes old journals of finished runs. Errors are dropped: the run has
// succeeded, and the next one tries again.
func (c cache) prune(now time.Time) {
	all, _ := c.journals()
	newer := map[string]int{} // counted by tree, so that work elsewhere evicts nothing
	for _, j := range all {
		err := j.readHeader()
		if errors.Is(err, io.EOF) { // the run was killed before it wrote anything
			if info, err := os.Stat(j.path()); err == nil && now.Sub(info.ModTime()) > keepFor {
				_ = os.Remove(j.path())
			}
		}
		if err != nil || j.state != stateKept || j.Version > formatVersion {
			continue
		}
		trees := fmt.Sprintf("%q", j.Trees)
		if newer[trees] >= keepPerTree || now.Sub(j.Started) > keepFor {
			_ = os.Remove(j.path())
		}
		newer[trees]++
	}
}
