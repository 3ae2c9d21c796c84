package report

import (
	"fmt"
	"strings"

	"github.com/tfmend/tfmend/rewrite/verify"
)

// Proof writes the verdict on each root, with its reasons.
func (p Printer) Proof(proof verify.Proof) error {
	return p.print(func(s *screen) {
		s.line()
		s.line(s.paint(bold, fmt.Sprintf("Proof by plan: %d proven, %d unproven, %d failed",
			proof.Count(verify.Proven), proof.Count(verify.Unproven), proof.Count(verify.Refuted))))
		for _, outcome := range proof.Outcomes {
			s.outcome(outcome)
		}
		for _, dir := range proof.Excluded {
			s.line("  ", Printable(dir), ": ", s.paint(faint, "excluded, so not planned"))
		}
		s.line()
	})
}

func (s *screen) outcome(o verify.Outcome) {
	s.line("  ", s.paint(bold, Printable(o.Name)+":"), " ", s.paint([...]style{yellow, green, red}[o.Verdict], o.Verdict.String()))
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

func (s *screen) suspects(suspects []verify.Suspect) {
	for _, fix := range suspects {
		s.line("      likely cause: ", Printable(strings.TrimSpace(where(fix.Path, fix.Line)+": "+fix.Address.String())+" ["+fix.Transform+"]"))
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
