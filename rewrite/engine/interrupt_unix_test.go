//go:build unix

package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// slowEngine reports its process id through a pipe, and lingers after an interrupt.
const slowEngine = `#!/bin/sh
trap 'echo interrupt >> log; stop=1' INT
echo $$ > ready
while [ -z "$stop" ]; do sleep 0.05; done
sleep 0.2
echo unlocked >> log
exit 1
`

func TestCancelInterruptsOnceAndWaits(t *testing.T) {
	dir, temp := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temp)
	engine := put(t, dir, "engine", slowEngine)
	must(t, syscall.Mkfifo(filepath.Join(dir, "ready"), 0o600))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := Plan(ctx, Program{}, in(engine, dir))
		done <- err
	}()
	line, err := os.ReadFile(filepath.Join(dir, "ready"))
	must(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(line)))
	must(t, err)
	if group, err := syscall.Getpgid(pid); err != nil || group == syscall.Getpgrp() {
		t.Errorf("the engine shares our process group, so Ctrl-C would reach it twice (%v)", err)
	}
	private, err := os.ReadDir(temp)
	must(t, err)
	info, err := private[0].Info()
	must(t, err)
	wantEqual(t, "mode of the plan's directory", info.Mode().Perm(), 0o700)

	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
	log, err := os.ReadFile(filepath.Join(dir, "log"))
	must(t, err)
	wantEqual(t, "log", string(log), "interrupt\nunlocked\n")
	left, _ := os.ReadDir(temp)
	wantEqual(t, "temporary files", len(left), 0)
}
