package store

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tfmend/tfmend/rewrite/walk"
)

// failFrom fails the steps numbered first to last, and reports the name of the first.
func failFrom(t *testing.T, first, last int) (stop func() string) {
	n, hit := 0, ""
	restore := onStep(t, func(name string) error {
		if n++; n < first || n > last {
			return nil
		}
		if hit == "" {
			hit = name
		}
		return syscall.ENOSPC
	})
	return func() string { restore(); return hit }
}

func undoAll(t *testing.T) {
	t.Helper()
	if err := undo("."); !errors.Is(err, ErrNoRun) {
		must(t, err)
	}
	wantTree(t, twoModules("old"))
	wantNoRun(t)
}

func TestFaultAtEveryStepOfAWrite(t *testing.T) {
	for _, lasting := range []int{0, 1000} { // a passing fault, and a disk that stays broken
		for n := 1; ; n++ {
			enter(t, twoModules("old"))
			tree := locked(t, ".")
			stop := failFrom(t, n, n+lasting)
			errs := tree.Write(edit("old", "new"))
			keepErr := tree.Keep()
			hit := stop()
			tree.Unlock()
			if hit == "" {
				break
			}
			if !errors.Is(errors.Join(append(errs, keepErr)...), syscall.ENOSPC) {
				t.Fatalf("step %d (%s): the fault was not reported", n, hit)
			}
			now := snapshot(t)
			for i, dir := range []string{"a", "b"} {
				want := "new"
				if errs[i] != nil {
					want = "old"
				}
				if lasting > 0 && errs[i] != nil && strings.Contains(errs[i].Error(), "half written") {
					if keepErr == nil || unfinished(t, ".") != 1 {
						t.Fatalf("step %d (%s): a half-written module passes for finished", n, hit)
					}
				} else if len(now) != 4 || now[dir+"/main.tf"] != want || now[dir+"/out.tf"] != want {
					t.Fatalf("step %d (%s): error %v, but the tree is %v", n, hit, errs[i], now)
				}
			}
			undoAll(t)
		}
	}
}

func TestFaultAtEveryStepOfAnUndo(t *testing.T) {
	for n := 1; ; n++ {
		enter(t, twoModules("old"))
		fix(t, ".", edit("old", "new")...)
		stop := failFrom(t, n, n)
		err := undo(".")
		if stop() == "" {
			must(t, err)
			return
		}
		if !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("step %d: got %v, want the fault", n, err)
		}
		undoAll(t)
	}
}

const killAtEnv = "STORE_TEST_KILL_AT"

// TestMain lets the test binary play a run that is killed.
func TestMain(m *testing.M) {
	at, err := strconv.Atoi(os.Getenv(killAtEnv))
	if err != nil {
		os.Exit(m.Run())
	}
	beforeStep = func(string) error {
		if at--; at == 0 {
			self, _ := os.FindProcess(os.Getpid())
			fmt.Print("killed")
			_ = self.Kill()
			select {}
		}
		return nil
	}
	if err := tryTwiceKeepAndUndo(); err != nil {
		fmt.Print(err)
		os.Exit(1)
	}
}

func tryTwiceKeepAndUndo() error {
	tree, err := Lock("narrow", ".")
	if err != nil {
		return err
	}
	err = errors.Join(
		errors.Join(tree.Write(edit("old", "try1"))...),
		errors.Join(tree.Write(edit("try1", "try2"))...),
		tree.Rollback(),
		errors.Join(tree.Write(edit("old", "new"))...),
		tree.Keep(),
	)
	tree.Unlock()
	return errors.Join(err, undo("."))
}

func TestKillAtEveryStep(t *testing.T) {
	binary, err := os.Executable()
	must(t, err)
	whole := map[string]bool{"old": true, "try1": true, "try2": true, "new": true}
	for n := 1; ; n++ {
		enter(t, twoModules("old"))
		child := exec.Command(binary)
		child.Env = append(child.Environ(), killAtEnv+"="+strconv.Itoa(n))
		out, err := child.CombinedOutput()
		if err == nil && n > 1 {
			t.Logf("killed at each of %d steps", n-1)
			return
		}
		if string(out) != "killed" {
			t.Fatalf("step %d: %v: %s", n, err, out)
		}
		seen := map[string]bool{}
		for path, content := range snapshot(t) {
			if strings.Contains(path, "/.") {
				content = "a temporary file"
			} else if !whole[content] {
				t.Fatalf("step %d: %s holds %q", n, path, content)
			}
			seen[content] = true
		}
		if settled := len(seen) == 1 && (seen["old"] || seen["new"]); !settled && unfinished(t, "a") != 1 {
			t.Fatalf("step %d: the tree holds %v, but no run is unfinished", n, seen)
		}
		undoAll(t) // which also shows that the lock died with the process
	}
}

func TestFileWhoseGroupCannotBeCopiedIsOverwritten(t *testing.T) {
	enter(t, twoModules("old"))
	before, err := os.Stat("a/main.tf")
	must(t, err)
	onStep(t, func(name string) error {
		if name == "chown" {
			return syscall.EPERM
		}
		return nil
	})
	must(t, errors.Join(fix(t, ".", edit("old", "new")...)...))
	wantTree(t, twoModules("new"))
	if after, _ := os.Stat("a/main.tf"); !os.SameFile(before, after) {
		t.Error("the file was replaced, and so lost its group")
	}

	// As a kill in the middle of the write leaves it.
	run, err := LastRun(".", walk.HasConfig)
	must(t, err)
	run.Close()
	put(t, files{"a/main.tf": "n", tempPath("a/main.tf", run.journal.id): "new"})
	must(t, undo("."))
	wantTree(t, twoModules("old"))
}
