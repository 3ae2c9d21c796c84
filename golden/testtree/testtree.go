// Package testtree puts a test's files on disk.
package testtree

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Files holds each file's content by its slash-separated name. The content
// "-> TARGET" stands for a symlink.
type Files map[string]string

// Parse reads an archive in txtar form. Text before the first "-- NAME --" line
// is main.tf. A line break at the very start does not count.
func Parse(archive string) Files {
	parsed := txtar.Parse([]byte(strings.TrimPrefix(archive, "\n")))
	files := Files{}
	if len(parsed.Comment) > 0 {
		files["main.tf"] = string(parsed.Comment)
	}
	for _, f := range parsed.Files {
		files[f.Name] = string(f.Data)
	}
	return files
}

// Enter writes the files into a new directory, and makes that the working
// directory until the test ends. It returns the path, which has no symlinks.
func (f Files) Enter(t testing.TB) string {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(top)
	f.Write(t)
	return top
}

// Write writes the files under the working directory.
func (f Files) Write(t testing.TB) {
	t.Helper()
	for name, content := range f {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			if err := os.Symlink(strings.TrimSpace(target), name); err != nil {
				t.Skipf("this test needs symlinks: %v", err)
			}
		} else if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// Reread returns the same files as they are on disk now.
func (f Files) Reread(t testing.TB) Files {
	t.Helper()
	now := Files{}
	for name := range f {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		now[name] = string(content)
	}
	return now
}
