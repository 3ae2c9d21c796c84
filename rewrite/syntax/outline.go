package syntax

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// outline finds the top-level blocks. A file beyond a limit becomes one section
// that has already failed, so that the parser never sees it.
func (f *File) outline() []*Section {
	whole := &Section{File: f, Start: f.ContentStart(), End: len(f.Src), line: 1}
	refuse := func(line int, message string) []*Section {
		whole.refusal = f.fault(line, message)
		return []*Section{whole}
	}
	if len(f.Src) > MaxFileSize {
		return refuse(0, tooLarge)
	}
	if encoding := wideEncoding(f.Src); encoding != "" {
		return refuse(0, "the file is in "+encoding+saveAsUTF8)
	}
	if f.IsJSON() {
		return []*Section{whole}
	}

	if bytes.IndexByte(f.Src, '\n') < 0 && bytes.IndexByte(bytes.TrimSpace(f.Src), '\r') >= 0 {
		return refuse(0, "its lines end in CR alone, which the engines do not read. Save it with LF or CRLF line ends.")
	}
	var sections []*Section
	s := scanner{src: f.Src, at: whole.Start}
	if !utf8.Valid(f.Src) {
		s.uncommented = bytes.Clone(f.Src)
	}
	line, counted := 1, 0
	for s.skipBlank(); s.running(); s.skipBlank() {
		start := s.at
		line += bytes.Count(f.Src[counted:start], []byte("\n"))
		counted = start
		s.bodies = 0
		s.code(endOfLine, 0)
		section := &Section{File: f, Start: start, End: s.at, line: line}
		if s.bodies == 1 { // else a header could hide a second block on its line
			section.Head = head(section.Text())
		}
		sections = append(sections, section)
	}
	f.longText = slices.SortedFunc(slices.Values(s.longText), func(a, b stretch) int { return a.start - b.start })
	// Outside a comment, the lexer may take the bracket or the line break after a
	// stray byte for part of a letter, and then nests where the scanner did not.
	switch stray := f.encodingErrorIn(s.uncommented); {
	case s.fault != "":
		return refuse(f.Line(s.faultAt), s.fault)
	case stray != nil:
		return refuse(stray.Line, stray.Message)
	case s.unbalanced:
		return []*Section{whole}
	}
	return sections
}

// head reads a block's kind and labels, if they are written plainly.
func head(text []byte) []string {
	brace := bytes.IndexByte(text, '{')
	if brace < 0 {
		return nil
	}
	words := strings.Fields(string(text[:brace]))
	for i, word := range words {
		if i > 0 && len(word) > 2 && word[0] == '"' && word[len(word)-1] == '"' {
			words[i] = word[1 : len(word)-1]
		}
		for _, c := range []byte(words[i]) {
			if !isWord(c) && c != '-' {
				return nil
			}
		}
	}
	if len(words) == 0 {
		return nil
	}
	return words
}
