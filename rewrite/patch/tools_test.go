package patch

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestRealToolsApplyThePatch(t *testing.T) {
	type change struct{ path, before, after string }
	large, largeAfter := migration(300, false)
	changes := []change{
		{"./dir/plain.tf", "a\nb\nc\n", "a\nB\nc\n"},
		{"crlf.tf", "a\r\nb\r\nc\r\n", "a\r\nB\r\nc\r\nd\r\n"},
		{"mixed.tf", "a\r\nb\nc\rd\r\n", "a\nb\r\nc\rd\r\n"},
		{"bom.tf", "\ufeffa\nb\n", "\ufeffA\nb\n"},
		{"open-both.tf", "a\nb", "a\nB"},
		{"open-context.tf", "a\nb", "A\nb"},
		{"open-before.tf", "a\nb", "a\nb\n"},
		{"open-after.tf", "a\r\nb\r\n", "a\r\nb\r"},
		{"latin1.tf", "caf\xe9\n\xff\n", "caf\xe8\n\xff\n"},
		{"was-empty.tf", "", "a\n"},
		{"now-empty.tf", "a\n", ""},
		{"like-a-patch.tf", "-- a/x\n@@ -1 +1 @@\n", "++ b/x\n\\ No newline\n"},
		{"with space/a b.tf", "a\n", "b\n"},
		{"größe/日本.tf", "a\n", "b\n"},
		{"large.tf", string(large), string(largeAfter)},
	}
	if runtime.GOOS != "windows" {
		for _, path := range []string{`q"uote's.tf`, "t\tab.tf", `back\slash é.tf`, "new\nline.tf", "ends "} {
			changes = append(changes, change{path, "a\n", "b\n"})
		}
	}
	for _, tool := range [][]string{{"git", "-c", "core.autocrlf=false", "apply"}, {"patch", "-p1"}} {
		t.Run(tool[0], func(t *testing.T) {
			changes := slices.Clone(changes)
			if tool[0] != "git" {
				enginetest.Need(t, tool[0])
				// GNU patch 2.8 refuses to write a file whose name holds a line break.
				changes = slices.DeleteFunc(changes, func(c change) bool { return strings.Contains(c.path, "\n") })
			}
			repository := t.TempDir()
			run(t, repository, nil, "git", "init")
			dir := filepath.Join(repository, "sub")
			var all []byte
			for _, c := range changes {
				path := filepath.Join(dir, c.path)
				if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(path, []byte(c.before), 0o644); err != nil {
					t.Fatal(err)
				}
				all = append(all, Unified(c.path, []byte(c.before), []byte(c.after))...)
			}
			run(t, dir, all, tool...)
			for _, c := range changes {
				if got, err := os.ReadFile(filepath.Join(dir, c.path)); err != nil || string(got) != c.after {
					t.Errorf("%q holds %q, %v; want %q", c.path, got, err, c.after)
				}
			}
		})
	}
}

func run(t *testing.T, dir string, stdin []byte, command ...string) {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(stdin)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
}
