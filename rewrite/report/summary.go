package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/internal/group"
)

const (
	maxMentions = 10
	maxDigest   = 3
	// digestAfter is the number of causes from which the lists may no longer fit on the screen with the counts.
	digestAfter = 3
)

// Summary writes what follows the diff of fix and diff: the findings that a person
// must look at, and last what has to be on the screen with the question. Its
// words hold both before and after the write. It leaves out the Problems.
func (p Printer) Summary(results []rewrite.Result) error {
	return p.print(func(s *screen) {
		findings := locate(results)
		s.mentions(mentions(results))
		s.notes(ofGrade(findings, rewrite.GradeSafe))
		s.warnings(results)
		s.list(red, "Manual: tfmend cannot fix these", ofGrade(findings, rewrite.GradeManual))
		s.list(yellow, "Review: the next plan may differ", ofGrade(findings, rewrite.GradeReview))
		s.gap()
		s.counts(results, findings)
		if sentence := neededEngines(findings); sentence != "" {
			s.line(sentence)
		}
		cautions := group.By(applied(findings), func(f finding) []string { return f.Cautions })
		for _, caution := range cautions[:min(len(cautions), maxDigest)] {
			s.line(Printable(caution.Key))
		}
		s.digest(slices.Concat(ofGrade(findings, rewrite.GradeReview), ofGrade(findings, rewrite.GradeManual)))
	})
}

func (s *screen) counts(results []rewrite.Result, findings []finding) {
	s.line(s.paint(bold, verdict(results, findings)))
	groups, widest := groupBy(findings, transformOf), 0
	for _, g := range groups {
		widest = max(widest, width(g.Key))
	}
	for _, g := range groups {
		s.line("  ", padRight(Printable(g.Key), widest), "  ", tallyOf(g.Items).String())
	}
	applied := len(applied(findings))
	left := len(findings) - applied - tallyOf(findings)[rewrite.GradeManual]
	if applied > 0 {
		s.line(count(applied, "fix changes ", "fixes change "), count(len(changes(results)), "file.", "files."))
	}
	if left > 0 {
		s.line(count(left, "fix is", "fixes are"), " left out.")
	}
}

// digest points at the lists, which may have scrolled away.
func (s *screen) digest(unsafe []finding) {
	if len(unsafe) == 0 {
		return
	}
	counts, causes := tallyOf(unsafe), causesOf(unsafe)
	sentence := "Look at the " + strings.ReplaceAll(counts.String(), ",", " and") + " " + plural(len(unsafe), "finding", "findings") + " listed above."
	if len(causes) <= digestAfter {
		s.line(s.paint(bold, sentence))
		return
	}
	s.line(s.paint(bold, sentence), " Of their ", strconv.Itoa(len(causes)), " causes, these are the commonest:")
	for _, c := range causes[:maxDigest] {
		lead := fmt.Sprintf("  %4d  ", len(c.Items))
		s.code(lead, clipWords(Printable(c.Key), max(cmp.Or(s.width, 100)-len(lead), 20)))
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
	for i, note := range group.By(applied(findings), func(f finding) []string { return f.Notes }) {
		if i == 0 {
			s.gap()
			s.line(s.paint(bold, "Notes on safe fixes"))
		}
		title := s.title(note.Items[0])
		if others := len(note.Items) - 1; others > 0 {
			title += fmt.Sprintf(" and %d more", others)
		}
		s.line("  ", title)
		s.line("    ", Printable(note.Key))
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
	for _, fam := range families(findings) {
		if len(fam.findings) == 1 {
			s.line("  ", s.title(fam.findings[0]))
			s.details("    ", essentials(fam.findings[0], fam.common))
			continue
		}
		s.line("  ", s.paint(bold, fmt.Sprintf("%d findings share this:", len(fam.findings))), " ", s.transformTag(fam.findings[0]))
		s.details("    ", essentials(fam.findings[0], fam.common))
		for _, f := range fam.findings {
			own, places := fam.own(f)
			s.line("      ", strings.TrimSpace(s.place(f)+" "+Printable(seeAlso(places))))
			s.details("        ", essentials(f, own))
		}
	}
}

// essentials leaves out what the diff shows, if a finding has reasons for its grade.
func essentials(f finding, details []detail) (kept []detail) {
	for _, d := range details {
		switch {
		case d.label == reasonLabel:
			kept = append(kept, detail{problemLabel, d.Reason})
		case d.label == noteLabel, len(f.Parts.Reasons) == 0:
			kept = append(kept, d)
		}
	}
	return kept
}

func (s *screen) title(f finding) string { return s.place(f) + " " + s.transformTag(f) }

func (s *screen) transformTag(f finding) string {
	return s.paint(faint, "["+Printable(f.Transform)+"]")
}

func (s *screen) place(f finding) string {
	title := s.paint(bold, Printable(where(f.Place.Path, f.start.line)))
	if f.Address.Exists() {
		title += ": " + Printable(f.Address.String())
	}
	if f.isLeft() {
		title += " " + s.paint(yellow, "(left as it is)")
	}
	return title
}
