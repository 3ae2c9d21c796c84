package enginetest

import (
	"encoding/json"
	"strings"
	"testing"
)

// Changes holds what a plan does, by the address of an instance or as
// output.NAME: create, read, update, replace or delete. A move alone is no change.
type Changes map[string]string

// message is a line of the engines' machine-readable output.
type message struct {
	Type   string
	Change struct {
		Resource struct{ Addr string }
		Action   string
	}
	Outputs    map[string]struct{ Action string }
	Diagnostic struct {
		Severity, Summary, Detail string
		Snippet                   struct{ Context, Code string }
	}
}

// Apply plans and applies in one process, and returns what was planned.
func (e Engine) Apply(t testing.TB, dir string, flags ...string) Changes {
	t.Helper()
	return e.changes(t, dir, append([]string{"apply", "-json", "-auto-approve"}, flags...))
}

// Plan returns what an apply would do.
func (e Engine) Plan(t testing.TB, dir string, flags ...string) Changes {
	t.Helper()
	return e.changes(t, dir, append([]string{"plan", "-json"}, flags...))
}

func (e Engine) changes(t testing.TB, dir string, args []string) Changes {
	t.Helper()
	out, failure := e.Try(dir, args...)
	changes := Changes{}
	var faults []string
	record := func(address, action string) {
		if action != "" && action != "noop" && action != "move" {
			changes[address] = action
		}
	}
	for line := range strings.Lines(out) {
		var m message
		if json.Unmarshal([]byte(line), &m) != nil {
			faults = append(faults, line)
		} else if d := m.Diagnostic; d.Severity == "error" {
			faults = append(faults, d.Summary+": "+d.Detail+"\n  "+d.Snippet.Context+"\n  "+d.Snippet.Code)
		}
		if m.Type == "planned_change" {
			record(m.Change.Resource.Addr, m.Change.Action)
		}
		for name, output := range m.Outputs {
			record("output."+name, output.Action)
		}
	}
	if failure != nil {
		const shown = 10
		t.Fatalf("%v\n%s", failure, strings.Join(faults[:min(len(faults), shown)], "\n"))
	}
	return changes
}
