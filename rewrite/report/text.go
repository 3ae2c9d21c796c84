package report

import (
	"bufio"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// A long line, such as minified JSON, is shown this many bytes to each side of a finding's start.
const snippetBefore, snippetAfter = 80, 120

func writeText(out *bufio.Writer, results []rewrite.Result, options Options) error {
	s := &screen{out: out, color: options.Color}
	findings := locate(results)
	for _, f := range findings {
		s.gap()
		place := Printable(where(f.Place.Path, f.start.line)) + ":" + strconv.Itoa(f.start.column) + ":"
		s.line(s.paint(bold, place), " ", s.paint(gradeStyle(f.Grade), f.Grade.String()+":"), " ",
			Printable(f.headline()), " ", s.paint(faint, "["+Printable(f.Transform)+"]"))
		s.snippet(f)
	}
	s.warnings(results)
	s.gap()
	s.line(s.paint(bold, verdict(results, findings)))
	return nil
}

// snippet shows the first line of a finding with carets under it, then its notes.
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
	s.line(s.paint(faint, number+" |"), " ", before, marked, after)
	s.line(s.paint(faint, margin+" |"), " ", strings.Repeat(" ", width(before)),
		s.paint(gradeStyle(f.Grade), strings.Repeat("^", max(1, width(marked)))))
	for _, note := range f.Notes {
		s.line(s.paint(faint, margin+" ="), " note: ", Printable(note))
	}
}
