package report

import (
	"bufio"
	"io"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
)

// Printer writes text for people. Its methods return the first write error.
type Printer struct {
	Out   io.Writer
	Color bool
	Width int // of the terminal, at which prose wraps; 0 for none
}

// style holds the parameters of a terminal's "select graphic rendition" sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func gradeStyle(grade rewrite.Grade) style { return [...]style{green, yellow, red}[grade] }

// screen buffers the output of one call of a Printer. It does not escape: callers pass users' text through Printable.
type screen struct {
	out     *bufio.Writer
	color   bool
	width   int
	written bool
	told    teller
}

func (p Printer) print(draw func(*screen)) error {
	s := &screen{out: bufio.NewWriter(p.Out), color: p.Color, width: p.Width, told: teller{}}
	draw(s)
	return s.out.Flush()
}

func (s *screen) paint(with style, text string) string {
	if !s.color || with == plain || text == "" {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + "\x1b[0m"
}

// line writes prose, which wraps with a hanging indent.
func (s *screen) line(parts ...string) {
	text := strings.Join(parts, "")
	s.wrapped(text, leadingSpace(text)+"  ")
}

func (s *screen) wrapped(text, margin string) {
	for _, line := range wrap(text, margin, s.width) {
		s.code(line)
	}
}

// code writes a line that must stay one: of a file, of a table, or to be copied.
func (s *screen) code(parts ...string) {
	writeLine(s.out, parts...)
	s.written = true
}

// Say writes one line of prose. Text that comes from users stays text.
func (p Printer) Say(text string) error {
	return p.print(func(s *screen) { s.line(Printable(text)) })
}

// gap parts what follows from what came before, if anything did.
func (s *screen) gap() {
	if s.written {
		s.line()
	}
}

// writeLine leaves errors to Flush, which returns the first.
func writeLine(out *bufio.Writer, parts ...string) {
	for _, part := range parts {
		_, _ = out.WriteString(part)
	}
	_ = out.WriteByte('\n')
}

// Problems writes the errors, one a line, and nothing if there are none.
func (p Printer) Problems(results []rewrite.Result) error {
	return p.print(func(s *screen) {
		for _, f := range problems(results) {
			s.fault(f)
		}
	})
}

func (s *screen) fault(f fault) {
	label := s.paint(yellow, "warning:")
	if f.isError {
		label = s.paint(red, "error:")
	}
	if f.Path != "" {
		label = s.paint(bold, Printable(where(f.Path, f.Line))+":") + " " + label
	}
	s.line(label, " ", Printable(s.told.shorten(f.Message)))
}
