package config

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/suggest"
)

// Needle is in every file that holds a suppression.
const Needle = "tfmend:ignore"

const fileDirective = Needle + "-file"

// Suppressions holds the tfmend:ignore comments of one file. A nil value
// suppresses nothing. It is not safe for concurrent use.
type Suppressions struct {
	path      string
	known     []string
	wholeFile []suppression
	local     []suppression // ordered by start
}

// suppression is one name in one comment.
type suppression struct {
	transform string // "" for all
	line      int
	covers    span
	reach     int // the largest end of this and all earlier suppressions, which tells a backward search when to stop
	used      bool
}

// FindSuppressions reads a file's comments; it returns nil at once if the file
// lacks the Needle or is JSON. Check the file against the parser's limits first.
// The comments that are right take effect even if others are mistakes.
func FindSuppressions(path string, src []byte, transforms []string) (*Suppressions, diag.List) {
	if strings.HasSuffix(path, ".json") || !bytes.Contains(src, []byte(Needle)) {
		return nil, nil
	}
	s := &Suppressions{path: path, known: transforms}
	var mistakes diag.List
	for _, c := range directives(src) {
		for _, message := range s.add(c) {
			mistakes = append(mistakes, diag.Diagnostic{Path: path, Line: c.line, Message: message})
		}
	}
	slices.SortStableFunc(s.local, func(a, b suppression) int { return a.covers.start - b.covers.start })
	reach := 0
	for i := range s.local {
		reach = max(reach, s.local[i].covers.end)
		s.local[i].reach = reach
	}
	return s, mistakes
}

func (s *Suppressions) add(d directive) (mistakes []string) {
	verb, rest := cutWord(d.text)
	names, list := leadingNames(rest), &s.local
	switch {
	case verb != Needle && verb != fileDirective:
		return []string{fmt.Sprintf("Unknown comment %q. Write %q or %q.", verb, Needle+" NAME", fileDirective)}
	case verb == Needle && len(names) == 0:
		return []string{Needle + " needs a transform's name." + suggest.Choices(s.known)}
	case verb == fileDirective:
		list = &s.wholeFile
		if len(names) == 0 {
			s.wholeFile = append(s.wholeFile, suppression{line: d.line})
		}
	}
	for _, name := range names {
		if slices.Contains(s.known, name) {
			*list = append(*list, suppression{transform: name, line: d.line, covers: d.covers})
			continue
		}
		message := suggest.Unknown("transform", name, s.known)
		if _, near := suggest.Nearest(name, s.known); !near && verb == fileDirective {
			message += ` To give a reason and no name, put "--" before it.`
		}
		mistakes = append(mistakes, message)
	}
	return mistakes
}

// leadingNames returns a and b from "a,b reason", "a, b: reason" or "a,b -- reason".
func leadingNames(text string) []string {
	var list string
	for list == "" || strings.HasSuffix(list, ",") || strings.HasPrefix(text, ",") {
		word, rest := cutWord(text)
		if word == "" || word == "--" {
			break
		}
		list, text = list+word, rest
	}
	return strings.FieldsFunc(strings.TrimSuffix(list, ":"), func(r rune) bool { return r == ',' })
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// Suppressed reports whether a comment switches the transform off at a byte
// offset of the file, and records every such comment as used.
func (s *Suppressions) Suppressed(transform string, offset int) bool {
	if s == nil {
		return false
	}
	found := false
	for i := range s.wholeFile {
		if c := &s.wholeFile[i]; c.transform == "" || c.transform == transform {
			c.used, found = true, true
		}
	}
	after := sort.Search(len(s.local), func(i int) bool { return s.local[i].covers.start > offset })
	for i := after - 1; i >= 0 && s.local[i].reach > offset; i-- {
		if c := &s.local[i]; c.transform == transform && offset < c.covers.end {
			c.used, found = true, true
		}
	}
	return found
}

// Unused returns a warning for each suppression of a transform that ran and
// found nothing there. A tfmend:ignore-file without names is never reported: it
// says that the file is not tfmend's to edit, whatever it holds today.
func (s *Suppressions) Unused(ran []string) diag.List {
	if s == nil {
		return nil
	}
	var unused diag.List
	for _, c := range slices.Concat(s.wholeFile, s.local) {
		if !c.used && slices.Contains(ran, c.transform) {
			unused = append(unused, diag.Diagnostic{Path: s.path, Line: c.line, Message: fmt.Sprintf(
				"This comment suppresses no %s finding. Remove the name, or move the comment right above the block.", c.transform)})
		}
	}
	slices.SortStableFunc(unused, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Line, b.Line) })
	return unused
}
