package engine

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite/plan"
)

// Failure is an engine's refusal. Its text is the engine's own.
type Failure struct {
	Output string
	// NotInitialised says that the root needs `init`, and Locked that another run
	// holds its state. Either way nothing is known about whether its configuration plans.
	NotInitialised, Locked bool
	LacksVariables         bool
	// Remedy stands in for the Output of a program that is too old to be run, as a clause with the next step.
	Remedy string
	// Partial is what the engine had planned when it failed, or nil. After
	// prevent_destroy it holds the refused replacement, but nothing that depends on it.
	Partial *plan.Plan
}

func (e *Failure) Error() string { return e.Output }

// Summary returns the first line of the first error.
func (e *Failure) Summary() string {
	texts := diagnostic.Split(e.Output, 2)
	summary, _, _ := strings.Cut(strings.TrimSpace(texts[len(texts)-1]), "\n")
	return strings.TrimSpace(summary)
}

// These match only at the start of a line: the rest of an error may quote any source.
var (
	needsInit = regexp.MustCompile(`(?m)^Error: (Module not installed|Module source has changed|` +
		`Module version requirements have changed|Required plugins are not installed|Inconsistent dependency lock file|` +
		`Could not load plugin|Backend configuration (block has )?changed|.*initialization required)`)
	stateLocked = regexp.MustCompile(`(?m)^Error: Error (acquiring the state lock|locking state)`)
	noValue     = regexp.MustCompile(`(?m)^Error: (No value for required variable|Failed to request input from user for variable|Unable to compute static value)`)
	diagnostic  = regexp.MustCompile(`(?m)^Error: `)
	citedLine   = regexp.MustCompile(`\A.*\n\n  on (.+?) line (\d+)[,:]`)
	untargeted  = regexp.MustCompile(`(?m)^Error: Moved resource instances excluded by targeting`)
	deadTrigger = regexp.MustCompile(`(?m)^Error: no change found for `)
)

// NewFailure reads an engine's error output.
func NewFailure(output string) *Failure {
	return &Failure{Output: output, NotInitialised: needsInit.MatchString(output), Locked: stateLocked.MatchString(output), LacksVariables: noValue.MatchString(output)}
}

// Line is a line of source. Its path is relative to the root module.
type Line struct {
	Path   string
	Number int
}

// Rejected returns the lines that the engine itself rejects. It leaves out a
// provider's errors, which name an instance first and may not happen again.
func (e *Failure) Rejected() (lines []Line) {
	for _, text := range diagnostic.Split(strings.ReplaceAll(e.Output, "\r\n", "\n"), -1)[1:] {
		if match := citedLine.FindStringSubmatch(text); match != nil {
			number, _ := strconv.Atoi(match[2]) // the pattern admits only digits
			lines = append(lines, Line{filepath.FromSlash(match[1]), number})
		}
	}
	return lines
}

// RejectsTrigger reports whether replace_triggered_by names something that has
// no change to watch, such as a data source. The engines give no line for that.
func (e *Failure) RejectsTrigger() bool { return deadTrigger.MatchString(e.Output) }

// LeavesOutMove reports whether the engine refused to plan because -target or -exclude leaves out a resource that has moved.
func (e *Failure) LeavesOutMove() bool { return untargeted.MatchString(e.Output) }
