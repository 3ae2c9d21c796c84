package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tfmend": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TFMEND_CACHE_DIR", filepath.Join(env.WorkDir, ".cache"))
			for _, who := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+who+"_NAME", "test")
				env.Setenv("GIT_"+who+"_EMAIL", "test@example.com")
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a command that must end with the given code: exits 2 tfmend fix.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// inModule returns a directory that holds main.tf, and a way to run tfmend there.
func inModule(t *testing.T, source string) (mainTF string, command func(args ...string) *exec.Cmd) {
	t.Helper()
	dir := t.TempDir()
	mainTF = filepath.Join(dir, "main.tf")
	if err := os.WriteFile(mainTF, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	return mainTF, func(args ...string) *exec.Cmd {
		cmd := exec.Command("tfmend", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "TFMEND_CACHE_DIR="+cache, "TERM=xterm", "NO_COLOR=")
		return cmd
	}
}

func TestLinesThatEndInCR(t *testing.T) {
	_, command := inModule(t, "# The engine reads all this as one comment.\rresource \"null_resource\" \"job\" {}\r")
	check := command("check")
	if out, _ := check.CombinedOutput(); check.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "end in CR") {
		t.Errorf("exit %d:\n%s", check.ProcessState.ExitCode(), out)
	}
}

func TestVersionNamesTheCommit(t *testing.T) {
	settings := []debug.BuildSetting{{Key: "vcs.revision", Value: "019f6e4"}}
	for version, want := range map[string]string{"(devel)": "(devel) 019f6e4", "v1.2.0": "v1.2.0"} {
		if got := versionOf(&debug.BuildInfo{Main: debug.Module{Version: version}, Settings: settings}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
