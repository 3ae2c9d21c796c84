package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// A long line, such as minified JSON, is shown this many bytes to each side of a finding's start.
const snippetBefore, snippetAfter = 80, 120

func writeText(out *bufio.Writer, results []rewrite.Result, options Options) error {
	return Printer{Out: out, Color: options.Color, Width: options.Width}.print(func(s *screen) {
		findings := locate(results)
		for _, grade := range []rewrite.Grade{rewrite.GradeSafe, rewrite.GradeReview, rewrite.GradeManual} {
			for _, fam := range families(ofGrade(findings, grade)) {
				s.gap()
				if len(fam.findings) == 1 {
					s.finding(fam.findings[0])
				} else {
					s.family(fam)
				}
			}
		}
		s.warnings(results)
		s.gap()
		s.line(s.paint(bold, verdict(results, findings)))
	})
}

// Finding writes the first finding of a result, without its code.
func (p Printer) Finding(result rewrite.Result) error {
	return p.print(func(s *screen) {
		f := locate([]rewrite.Result{result})[0]
		problem, rest := firstClause(f.Parts.Problem)
		s.placeLine(f, problem)
		s.details("  ", append(rest, f.details()[1:]...))
	})
}

// placeLine writes the one line of a finding that editors read.
func (s *screen) placeLine(f finding, text string) {
	place := Printable(where(f.Place.Path, f.start.line)) + ":" + strconv.Itoa(f.start.column) + ":"
	if f.Address.Exists() {
		text = strings.TrimSuffix(f.Address.String()+": "+text, ": ")
	}
	s.line(s.paint(bold, place), " ", s.paint(gradeStyle(f.Grade), f.Grade.String()+":"), " ",
		strings.TrimLeft(Printable(text)+" ", " "), s.transformTag(f))
}

func (s *screen) finding(f finding) {
	details := f.details()
	problem, rest := firstClause(f.Parts.Problem)
	s.placeLine(f, problem)
	s.snippet(f)
	s.details("  ", append(rest, details[1:]...))
}

// shortLine is the most that the line of a finding says after its place and grade, where the rest can go under it.
const shortLine = 80

// firstClause parts a long message at its first semicolon, after which comes the next step.
func firstClause(message string) (string, []detail) {
	first, rest, hasRest := strings.Cut(message, "; ")
	if len(message) <= shortLine || !hasRest {
		return message, nil
	}
	return first, []detail{{problemLabel, rewrite.Reason{Text: rest}}}
}

// mostRoutine is the most lines that like findings of a pack get.
const mostRoutine = 4

// family says once what its findings have in common, and then gives a line to each.
func (s *screen) family(fam family) {
	first := fam.findings[0]
	s.line(s.paint(bold+";"+gradeStyle(first.Grade), fmt.Sprintf("%d %s findings share this:", len(fam.findings), first.Grade)))
	s.details("  ", fam.common)
	listed := fam.findings
	if first.IsRoutine && len(listed) > mostRoutine {
		listed = listed[:mostRoutine-1]
		defer s.line(fmt.Sprintf("There are %d more like these. `tfmend check --format json` lists them all.", len(fam.findings)-len(listed)))
	}
	for _, f := range listed {
		own, places := fam.own(f)
		text, room := seeAlso(places), shortLine-len(f.Address.String())
		if len(text) > room {
			text, own = "", append(own, detail{problemLabel, rewrite.Reason{Text: text}})
		}
		if len(own) > 0 && own[0].label == fixLabel {
			if both := strings.TrimSpace("the fix " + own[0].Text + " " + text); len(both) <= room {
				text, own = both, own[1:]
			}
		}
		s.placeLine(f, text)
		s.details("  ", own)
	}
}

func (s *screen) details(margin string, details []detail) {
	for _, d := range details {
		s.line(margin, Printable(s.told.tell(d)))
	}
}

func seeAlso(places []string) string {
	if len(places) == 0 {
		return ""
	}
	return "(see " + strings.Join(places, ", ") + ")"
}

// snippet shows the first line of a finding with carets under it.
func (s *screen) snippet(f finding) {
	lineStart, lineEnd := f.source.text(f.start.line)
	start := min(f.start.offset, lineEnd)
	from := f.source.runeStart(max(lineStart, start-snippetBefore))
	to := f.source.runeStart(min(lineEnd, start+snippetAfter))
	end := min(f.end.offset, to)
	show := func(from, to int) string {
		return strings.ReplaceAll(Printable(string(f.source.content[from:max(from, to)])), "\t", "    ")
	}
	before, marked, after := show(from, start), show(start, end), show(end, to)
	if from > lineStart {
		before = "…" + before
	}
	if to < lineEnd {
		after += "…"
	}
	number := "  " + strconv.Itoa(f.start.line)
	margin := strings.Repeat(" ", len(number))
	s.code(s.paint(faint, number+" |"), " ", before, marked, after)
	s.code(s.paint(faint, margin+" |"), " ", strings.Repeat(" ", width(before)),
		s.paint(gradeStyle(f.Grade), strings.Repeat("^", max(1, width(marked)))))
}
