package golden

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// files holds content by slash-separated relative path.
type files map[string]string

// failer is what testing.TB and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Errorf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) write(t failer, dir string) {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

// with returns a copy in which changed takes the place of what was there.
func (f files) with(changed files) files {
	all := maps.Clone(f)
	maps.Copy(all, changed)
	return all
}

// changedFrom returns the files that differ from those of before.
func (f files) changedFrom(before files) files {
	changed := maps.Clone(f)
	maps.DeleteFunc(changed, func(name, text string) bool {
		old, existed := before[name]
		return existed && old == text
	})
	return changed
}

// readFiles reads the regular files under dir, apart from git's own.
func readFiles(t failer, dir string) files {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	}))
	return found
}

func expectFiles(t failer, what string, want, got files) {
	t.Helper()
	for _, name := range want.with(got).names() {
		if diff := cmp.Diff(strings.SplitAfter(want[name], "\n"), strings.SplitAfter(got[name], "\n")); diff != "" {
			t.Errorf("%s: %s (-want +got):\n%s", what, name, diff)
		}
	}
}

// runGit runs git without the user's configuration, which could convert line ends.
func runGit(t failer, dir, stdin string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s\n%s", args[0], err, out, stdin)
	}
}

// tempDir is t.TempDir without symlinks, as tfmend reports paths.
func tempDir(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return dir
}
