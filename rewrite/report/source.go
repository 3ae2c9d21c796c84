package report

import (
	"bytes"
	"sort"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// source is a file with an index of its lines.
type source struct {
	content []byte
	starts  []int    // the offset of each line
	last    position // columns are counted on from here, so that many findings on one long line stay linear
}

// position is a place in a file, in each unit that some consumer counts in.
// Lines and columns start at 1, and only byteColumn counts a byte order mark.
type position struct {
	offset, line                    int
	column, utf16Column, byteColumn int
}

func newSource(content []byte) *source {
	s := &source{content: content, starts: []int{0}}
	for line := range bytes.Lines(content) {
		if line[len(line)-1] == '\n' {
			s.starts = append(s.starts, s.starts[len(s.starts)-1]+len(line))
		}
	}
	return s
}

// offsetOf returns where a line starts, counted from 0. The line after the last starts at the end.
func (s *source) offsetOf(line int) int {
	if line < len(s.starts) {
		return s.starts[line]
	}
	return len(s.content)
}

// text returns the bounds of a line, counted from 1, without its line end or a byte order mark.
func (s *source) text(line int) (start, end int) {
	start, end = s.starts[line-1], s.offsetOf(line)
	if line == 1 && bytes.HasPrefix(s.content, []byte(byteOrderMark)) {
		start = len(byteOrderMark)
	}
	if text, ends := bytes.CutSuffix(s.content[start:end], []byte("\n")); ends {
		end = start + len(bytes.TrimSuffix(text, []byte("\r")))
	}
	return start, end
}

func (s *source) position(offset int) position {
	line := sort.SearchInts(s.starts, offset+1)
	start, _ := s.text(line)
	offset = max(offset, start)
	p := s.last
	if p.line != line {
		p = position{offset: start, line: line, column: 1, utf16Column: 1}
	}
	sign, between := 1, s.content[min(p.offset, offset):max(p.offset, offset)]
	if offset < p.offset {
		sign = -1
	}
	for _, r := range string(between) {
		p.column += sign
		p.utf16Column += sign
		if r > 0xffff {
			p.utf16Column += sign
		}
	}
	p.offset, p.byteColumn = offset, offset-s.starts[line-1]+1
	s.last = p
	return p
}

// runeStart moves an offset back to the start of its character.
func (s *source) runeStart(offset int) int {
	for back := 0; back < utf8.UTFMax && back <= offset && offset < len(s.content); back++ {
		if utf8.RuneStart(s.content[offset-back]) {
			return offset - back
		}
	}
	return offset
}
