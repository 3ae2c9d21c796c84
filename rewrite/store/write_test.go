package store

import (
	"errors"
	"fmt"
	"os"
	"testing"
)

func TestObstacleLeavesOnlyItsGroup(t *testing.T) {
	for message, obstacle := range map[string]func() error{
		"read-only":     func() error { return os.Chmod("a/out.tf", 0o444) },
		"changed after": func() error { return os.WriteFile("a/out.tf", []byte("mine"), 0o644) },
		"cannot read":   func() error { return os.Remove("a/out.tf") },
		"hard links":    func() error { return os.Link("a/out.tf", "backup") },
	} {
		t.Run(message, func(t *testing.T) {
			enter(t, twoModules("old"))
			must(t, obstacle())
			before, want := snapshot(t), snapshot(t)
			want["b/main.tf"], want["b/out.tf"] = "new", "new"

			errs := fix(t, ".", edit("old", "new")...)
			wantError(t, errs[0], "a/out.tf", message)
			must(t, errs[1])
			wantTree(t, want)
			must(t, undo("."))
			wantTree(t, before)
		})
	}
}

func TestEditDuringWriteSurvives(t *testing.T) {
	enter(t, twoModules("old"))
	restore := onStep(t, func(name string) error {
		if name == "flush files" {
			put(t, files{"a/out.tf": "mine"})
		}
		return nil
	})
	wantError(t, fix(t, ".", edit("old", "new")...)[0], "changed after")
	restore()
	must(t, undo("."))
	wantTree(t, files{"a/main.tf": "old", "a/out.tf": "mine", "b/main.tf": "old", "b/out.tf": "old"})
}

func TestGroupsThatShareAFile(t *testing.T) {
	tree := files{"a.tf": "old", "b.tf": "old", "shared.tf": "old"}
	enter(t, tree)
	for _, err := range fix(t, ".", groupOf("old", "new", "a.tf", "shared.tf"), groupOf("old", "other", "b.tf", "shared.tf")) {
		wantError(t, err, "shared.tf", "different edits")
	}
	for _, err := range fix(t, ".", groupOf("old", "new", "a.tf", "shared.tf"), groupOf("old", "new", "absent.tf", "shared.tf")) {
		wantError(t, err, "absent.tf")
	}
	wantTree(t, tree)
	wantNoRun(t)

	must(t, errors.Join(fix(t, ".", groupOf("old", "new", "a.tf", "shared.tf"), groupOf("old", "new", "b.tf", "shared.tf"))...))
	wantTree(t, files{"a.tf": "new", "b.tf": "new", "shared.tf": "new"})
}

func TestRollbackOfSeveralVersionsIsNoRun(t *testing.T) {
	enter(t, twoModules("v0"))
	fix(t, ".", edit("v0", "v1")...)
	tree := locked(t, ".")
	must(t, errors.Join(tree.Write(edit("v1", "try1"))...))
	must(t, errors.Join(tree.Write(edit("try1", "try2"))...))
	must(t, tree.Rollback())
	wantTree(t, twoModules("v1"))

	must(t, errors.Join(tree.Write(edit("v1", "v2"))...))
	must(t, tree.Keep())
	tree.Unlock()
	for _, want := range []string{"v1", "v0"} {
		must(t, undo("."))
		wantTree(t, twoModules(want))
	}
	wantNoRun(t)
}

func TestEditBetweenVersionsSurvives(t *testing.T) {
	enter(t, files{"main.tf": "old"})
	tree := locked(t, ".")
	must(t, tree.Write([]Group{groupOf("old", "try", "main.tf")})[0])
	put(t, files{"main.tf": "mine"})
	wantError(t, tree.Write([]Group{groupOf("mine", "try2", "main.tf")})[0], "changed after")
	wantError(t, tree.Rollback(), "main.tf", "edited after")
	tree.Unlock()
	wantTree(t, files{"main.tf": "mine"})
	if unfinished(t, ".") != 1 {
		t.Error("a rollback that left a file is not reported as unfinished")
	}
}

func TestFlushesDoNotGrowWithFiles(t *testing.T) {
	flushes := func(count int) (n int) {
		tree := files{}
		var groups []Group
		for i := range count {
			path := fmt.Sprintf("m%d/main.tf", i)
			tree[path] = "old"
			groups = append(groups, groupOf("old", "new", path))
		}
		enter(t, tree)
		restore := onStep(t, func(name string) error {
			if name == "sync record" || name == "flush files" || name == "flush directories" {
				n++
			}
			return nil
		})
		defer restore()
		must(t, errors.Join(fix(t, ".", groups...)...))
		must(t, undo("."))
		wantTree(t, tree)
		return n
	}
	if one, many := flushes(1), flushes(300); one != many {
		t.Errorf("%d flushes for one module, %d for many", one, many)
	}
}
