package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	eastasian "golang.org/x/text/width"
)

// Printable returns text as one line that is safe for a terminal. Control
// characters (line ends too, but not tabs), bidirectional overrides, other
// invisible characters and invalid bytes become escapes such as \x1b or \u202e.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isHidden) {
		return text
	}
	var out []byte
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case size == 1 && (r == utf8.RuneError || isHidden(r)):
			out = fmt.Appendf(out, `\x%02x`, text[0])
		case !isHidden(r):
			out = append(out, text[:size]...)
		case r > 0xffff:
			out = fmt.Appendf(out, `\U%08x`, r)
		default:
			out = fmt.Appendf(out, `\u%04x`, r)
		}
		text = text[size:]
	}
	return string(out)
}

func isHidden(r rune) bool {
	switch {
	case r < 0xa0:
		return r != '\t' && unicode.IsControl(r)
	case r == 0x200c || r == 0x200d:
		return false // joiners are part of Persian words and of emoji
	}
	return unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp)
}

// printableLine also drops the line end and a byte order mark, which are not faults worth showing.
func printableLine(line string) string {
	return Printable(strings.TrimPrefix(trimLineEnd(line), byteOrderMark))
}

func trimLineEnd(line string) string {
	if text, ends := strings.CutSuffix(line, "\n"); ends {
		return strings.TrimSuffix(text, "\r")
	}
	return line
}

// clip shortens text to at most limit bytes, at a character's edge.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := limit - len("…")
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

// width is the number of terminal cells that printable text takes.
func width(text string) int {
	cells := 0
	for _, r := range text {
		switch kind := eastasian.LookupRune(r).Kind(); {
		case r < utf8.RuneSelf:
			cells++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == eastasian.EastAsianWide, kind == eastasian.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}

func padRight(text string, cells int) string {
	return text + strings.Repeat(" ", max(0, cells-width(text)))
}
