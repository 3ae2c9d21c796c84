package store

import (
	"errors"
	"sync"
	"testing"
)

func TestLockExcludesOverlappingTrees(t *testing.T) {
	enter(t, files{"a/main.tf": "", "a/sub/main.tf": "", "ab/main.tf": ""})
	holder := locked(t, "a")
	t.Chdir("ab")
	for path, busy := range map[string]bool{"..": true, "../a": true, "../a/sub": true, "../a/main.tf": true, ".": false} {
		tree, err := Lock("fix", path)
		if errors.Is(err, ErrBusy) != busy {
			t.Errorf("Lock(%s) gave %v, want busy = %v", path, err, busy)
		}
		if err == nil {
			tree.Unlock()
		}
	}
	holder.Unlock()
	locked(t, "..")
}

func TestOneOfManyGetsTheLock(t *testing.T) {
	enter(t, files{"a/b/main.tf": ""})
	winners := make(chan *Tree, 30)
	var racers sync.WaitGroup
	for i := range cap(winners) {
		racers.Go(func() {
			if tree, err := Lock("fix", []string{".", "a", "a/b"}[i%3]); err == nil {
				winners <- tree
			} else if !errors.Is(err, ErrBusy) {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	close(winners)
	if len(winners) != 1 {
		t.Errorf("%d runs hold the lock", len(winners))
	}
	for tree := range winners {
		tree.Unlock()
	}
}

func TestLivingRunIsNeitherUnfinishedNorUndone(t *testing.T) {
	enter(t, twoModules("old"))
	tree := locked(t, "a")
	must(t, tree.Write(edit("old", "new")[:1])[0])
	if err := undo("."); !errors.Is(err, ErrBusy) || unfinished(t, ".") != 0 {
		t.Errorf("undo gave %v, and %d runs are unfinished", err, unfinished(t, "."))
	}
	tree.Unlock()
	if unfinished(t, ".") != 1 || unfinished(t, "b") != 0 {
		t.Error("an abandoned run must be unfinished in its own tree, and only there")
	}
}
