package report

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
)

// maxMentions keeps a well-documented module from pushing the counts off the screen.
const maxMentions = 20

// Summary writes what follows the diff of fix and diff: counts, what the result
// needs, and last the findings that a person must look at. Its words hold both
// before and after the write. It leaves out the Problems.
func (p Printer) Summary(results []rewrite.Result) error {
	return p.print(func(s *screen) {
		findings := locate(results)
		s.counts(results, findings)
		for i, sentence := range consequences(findings) {
			if i == 0 {
				s.gap()
			}
			s.line(Printable(sentence))
		}
		s.mentions(mentions(results))
		s.notes(ofGrade(findings, rewrite.GradeSafe))
		s.warnings(results)
		s.list(yellow, "Review: the next plan may differ", ofGrade(findings, rewrite.GradeReview))
		s.list(red, "Manual: tfmend cannot fix these", ofGrade(findings, rewrite.GradeManual))
	})
}

func (s *screen) counts(results []rewrite.Result, findings []finding) {
	s.line(s.paint(bold, verdict(results, findings)))
	groups, widest := groupBy(findings, transformOf), 0
	for _, g := range groups {
		widest = max(widest, width(g.name))
	}
	for _, g := range groups {
		s.line("  ", padRight(Printable(g.name), widest), "  ", tallyOf(g.findings).String())
	}
	applied, left := 0, 0
	for _, f := range findings {
		if f.Applied {
			applied++
		} else if f.isLeft() {
			left++
		}
	}
	if applied > 0 {
		s.line(count(applied, "fix changes ", "fixes change "), count(len(changes(results)), "file.", "files."))
	}
	if left > 0 {
		s.line(count(left, "fix is", "fixes are"), " left out.")
	}
}

func (s *screen) mentions(all []rewrite.Mention) {
	if len(all) == 0 {
		return
	}
	s.gap()
	s.line(s.paint(bold, "Not edited: other files that name an old address"))
	var generated []string
	for _, m := range all {
		if m.IsGenerated {
			generated = append(generated, slashed(m.Path))
		}
	}
	if generated != nil {
		slices.Sort(generated)
		s.line("  Regenerate the module docs in ", firstFew(slices.Compact(generated)), ", with terraform-docs or whatever wrote them.")
	}
	all = slices.DeleteFunc(slices.Clone(all), func(m rewrite.Mention) bool { return m.IsGenerated })
	for _, m := range all[:min(len(all), maxMentions)] {
		s.line("  ", Printable(where(m.Path, m.Line)+": "+m.Move.From.String()+" becomes "+m.Move.To.String()))
	}
	if len(all) > maxMentions {
		s.line(fmt.Sprintf("  and %d more; tfmend check --format json lists them all", len(all)-maxMentions))
	}
}

// notes prints a note that many findings share only once.
func (s *screen) notes(findings []finding) {
	var order []string
	holders := map[string][]finding{}
	for _, f := range findings {
		if !f.Applied {
			continue
		}
		for _, note := range f.Notes {
			if holders[note] == nil {
				order = append(order, note)
			}
			holders[note] = append(holders[note], f)
		}
	}
	if len(order) > 0 {
		s.gap()
		s.line(s.paint(bold, "Notes on safe fixes"))
	}
	for _, note := range order {
		title := s.title(holders[note][0])
		if others := len(holders[note]) - 1; others > 0 {
			title += fmt.Sprintf(" and %d more", others)
		}
		s.line("  ", title)
		s.line("    ", Printable(note))
	}
}

func (s *screen) warnings(results []rewrite.Result) {
	for i, w := range warnings(results) {
		if i == 0 {
			s.gap()
		}
		s.fault(w)
	}
}

func (s *screen) list(with style, heading string, findings []finding) {
	if len(findings) > 0 {
		s.gap()
		s.line(s.paint(bold+";"+with, heading))
	}
	for _, f := range findings {
		title := s.title(f)
		if f.isLeft() {
			title += " " + s.paint(yellow, "(left as it is)")
		}
		s.line("  ", title)
		s.line("    ", Printable(f.Message))
		for _, note := range f.Notes {
			s.line("    note: ", Printable(note))
		}
	}
}

func (s *screen) title(f finding) string {
	title := s.paint(bold, Printable(where(f.Place.Path, f.start.line))+":")
	if f.Address.Exists() {
		title += " " + Printable(f.Address.String())
	}
	return title + " " + s.paint(faint, "["+Printable(f.Transform)+"]")
}
