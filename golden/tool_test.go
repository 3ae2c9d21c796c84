package golden

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// outcome is what a run of tfmend shows.
type outcome struct {
	stdout, stderr string
	exit           int
}

func tfmend(t failer, dir string, args ...string) outcome {
	t.Helper()
	path, err := enginetest.Binary()
	must(t, err)
	var stdout, stderr strings.Builder
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	err = cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(t, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// inPlaceOfFix returns a fix command's arguments for a command that writes nothing.
func inPlaceOfFix(fix []string, command ...string) []string {
	return append(command, slices.DeleteFunc(slices.Clone(fix[1:]), func(arg string) bool {
		return arg == "--yes" || arg == "--verify"
	})...)
}

// findings lists all that check reports with a fix command's flags.
func findings(t failer, dir string, fix []string) string {
	t.Helper()
	type fault struct {
		Path, Message string
		Line          int
	}
	var report struct {
		Findings []struct {
			Transform, Grade, Address, Message, Path string
			Start                                    struct{ Line int }
			Notes                                    []string
		}
		Problems, Warnings []fault
		Mentions           []struct {
			Path, From, To string
			Line           int
		}
	}
	checked := tfmend(t, dir, inPlaceOfFix(fix, "check", "--format", "json")...)
	if checked.stdout == "" {
		return checked.stderr
	}
	must(t, json.Unmarshal([]byte(checked.stdout), &report))
	var text strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintf(&text, "%s:%d: %s [%s] %s: %s\n", f.Path, f.Start.Line, f.Grade, f.Transform, f.Address, f.Message)
		for _, note := range f.Notes {
			fmt.Fprintf(&text, "  note: %s\n", note)
		}
	}
	for _, f := range report.Problems {
		fmt.Fprintf(&text, "%s:%d: error: %s\n", f.Path, f.Line, f.Message)
	}
	for _, f := range report.Warnings {
		fmt.Fprintf(&text, "%s:%d: warning: %s\n", f.Path, f.Line, f.Message)
	}
	for _, m := range report.Mentions {
		fmt.Fprintf(&text, "%s:%d: names %s, now %s\n", m.Path, m.Line, m.From, m.To)
	}
	return text.String()
}

// summary returns what a command said after its diff.
func (o outcome) summary() string {
	lines, inDiff := strings.SplitAfter(o.stdout, "\n"), false
	return strings.TrimLeft(strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		inDiff = strings.HasPrefix(line, "--- ") || inDiff && strings.IndexAny(line, ` +-@\`) == 0
		return inDiff
	}), ""), "\n") + o.stderr
}
