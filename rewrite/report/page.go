package report

import (
	"regexp"
	"strings"
)

var (
	markdownLink = regexp.MustCompile(`\[([^\]]+)\]\([^)]+\)`)
	listItem     = regexp.MustCompile(`^ *(-|\d+\.) `)
	markdownBold = regexp.MustCompile(`\*\*([^*]+)\*\*`)
)

// Page renders one of tfmend's own pages for a terminal. A table becomes a list, which fits any width.
func (p Printer) Page(markdown string) error {
	return p.print(func(s *screen) {
		fence, inTable := "", false
		for line := range strings.SplitSeq(strings.TrimSpace(markdown), "\n") {
			prose := markdownBold.ReplaceAllString(markdownLink.ReplaceAllString(line, "$1"), s.paint(bold, "${1}"))
			switch {
			case fence == "" && strings.HasPrefix(line, "```"):
				fence = line[:len(line)-len(strings.TrimLeft(line, "`"))]
			case fence != "" && line == fence:
				fence = ""
			case fence != "":
				s.code("    ", s.paint(diffStyle(line), Printable(line)))
			case strings.HasPrefix(line, "#"):
				s.line(s.paint(bold, strings.TrimLeft(prose, "# ")))
			case strings.HasPrefix(line, "|-"), strings.HasPrefix(line, "|") && !inTable:
			case strings.HasPrefix(line, "|"):
				cells := strings.Split(strings.Trim(prose, "| "), " | ")
				s.line("- ", cells[0])
				s.wrapped("    "+strings.Join(cells[1:], ": "), "    ")
			case listItem.MatchString(line):
				s.line(prose)
			default:
				s.wrapped(prose, "")
			}
			inTable = strings.HasPrefix(line, "|")
		}
	})
}

// Patch writes a unified diff for a person to read.
func (p Printer) Patch(patch []byte) error {
	return p.print(func(s *screen) {
		for line := range strings.SplitSeq(strings.TrimSuffix(string(patch), "\n"), "\n") {
			s.code(s.paint(diffStyle(line), Printable(line)))
		}
	})
}

func diffStyle(line string) style {
	switch {
	case strings.HasPrefix(line, "+"):
		return green
	case strings.HasPrefix(line, "-"):
		return red
	}
	return plain
}

// Entry is a transform or a group in a list.
type Entry struct{ Name, Kind, Text string }

// List writes entries in columns.
func (p Printer) List(entries []Entry) error {
	return p.print(func(s *screen) {
		for _, e := range entries {
			lead := padRight(e.Name+" ", 18) + padRight(e.Kind, 8)
			s.wrapped(lead+Printable(e.Text), strings.Repeat(" ", len(lead)))
		}
	})
}
