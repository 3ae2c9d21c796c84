package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestThePatchProgramAppliesTheDiff(t *testing.T) {
	enginetest.Need(t, "patch")
	const source = "resource \"null_resource\" \"job\" {}\n"
	output := func(cmd *exec.Cmd) []byte {
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd.Args, err, out)
		}
		return out
	}
	fixed, command := inModule(t, source)
	diff := output(command("diff"))
	output(command("fix", "--yes"))

	patched, _ := inModule(t, source)
	patch := exec.Command("patch", "-p1")
	patch.Dir, patch.Stdin = filepath.Dir(patched), bytes.NewReader(diff)
	output(patch)

	want, _ := os.ReadFile(fixed)
	got, err := os.ReadFile(patched)
	if err != nil || !bytes.Equal(got, want) || string(got) == source {
		t.Errorf("patch gives %q, %v; fix gives %q", got, err, want)
	}
}
