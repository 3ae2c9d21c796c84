package report

import (
	"fmt"
	"strings"

	"github.com/tfmend/tfmend/rewrite/plan"
)

// Verdict is what plans say about the fixes. The zero value claims nothing.
type Verdict int

// The verdicts.
const (
	Unproven Verdict = iota // the plans cannot tell
	Proven
	Refuted // the fixes change the plan
)

func (v Verdict) String() string { return [...]string{"unproven", "proven", "failed"}[v] }

// Proof is the result of fix --verify.
type Proof struct {
	Outcomes []Outcome
	Excluded []string // roots that were not planned because the user excludes them
}

// Outcome is the verdict on a root, or on a module that no root reaches.
type Outcome struct {
	Dir                  string
	Verdict              Verdict
	Notes                []string
	Differences          []Blamed
	Engine, EngineOutput string    // an engine's error, if it explains the verdict
	Suspects             []Suspect // for that error
}

// Blamed is a difference with the fixes that most likely caused it.
type Blamed struct {
	plan.Difference
	Suspects []Suspect
}

// Suspect is a fix.
type Suspect struct {
	Transform, Address, Path string
	Line                     int
	Skippable                bool // it is one of several, and not the very thing that the user asked for
}

func (p Proof) count(verdict Verdict) (n int) {
	for _, outcome := range p.Outcomes {
		if outcome.Verdict == verdict {
			n++
		}
	}
	return n
}

// Verdict returns the worst of the outcomes.
func (p Proof) Verdict() Verdict {
	switch {
	case p.count(Refuted) > 0:
		return Refuted
	case p.count(Unproven) > 0, len(p.Outcomes) == 0:
		return Unproven
	}
	return Proven
}

// Proof writes the verdict on each root, with its reasons.
func (p Printer) Proof(proof Proof) error {
	return p.print(func(s *screen) {
		s.line()
		s.line(s.paint(bold, fmt.Sprintf("Proof by plan: %d proven, %d unproven, %d failed",
			proof.count(Proven), proof.count(Unproven), proof.count(Refuted))))
		for _, outcome := range proof.Outcomes {
			s.outcome(outcome)
		}
		for _, dir := range proof.Excluded {
			s.line("  ", Printable(dir), ": ", s.paint(faint, "excluded, so not planned"))
		}
		s.line()
	})
}

func (s *screen) outcome(o Outcome) {
	s.line("  ", s.paint(bold, Printable(o.Dir)+":"), " ", s.paint([...]style{yellow, green, red}[o.Verdict], o.Verdict.String()))
	for _, note := range o.Notes {
		s.line("    ", Printable(note))
	}
	for _, d := range o.Differences {
		s.line("    ", Printable(d.String()))
		s.suspects(d.Suspects)
	}
	s.suspects(o.Suspects)
	if o.EngineOutput != "" {
		s.engineError("    ", o.Engine, o.EngineOutput)
	}
}

func (s *screen) suspects(suspects []Suspect) {
	for _, fix := range suspects {
		s.line("      likely cause: ", Printable(strings.TrimSpace(where(fix.Path, fix.Line)+": "+fix.Address)+" ["+fix.Transform+"]"))
		switch {
		case !fix.Skippable:
		case strings.HasSuffix(fix.Path, ".json"): // which has no comments
			s.line("      to skip it: pass --skip ", fix.Transform)
		default:
			s.line("      to skip it: put `# tfmend:ignore ", fix.Transform, "` above its block, or pass --skip ", fix.Transform)
		}
	}
}

// EngineError writes an engine's error, set off as the engine's.
func (p Printer) EngineError(engine, output string) error {
	return p.print(func(s *screen) { s.engineError("", engine, output) })
}

func (s *screen) engineError(margin, engine, output string) {
	s.line(margin, Printable(engine), " says:")
	for line := range strings.Lines(output) {
		s.line(margin, strings.TrimRight("| "+Printable(strings.TrimRight(line, "\r\n")), " "))
	}
}
