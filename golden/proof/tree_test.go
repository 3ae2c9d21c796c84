package proof

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree is a user's directory, with a cache and a temporary directory of its own.
type tree struct {
	t                *testing.T
	engine           enginetest.Engine
	dir, cache, temp string
	laid             map[string]string // what the test last put in each file
}

func newTree(t *testing.T, e enginetest.Engine) *tree {
	t.Helper()
	temp, err := os.MkdirTemp("", "") // short, as providers put sockets there
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	return &tree{t: t, engine: e, dir: t.TempDir(), cache: t.TempDir(), temp: temp, laid: map[string]string{}}
}

// onEngines runs a test on each engine, in parallel, in the files of testdata/NAME.txtar.
func onEngines(t *testing.T, name string, test func(*tree)) {
	t.Helper()
	t.Parallel()
	enginetest.Each(t, func(t *testing.T, e enginetest.Engine) {
		t.Parallel()
		test(newTree(t, e).lay(name))
	})
}

func (tr *tree) lay(name string) *tree {
	tr.t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	must(tr.t, err)
	for _, file := range archive.Files {
		tr.put(file.Name, string(file.Data))
	}
	return tr
}

func (tr *tree) path(name string) string { return filepath.Join(tr.dir, name) }

func (tr *tree) put(name, content string) {
	tr.t.Helper()
	must(tr.t, os.MkdirAll(filepath.Dir(tr.path(name)), 0o755))
	must(tr.t, os.WriteFile(tr.path(name), []byte(content), 0o644))
	tr.laid[name] = content
}

func (tr *tree) read(name string) string {
	tr.t.Helper()
	content, err := os.ReadFile(tr.path(name))
	must(tr.t, err)
	return string(content)
}

// edit replaces each old text with the new one that follows it.
func (tr *tree) edit(name string, oldNew ...string) {
	tr.t.Helper()
	for i := 0; i < len(oldNew); i += 2 {
		tr.has(name, oldNew[i])
	}
	tr.put(name, strings.NewReplacer(oldNew...).Replace(tr.read(name)))
}

func (tr *tree) apply(root string, flags ...string) {
	tr.t.Helper()
	tr.engine.Run(tr.t, tr.path(root), "init")
	tr.engine.Apply(tr.t, tr.path(root), flags...)
}

func (tr *tree) plans(root string, want enginetest.Changes) {
	tr.t.Helper()
	if diff := cmp.Diff(want, tr.engine.Plan(tr.t, tr.path(root))); diff != "" {
		tr.t.Errorf("the plan of %s (-want +got):\n%s", root, diff)
	}
}

func (tr *tree) has(name string, parts ...string) {
	tr.t.Helper()
	output{tr.t, tr.read(name)}.says(parts...)
}

func (tr *tree) isUntouched() {
	tr.t.Helper()
	for name, want := range tr.laid {
		if diff := cmp.Diff(want, tr.read(name)); diff != "" {
			tr.t.Errorf("%s has changed (-want +got):\n%s", name, diff)
		}
	}
}

// command passes the tree's engine to the commands that take one.
func (tr *tree) command(line string) *exec.Cmd {
	tr.t.Helper()
	path, err := enginetest.Binary()
	must(tr.t, err)
	args := strings.Fields(line)
	if tr.engine.Name != "" && args[0] != "undo" && args[0] != "verify" {
		args = append([]string{args[0], "--engine", tr.engine.Name}, args[1:]...)
	}
	cmd := exec.Command(path, args...)
	cmd.Dir = tr.dir
	cmd.Env = append(cmd.Environ(), "TFMEND_CACHE_DIR="+tr.cache, "TMPDIR="+tr.temp, "CHECKPOINT_DISABLE=1")
	return cmd
}

// run runs tfmend, and checks its exit code and that it leaves no plan behind.
func (tr *tree) run(exit int, line string, env ...string) output {
	tr.t.Helper()
	cmd := tr.command(line)
	cmd.Env = append(cmd.Env, env...)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(tr.t, err)
	}
	tr.t.Logf("$ tfmend %s\n%s", line, out)
	if got := cmd.ProcessState.ExitCode(); got != exit {
		tr.t.Fatalf("exit code %d, want %d", got, exit)
	}
	tr.hasNoPlanFiles()
	return output{tr.t, string(out)}
}

// shell runs a command line as a user would type it, with this build of tfmend on PATH.
func (tr *tree) shell(line string, env ...string) output {
	tr.t.Helper()
	path, err := enginetest.Binary()
	must(tr.t, err)
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir = tr.dir
	cmd.Env = append(cmd.Environ(), "TFMEND_CACHE_DIR="+tr.cache, "TMPDIR="+tr.temp, "TG_TF_PATH="+tr.engine.Name, "TF_CLI_ARGS_apply=-auto-approve",
		"PATH="+filepath.Dir(path)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	cmd.Env = append(cmd.Env, env...)
	out, err := cmd.CombinedOutput()
	tr.t.Logf("$ %s\n%s", line, out)
	must(tr.t, err)
	return output{tr.t, string(out)}
}

func (tr *tree) hasNoPlanFiles() {
	tr.t.Helper()
	if left, _ := filepath.Glob(filepath.Join(tr.temp, "tfmend-*")); left != nil {
		tr.t.Errorf("plans were left in %v", left)
	}
}

type output struct {
	t    *testing.T
	text string
}

func (o output) says(parts ...string) output {
	o.t.Helper()
	for _, part := range parts {
		if !strings.Contains(o.text, part) {
			o.t.Errorf("%q is missing from:\n%s", part, o.text)
		}
	}
	return o
}

func (o output) lacks(parts ...string) {
	o.t.Helper()
	for _, part := range parts {
		if strings.Contains(o.text, part) {
			o.t.Errorf("%q must not be in:\n%s", part, o.text)
		}
	}
}
