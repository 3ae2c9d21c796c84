//go:build unix

package proof

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

// backend is an HTTP state backend that can hold a real engine in the middle of a plan.
type backend struct {
	mu       sync.Mutex
	state    []byte
	locked   bool
	refusals int // how many reads of the state are yet to fail

	holdIf                 func() bool
	held, resume, unlocked chan struct{}
}

func (tr *tree) withBackend() *backend {
	tr.t.Helper()
	b := &backend{held: make(chan struct{}), resume: make(chan struct{})}
	server := httptest.NewServer(b)
	tr.t.Cleanup(server.Close)
	tr.put("backend.tf", fmt.Sprintf("terraform {\n  backend \"http\" {\n    address = %[1]q\n    lock_address = %[1]q\n    unlock_address = %[1]q\n  }\n}\n", server.URL))
	tr.put("terraform.tfvars", `v = "a"`)
	tr.apply(".")
	return b
}

func (b *backend) with(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
}

func (b *backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case r.Method == "LOCK" && b.locked:
		http.Error(w, `{"ID":"another run"}`, http.StatusLocked)
	case r.Method == "LOCK":
		b.locked = true
	case r.Method == "UNLOCK":
		if b.locked = false; b.unlocked != nil {
			close(b.unlocked)
			b.unlocked = nil
		}
	case r.Method == http.MethodPost:
		b.state, _ = io.ReadAll(r.Body)
	case b.refusals > 0:
		b.refusals--
		w.WriteHeader(http.StatusForbidden)
	case b.state == nil:
		w.WriteHeader(http.StatusNotFound)
	default:
		if b.locked && b.holdIf != nil && b.holdIf() {
			b.holdIf = nil
			close(b.held)
			<-b.resume
		}
		_, _ = w.Write(b.state)
	}
}

// stopInPlan signals tfmend while an engine plans the changed files under the state's lock.
func (tr *tree) stopInPlan(b *backend, line string, signal os.Signal) (exit int) {
	tr.t.Helper()
	unlocked := make(chan struct{})
	b.with(func() {
		b.holdIf = func() bool {
			now, _ := os.ReadFile(tr.path("main.tf"))
			if string(now) != tr.laid["main.tf"] {
				b.unlocked = unlocked
			}
			return b.unlocked != nil
		}
	})
	cmd := tr.command(line)
	stderr, err := cmd.StderrPipe()
	must(tr.t, err)
	must(tr.t, cmd.Start())
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for lines := bufio.NewScanner(stderr); lines.Scan() && !strings.HasPrefix(lines.Text(), "Waiting for the engine"); {
			tr.t.Log(lines.Text())
		}
	}()
	select {
	case <-b.held:
	case <-heard:
		tr.t.Fatal("tfmend ended before it planned the changed files")
	}
	must(tr.t, cmd.Process.Signal(signal))
	<-heard
	close(b.resume)
	_ = cmd.Wait() // the exit code tells
	if signal == os.Kill {
		<-unlocked // the engine lives on, and finishes its plan
	}
	return cmd.ProcessState.ExitCode()
}

func TestInterruptReleasesTheLockAndRestores(t *testing.T) {
	enginetest.Need(t)
	t.Parallel()
	for _, line := range []string{"fix --yes --verify", "narrow --yes"} {
		t.Run(strings.Fields(line)[0], func(t *testing.T) {
			onEngines(t, "one-root", func(tr *tree) {
				b := tr.withBackend()
				if exit := tr.stopInPlan(b, line, os.Interrupt); exit != 130 {
					tr.t.Errorf("exit code %d, want 130", exit)
				}
				b.with(func() {
					if b.locked {
						tr.t.Error("the state is still locked")
					}
				})
				tr.isUntouched()
				tr.run(2, "undo --yes").says("no run to undo")
			})
		})
	}
}

func TestUndoAfterAKill(t *testing.T) {
	onEngines(t, "one-root", func(tr *tree) {
		tr.stopInPlan(tr.withBackend(), "narrow --yes", os.Kill)
		tr.temp = tr.t.TempDir() // nothing could delete the killed run's plan
		tr.run(2, "fix --yes").says("unfinished `tfmend narrow`", "tfmend undo")
		tr.run(0, "undo --yes").says("unfinished", "Restored 1 file")
		tr.isUntouched()
	})
}

func TestCircumstancesProveNothing(t *testing.T) {
	onEngines(t, "one-root", func(tr *tree) {
		b := tr.withBackend()
		b.with(func() { b.refusals = 1 }) // a second plan would succeed, and must not be judged alone
		tr.run(1, "fix --yes --verify").says("unproven", "its plan fails before the fix").lacks("judged alone")
		b.with(func() { b.locked = true })
		tr.run(1, "fix --yes --verify").says("unproven", "-lock-timeout", "| Error: Error acquiring the state lock")
		tr.run(1, "narrow --yes").says("Manual", "could not be locked")
		tr.isUntouched()
	})
}
