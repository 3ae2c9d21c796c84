package enginetest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// ending notes how a test would have ended.
type ending struct {
	testing.TB
	how string
}

func (e *ending) end(how string) {
	e.how = how
	runtime.Goexit()
}

func (e *ending) Skip(args ...any)                  { e.end("skip: " + fmt.Sprint(args...)) }
func (e *ending) Fatal(args ...any)                 { e.end("fail: " + fmt.Sprint(args...)) }
func (e *ending) Fatalf(format string, args ...any) { e.Fatal(fmt.Sprintf(format, args...)) }

func TestNeed(t *testing.T) {
	if testing.Short() {
		t.Skip("under -short, Need skips whatever the environment is")
	}
	for _, c := range []struct{ name, tools, noSkip, program, want string }{
		{"on PATH but not loaded", "", "", "go", "skip"},
		{"not loaded under .ci/run", "", "1", "go", "fail"},
		{"loaded", "tools", "", "go", "run"},
		{"loaded but incomplete", "tools", "", "no-such-program", "fail"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("CI", "true")
			t.Setenv(toolsVariable, c.tools)
			t.Setenv(noSkipVariable, c.noSkip)
			e, done := &ending{TB: t, how: "run"}, make(chan struct{})
			go func() {
				defer close(done)
				Need(e, c.program)
			}()
			<-done
			if !strings.HasPrefix(e.how, c.want) || c.want != "run" && !strings.Contains(e.how, ".ci/tools") {
				t.Errorf("got %q, want %s with the next step", e.how, c.want)
			}
		})
	}
}
