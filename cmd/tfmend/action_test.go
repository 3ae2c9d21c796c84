package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/tfmend/tfmend/golden/testtree"
)

type actionStep struct {
	Name, Run string
	Env       map[string]string
}

type actionFile struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

func readAction(t *testing.T) (action actionFile) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the steps need bash")
	}
	if err := yaml.Unmarshal([]byte(read(t, top+"/action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	return action
}

// step prepares one of the action's scripts as a runner does.
func (a actionFile) step(name string, inputs map[string]string, env ...string) *exec.Cmd {
	step := a.Runs.Steps[slices.IndexFunc(a.Runs.Steps, func(s actionStep) bool { return s.Name == name })]
	cmd := exec.Command("bash", "-eo", "pipefail", "-c", step.Run)
	cmd.Env = append(os.Environ(), env...)
	for variable, expression := range step.Env {
		input := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
		value, isGiven := inputs[input]
		if !isGiven {
			value = a.Inputs[input].Default
		}
		cmd.Env = append(cmd.Env, variable+"="+value)
	}
	return cmd
}

const (
	oldJob   = "resource \"null_resource\" \"old\" {}\n"
	namedPet = "resource \"random_pet\" \"db\" {\n  length = 3\n}\n"
)

func TestActionPassesItsInputs(t *testing.T) {
	action := readAction(t)
	binary, err := exec.LookPath("tfmend")
	if err != nil {
		t.Fatal(err)
	}
	testtree.Files{}.Enter(t)
	commit(t, oldJob+namedPet)
	testtree.Parse(oldJob + strings.Replace(namedPet, "db", "store", 1)).Write(t)
	for _, c := range []struct {
		inputs map[string]string
		exit   int
		says   string
	}{
		{nil, 1, "null_resource"},
		{map[string]string{"fail": "false"}, 0, "null_resource"},
		{map[string]string{"fail-on": "review"}, 0, "null_resource"},
		{map[string]string{"since": "HEAD", "new": "true"}, 0, ""},
		{map[string]string{"since": "HEAD", "new": "true", "with": "missing-move"}, 1, "random_pet.db"},
		{map[string]string{"rules": "\nno such.hcl\n", "fail": "false"}, 2, "no such.hcl"},
	} {
		check := action.step("Check", c.inputs, "RUNNER_TEMP="+filepath.Dir(binary), "GITHUB_STEP_SUMMARY="+filepath.Join(t.TempDir(), "summary"), "TFMEND_CACHE_DIR="+t.TempDir())
		if out, _ := check.CombinedOutput(); check.ProcessState.ExitCode() != c.exit || !strings.Contains(string(out), c.says) {
			t.Errorf("%v: exit %d, want %d and %q:\n%s", c.inputs, check.ProcessState.ExitCode(), c.exit, c.says, out)
		}
	}
}

func TestActionBuildsAgainOnlyForOtherSources(t *testing.T) {
	action := readAction(t)
	dir := testtree.Files{"go.mod": "", "go.sum": "", "cmd/a.go": "", "rewrite/a.go": "", "transforms/a.md": ""}.Enter(t)
	keyWith := func(files testtree.Files) string {
		files.Write(t)
		output := filepath.Join(t.TempDir(), "output")
		if out, err := action.step("Name the build", nil, "GITHUB_ACTION_PATH="+dir, "GITHUB_OUTPUT="+output).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return read(t, output)
	}
	first := keyWith(nil)
	if keyWith(testtree.Files{"README.md": "new", "cmd/a_test.go": "new"}) != first {
		t.Error("a file that is no part of the binary changes the key")
	}
	if keyWith(testtree.Files{"transforms/a.md": "new"}) == first {
		t.Error("an embedded page leaves the key as it was")
	}
}

func TestHookFailsOnlyOnWhatTheCommitBrings(t *testing.T) {
	type hook struct{ ID, Entry string }
	var hooks []hook
	if err := yaml.Unmarshal([]byte(read(t, top+"/.pre-commit-hooks.yaml")), &hooks); err != nil {
		t.Fatal(err)
	}
	entry := hooks[slices.IndexFunc(hooks, func(h hook) bool { return h.ID == "tfmend-check-new" })].Entry
	mainTF, command := inModule(t, "")
	t.Chdir(filepath.Dir(mainTF))
	commit(t, oldJob)
	testtree.Files{"main.tf": oldJob + namedPet, "draft.tf": strings.Replace(oldJob, "old", "draft", 1)}.Write(t)
	args := strings.Fields(entry + " main.tf")[1:]
	if out, err := command(args...).CombinedOutput(); err != nil {
		t.Errorf("an old finding or an untracked file fails it: %v\n%s", err, out)
	}
	if err := exec.Command("git", "add", "draft.tf").Run(); err != nil {
		t.Fatal(err)
	}
	if out, err := command(args...).CombinedOutput(); err == nil || !strings.Contains(string(out), "null_resource.draft") {
		t.Errorf("a staged finding does not fail it: %v\n%s", err, out)
	}
}
