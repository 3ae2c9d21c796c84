package walk

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

type files = testtree.Files

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func runGit(t *testing.T, commands ...string) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, command := range commands {
		out, err := exec.Command("git", strings.Fields("-c user.name=test -c user.email=test@example.com "+command)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v\n%s", command, err, out)
		}
	}
}

func find(t *testing.T, paths ...string) *Tree {
	t.Helper()
	tree, err := Find(t.Context(), paths, Options{Needles: syntax.Words("needle")})
	must(t, err)
	return tree
}

// wantPaths takes the paths as words, relative to the working directory.
func wantPaths(t *testing.T, tree *Tree, got []string, want string) {
	t.Helper()
	var shown []string
	for _, path := range got {
		shown = append(shown, filepath.ToSlash(tree.Show(path)))
	}
	if diff := cmp.Diff(strings.Fields(want), shown, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCandidates(t *testing.T) {
	nested := files{"a/main.tf": "needle", "a/b/main.tf": "needle", "a/tests/x.tftest.hcl": "needle", "c/main.tf": "hay"}
	for _, c := range []struct {
		name        string
		files       files
		git         []string
		paths, want string
	}{
		{"a tree", nested, nil, ".", "a a/b"},
		{"a file stands for its module", nested, nil, "a/main.tf", "a"},
		{"a test file stands for the module that runs it", nested, nil, "a/tests/x.tftest.hcl", "a"},
		{"paths that overlap", nested, nil, "a a/b a", "a a/b"},
		{"other files", files{"a/README.md": "needle", "a/.hidden.tf": "needle", "a/main.tf~": "needle"}, nil, ".", ""},
		{"caches", files{".terraform/m/main.tf": "needle", ".terragrunt-cache/main.tf": "needle"}, nil, ".", ""},
		{"a needle far into a file", files{"a/main.tf": strings.Repeat(" ", 1<<20) + "needle"}, nil, ".", "a"},
		{"a file that is too large to search", files{"a/main.tf": strings.Repeat(" ", readLimit+1)}, nil, ".", "a"},
		{"links", files{"a/x.txt": "needle", "b/main.tf": "-> ../a/x.txt", "c/main.tf": "-> gone", "d": "-> b"}, nil, ".", "b"},
		{"ignored", files{".gitignore": "b\nnode_modules", "a/m.tf": "needle", "b/m.tf": "needle", "node_modules/m.tf": "needle"}, []string{"init"}, ".", "a"},
		{"ignored but named", files{".gitignore": "b", "b/m.tf": "needle", "b/c/m.tf": "needle"}, []string{"init"}, "b", "b b/c"},
		{"ignored but tracked", files{".gitignore": "b", "b/m.tf": "needle"}, []string{"init", "add -f b"}, ".", "b"},
		{"an ignored repository", files{".gitignore": "b", "b/c/m.tf": "needle"}, []string{"init", "init b"}, ".", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.files.Enter(t)
			runGit(t, c.git...)
			tree := find(t, strings.Fields(c.paths)...)
			var dirs []string
			for _, candidate := range tree.Candidates {
				dirs = append(dirs, candidate.Dir)
			}
			wantPaths(t, tree, dirs, c.want)
			if len(tree.Warnings)+len(tree.Unreadable) > 0 {
				t.Error(tree.Warnings, tree.Unreadable)
			}
		})
	}
}

func TestFindFails(t *testing.T) {
	files{}.Enter(t)
	_, err := Find(t.Context(), []string{"absent"}, Options{})
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "absent") {
		t.Errorf("a missing path gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Find(ctx, []string{"."}, Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled walk gives %v", err)
	}
}

