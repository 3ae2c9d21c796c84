package report

import (
	"fmt"
	"strings"

	"github.com/tfmend/tfmend/rewrite/internal/group"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/rewrite/verify"
)

// Proof writes a line for each deployment, with the differences under it. The
// engines' errors follow, each once.
func (p Printer) Proof(proof verify.Proof) error {
	return p.print(func(s *screen) {
		s.line()
		s.line(s.paint(bold, fmt.Sprintf("Proof by plan: %d proven, %d unproven, %d failed",
			proof.Count(verify.Proven), proof.Count(verify.Unproven), proof.Count(verify.Refuted))))
		var errors []target.EngineError
		for _, outcome := range proof.Outcomes {
			s.outcome(outcome)
			if outcome.EngineOutput != "" {
				errors = append(errors, target.EngineError{Deployment: outcome.Name, Program: outcome.Engine, Output: outcome.EngineOutput})
			}
		}
		s.leftOut("  ", proof.LeftOut)
		s.engineErrors(errors, proof.Suggestions)
		s.line()
	})
}

// Reviews lists the review fixes that need no more review, and those that the plans could not answer for.
func (p Printer) Reviews(proof verify.Proof) error {
	return p.print(func(s *screen) {
		s.fixList("The plans have settled "+count(len(proof.Settled), "review fix:", "review fixes:"), proof.Settled)
		s.fixList("No plan shows all of the value in doubt, so "+count(len(proof.Unshown), "fix still needs", "fixes still need")+" your review:", proof.Unshown)
	})
}

func (s *screen) fixList(heading string, fixes []verify.Fix) {
	if len(fixes) == 0 {
		return
	}
	s.line(s.paint(bold, heading))
	for _, fix := range fixes {
		s.line("  ", nameOf(fix))
	}
	s.line()
}

func nameOf(fix verify.Fix) string {
	return Printable(strings.TrimSpace(where(fix.Path, fix.Line)+": "+fix.Address.String()) + " [" + fix.Transform + "]")
}

func (s *screen) leftOut(margin string, all []target.LeftOut) {
	for _, leftOut := range all {
		s.line(margin, Printable(leftOut.Name), ": ", s.paint(faint, leftOut.Why))
	}
}

func (s *screen) outcome(o verify.Outcome) {
	line := s.paint([...]style{yellow, green, red}[o.Verdict], o.Verdict.String())
	if o.Notes != nil {
		line += ": " + Printable(strings.Join(o.Notes, "; "))
	}
	s.line("  ", s.paint(bold, Printable(o.Name)+":"), " ", line)
	for _, d := range o.Differences {
		s.line("    ", Printable(d.String()))
		s.suspects(d.Suspects)
	}
	s.suspects(o.Suspects)
}

func (s *screen) suspects(suspects []verify.Fix) {
	for _, fix := range suspects {
		s.line("      likely cause: ", nameOf(fix))
		switch {
		case !fix.Skippable:
		case strings.HasSuffix(fix.Path, ".json"): // which has no comments
			s.line("      to skip it: pass --skip ", fix.Transform)
		default:
			s.line("      to skip it: put `# tfmend:ignore ", fix.Transform, "` above its block, or pass --skip ", fix.Transform)
		}
	}
}

// EngineErrors writes what the engines said, and the root blocks that would probably help.
func (p Printer) EngineErrors(errors []target.EngineError, suggestions []string) error {
	return p.print(func(s *screen) { s.engineErrors(errors, suggestions) })
}

// engineErrors writes an error that several deployments have only once.
func (s *screen) engineErrors(errors []target.EngineError, suggestions []string) {
	for _, same := range group.By(errors, func(said target.EngineError) []string { return []string{said.Output} }) {
		s.gap()
		s.line("In ", firstFew(convert(same.Items, func(said target.EngineError) string { return said.Deployment })), ", ", Printable(same.Items[0].Program), " says:")
		for line := range strings.Lines(same.Key) {
			s.code(strings.TrimRight("| "+Printable(strings.TrimRight(line, "\r\n")), " "))
		}
	}
	if suggestions != nil {
		s.gap()
		s.line("This would probably help, in .tfmend.hcl:")
	}
	for _, block := range suggestions {
		s.line()
		for line := range strings.Lines(block) {
			s.code("  ", Printable(strings.TrimSuffix(line, "\n")))
		}
	}
}
