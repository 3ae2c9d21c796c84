package module

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// wholeWords yields the text before and after each place where a word is not part of a longer ASCII name.
func wholeWords(text []byte, word string) iter.Seq2[[]byte, []byte] {
	isInName := func(c byte) bool { return c < utf8.RuneSelf && !endsName(rune(c)) }
	return func(yield func(before, after []byte) bool) {
		for at := 0; word != ""; {
			n := textsearch.Index(text[at:], word)
			if n < 0 {
				return
			}
			start := at + n
			at = start + len(word)
			if (start == 0 || !isInName(text[start-1])) && (at == len(text) || !isInName(text[at])) && !yield(text[:start], text[at:]) {
				return
			}
		}
	}
}

// isOpaque reports whether a section may spell a name in a way that its bytes do not show.
func isOpaque(s *syntax.Section) bool { return s.Head == nil || syntax.HasEscape(s.Text()) }

// mayRefer reports whether a section may hold a reference such as local.name. Blanks and comments may stand around the dot.
func mayRefer(s *syntax.Section, root, name string) bool {
	for before, after := range wholeWords(s.Text(), name) {
		before = bytes.TrimRight(before, " \t")
		if owner, hasDot := bytes.CutSuffix(before, []byte(".")); hasDot {
			last, _ := utf8.DecodeLastRune(owner)
			if endsName(last) || bytes.HasSuffix(owner, []byte(root)) {
				return true
			}
		} else if bytes.HasSuffix(before, []byte("*/")) || bytes.HasSuffix(before, []byte("\n")) && !isDefinition(after) {
			return true
		}
	}
	return isOpaque(s)
}

// mayDefine reports whether a section may have an argument of a name.
func mayDefine(s *syntax.Section, name string) bool {
	for _, after := range wholeWords(s.Text(), name) {
		if isDefinition(after) || bytes.HasPrefix(bytes.TrimLeft(after, " \t"), []byte("/*")) {
			return true
		}
	}
	return isOpaque(s)
}

// isDefinition takes the text after a name.
func isDefinition(after []byte) bool {
	rest, isAssigned := bytes.CutPrefix(bytes.TrimLeft(after, " \t"), []byte("="))
	return isAssigned && !bytes.HasPrefix(rest, []byte("=")) && !bytes.HasPrefix(rest, []byte(">"))
}