func TestCallersTestsAndNearestFiles(t *testing.T) {
	top := files{
		".terraform-version":      "1.9.0",
		"root/main.tf":            `source = "../mid"`,
		"mid/main.tf":             `source = "../alias"`,
		"alias":                   "-> leaf",
		"leaf/main.tf":            "needle",
		"leaf/tests/a.tftest.hcl": "needle",
		"leaf/tests/b.tftest.hcl": "hay",
	}.Enter(t)
	tree, leaf := find(t, "."), filepath.Join(top, "leaf")
	wantPaths(t, tree, tree.PossibleCallers(leaf), "mid")
	wantPaths(t, tree, tree.PossibleCallers(filepath.Join(top, "mid")), "root")
	wantPaths(t, tree, tree.Tests(leaf), "leaf/tests/a.tftest.hcl")
	wantPaths(t, tree, []string{tree.Nearest(leaf, ".terraform-version")}, ".terraform-version")
}

func TestLinkedFiles(t *testing.T) {
	top := files{"a/main.tf": "needle", "b/main.tf": "-> ../a/main.tf", "c/main.tf": "-> ../a/main.tf"}.Enter(t)
	runGit(t, "init", "add b")
	tree, a := find(t, "a"), filepath.Join(top, "a")
	wantPaths(t, tree, tree.Readers(filepath.Join(a, "main.tf")), "a b c")
	for path, want := range map[string]bool{"a/main.tf": true, "b/x.tf": true, "a/.terraform/x.tf": false, "../x.tf": false} {
		if tree.Owns(a, filepath.Join(top, path)) != want {
			t.Errorf("Owns(%s) = %v", path, !want)
		}
	}
}

func TestChangedSince(t *testing.T) {
	top := files{"same.tf": "", "edited.tf": "", ".gitignore": "ignored.tf"}.Enter(t)
	runGit(t, "init", "add .", "commit -m first")
	files{"edited.tf": "new", "untracked.tf": "", "ignored.tf": ""}.Write(t)
	changed, err := ChangedSince(top, "HEAD")
	must(t, err)
	var paths []string
	for _, file := range changed {
		paths = append(paths, file.Path)
	}
	wantPaths(t, find(t, "."), paths, "edited.tf untracked.tf")
	_, err = ChangedSince(top, "no-such-ref")
	if err == nil || !strings.Contains(err.Error(), "no-such-ref") {
		t.Errorf("an unknown ref gives %v", err)
	}
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	_, err = ChangedSince(top, "HEAD")
	if err == nil || !strings.Contains(err.Error(), "safe.directory") {
		t.Errorf("another user's repository gives %v", err)
	}
	t.Setenv("PATH", "")
	_, err = ChangedSince(top, "HEAD")
	if err == nil || !strings.Contains(err.Error(), "not installed") {
		t.Errorf("no git gives %v", err)
	}
}

func TestReadDir(t *testing.T) {
	top := files{"b.tf": "second", "a.tf": "first and longer", "c.tf": "-> b.tf", "d.tf": "-> gone", "e.tf/x": "", "notes": ""}.Enter(t)
	got, err := ReadDir(top, func(name string) bool { return name != "notes" })
	must(t, err)
	a, b := filepath.Join(top, "a.tf"), filepath.Join(top, "b.tf")
	want := []File{{"a.tf", a, []byte("first and longer"), nil}, {"b.tf", b, []byte("second"), nil}, {"c.tf", b, []byte("second"), nil}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestClassify(t *testing.T) {
	for name, want := range map[string]Name{
		"main.tf":             {},
		"nooverride.tf":       {},
		"override.tf.json":    {Override: true},
		"a_override.tofu":     {Override: true, Shadows: "a_override.tf"},
		"override.tftest.hcl": {Test: true},
		"a.tofutest.json":     {Test: true, Shadows: "a.tftest.json"},
	} {
		if got, ok := Classify(name); !ok || got != want {
			t.Errorf("Classify(%s) = %+v, %v", name, got, ok)
		}
	}
	for _, name := range []string{".main.tf", "main.tf~", "#main.tf#", "a.tfvars", "a.json", "terragrunt.hcl"} {
		if _, ok := Classify(name); ok {
			t.Errorf("no engine reads %s", name)
		}
	}
}
