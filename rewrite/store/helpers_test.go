package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/rewrite/walk"
)

// files maps slash-separated paths to content.
type files map[string]string

// twoModules is a tree whose files all hold content.
func twoModules(content string) files {
	return files{"a/main.tf": content, "a/out.tf": content, "b/main.tf": content, "b/out.tf": content}
}

// edit changes every file of twoModules.
func edit(before, after string) []Group {
	return []Group{groupOf(before, after, "a/main.tf", "a/out.tf"), groupOf(before, after, "b/main.tf", "b/out.tf")}
}

func groupOf(before, after string, paths ...string) Group {
	var g Group
	for _, path := range paths {
		g = append(g, File{Path: path, Before: []byte(before), After: []byte(after)})
	}
	return g
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enter makes a tree with a cache of its own, and makes it the current directory.
func enter(t *testing.T, tree files) string {
	t.Helper()
	t.Setenv("TFMEND_CACHE_DIR", t.TempDir())
	dir, err := realPath(t.TempDir())
	must(t, err)
	t.Chdir(dir)
	put(t, tree)
	return dir
}

func put(t *testing.T, tree files) {
	t.Helper()
	for path, content := range tree {
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

func snapshot(t *testing.T) files {
	t.Helper()
	tree := files{}
	must(t, filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		tree[filepath.ToSlash(path)] = string(content)
		return err
	}))
	return tree
}

// wantTree also catches leftover temporary files.
func wantTree(t *testing.T, want files) {
	t.Helper()
	if diff := cmp.Diff(want, snapshot(t)); diff != "" {
		t.Fatalf("tree (-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func locked(t *testing.T, paths ...string) *Tree {
	t.Helper()
	tree, err := Lock("fix", paths...)
	must(t, err)
	t.Cleanup(tree.Unlock)
	return tree
}

// fix makes a whole run.
func fix(t *testing.T, path string, groups ...Group) []error {
	t.Helper()
	tree := locked(t, path)
	defer tree.Unlock()
	errs := tree.Write(groups)
	must(t, tree.Keep())
	return errs
}

// undo takes back the last run, and returns its refusals and errors.
func undo(dir string) error {
	u, err := LastRun(dir, walk.HasConfig)
	if err != nil {
		return err
	}
	defer u.Close()
	return errors.Join(append(u.Refusals, u.Apply())...)
}

func wantNoRun(t *testing.T) {
	t.Helper()
	if err := undo("."); !errors.Is(err, ErrNoRun) {
		t.Fatalf("undo gave %v, want ErrNoRun", err)
	}
}

func unfinished(t *testing.T, path string) int {
	t.Helper()
	runs, err := Unfinished(path)
	must(t, err)
	return len(runs)
}

func onStep(t *testing.T, hook func(name string) error) (restore func()) {
	original := beforeStep
	beforeStep = hook
	restore = func() { beforeStep = original }
	t.Cleanup(restore)
	return restore
}
