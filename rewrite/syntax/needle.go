package syntax

import (
	"bytes"
	"path/filepath"
	"regexp"

	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
)

// Needle is something to look for in source without a parse. In doubt, it is found.
type Needle struct {
	Word string
	Form Form
}

// Form is how a needle's word must stand in the code.
type Form int

// The forms. Those after Called are about the value of an argument that the word names.
const (
	Anywhere       Form = iota // as any text, also within a longer word
	Whole                      // as a word of its own
	Called                     // as a function
	Quoted                     // a string, or a list or an object with a string right inside it; never in JSON
	NotPlainPaths              // anything but a list of paths with no key after a dot, such as [ami, tags["k"], disk[0].size]
	NotPlainSource             // anything but a plain string that is no absolute path
)

// ComputedSource finds the module sources that no search for a relative path can follow.
var ComputedSource = Needle{"source", NotPlainSource}

// Words returns a needle for each of some texts.
func Words(words ...string) (needles []Needle) {
	for _, word := range words {
		needles = append(needles, Needle{Word: word})
	}
	return needles
}

// MayBeIn reports whether text holds the needle, or an escape that could spell it.
func (n Needle) MayBeIn(text []byte) bool { return n.IsSpelledIn(text) || HasEscape(text) }

// IsSpelledIn reports whether text holds the needle without escapes.
func (n Needle) IsSpelledIn(text []byte) bool {
	for at := range textsearch.All(text, n.Word) {
		if n.FitsAt(text, at) {
			return true
		}
	}
	return false
}

// FitsAt reports whether the word, which stands at an offset, has the needle's form there.
func (n Needle) FitsAt(text []byte, at int) bool {
	if n.Form == Anywhere {
		return true
	}
	isAfterEscape := at > 1 && text[at-2] == '\\' // such as a line break in a JSON string
	if at > 0 && isWord(text[at-1]) && !isAfterEscape && !bytes.HasSuffix(text[:at], []byte(byteOrderMark)) {
		return false
	}
	if end := at + len(n.Word); n.Form == Whole {
		return end == len(text) || !isWord(text[end])
	}
	s := scanner{src: text[:min(len(text), at+lookAhead)], at: at + len(n.Word)}
	return n.fitsWhatFollows(&s) || s.unbalanced || s.fault != "" || s.at >= at+lookAhead-1
}

// lookAhead keeps the search of a text with thousands of near misses linear.
const lookAhead = 4096

func (n Needle) fitsWhatFollows(s *scanner) bool {
	isKey := s.skip(`"`)
	switch s.skipBlank(); {
	case n.Form == Called:
		return (s.next("(") || s.next(`\`)) && !isKey
	case isKey:
		return s.next(":") && n.Form != Quoted
	case !s.skip("="):
		return false
	}
	value := s.value()
	switch n.Form {
	case Quoted:
		return s.isQuoted
	case NotPlainPaths:
		return !plainPaths.Match(value) || keywordAll.Match(value)
	}
	path, isPlain := plainString(value)
	return !isPlain || filepath.IsAbs(path)
}

const (
	blank     = `(?:\s|(?:#|//)[^\n]*(?:\n|$))*`
	plainPath = `[a-z_][\w-]*(?:\[\d+\](?:\.[a-z_][\w-]*)?|\["[^"\\$%\n]*"\])*`
)

var (
	keywordAll = regexp.MustCompile(`\ball\b`)
	plainPaths = regexp.MustCompile(`^\s*\[` + blank + `(?:` + plainPath + blank + `,?` + blank + `)*\]` + blank + `$`)
)

// HasEscape reports whether text holds a \u or \U escape, which can spell any
// word without its bytes.
func HasEscape(text []byte) bool {
	for {
		at := bytes.IndexByte(text, '\\')
		if at < 0 || at+4 > len(text) {
			return false
		}
		if text[at+1]|0x20 == 'u' && isHex(text[at+2]) && isHex(text[at+3]) {
			return true
		}
		text = text[at+2:]
	}
}

func isHex(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
