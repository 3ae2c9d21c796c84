// Package enginetest runs a test against the real terraform, tofu and tfmend binaries.
// It is for tests only: unlike tfmend itself, it will apply.
package enginetest

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// Engine is an engine that .ci/tools has put on PATH.
type Engine struct {
	Name string // the binary's name, such as terraform or tofu
}

// Each runs test as a subtest for each engine. It skips as Need does.
func Each(t *testing.T, test func(t *testing.T, e Engine)) {
	t.Helper()
	each(t, test, "terraform", "tofu")
}

// EachOld is Each for the engines that cannot move between types.
func EachOld(t *testing.T, test func(t *testing.T, e Engine)) {
	t.Helper()
	each(t, test, "terraform-1.5", "tofu-1.9")
}

func each(t *testing.T, test func(t *testing.T, e Engine), names ...string) {
	t.Helper()
	Need(t, names...)
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(t, Engine{Name: name}) })
	}
}

// Terraform is for a test that one engine is enough for. It skips as Need does.
func Terraform(t testing.TB) Engine {
	t.Helper()
	Need(t, "terraform")
	return Engine{Name: "terraform"}
}

// Run runs the engine in dir and returns its output. If the engine fails, so does the test.
func (e Engine) Run(t testing.TB, dir string, args ...string) string {
	t.Helper()
	out, err := e.Try(dir, args...)
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return out
}

// Try runs the engine in dir, without colour or prompts. It returns stdout,
// followed by stderr only if the engine failed, so that JSON output can be parsed.
func (e Engine) Try(dir string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	cmd := exec.Command(e.Name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "TF_INPUT=0", "TF_IN_AUTOMATION=1", "CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=-no-color")
	if err := cmd.Run(); err != nil {
		return stdout.String() + stderr.String(), fmt.Errorf("%s %s in %s: %w", e.Name, strings.Join(args, " "), dir, err)
	}
	return stdout.String(), nil
}
