package walk

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// valueHolds takes the text after a needle's first word, and the rest of the needle. In doubt it says yes.
func valueHolds(src []byte, rest string) bool {
	switch rest {
	case "":
		return true
	case "$":
		return len(src) == 0 || src[0] != '_'
	case ".":
		return !plainPaths().Match(src)
	case `"`:
		return mayBeQuoted(src)
	}
	return startsValueOrElement(src, rest)
}

// plainPaths matches all, and a list of paths with no key after a dot, such as [ami, tags["k"], disk[0].size].
var plainPaths = sync.OnceValue(func() *regexp.Regexp {
	const (
		blank = `(?:\s|#[^\n]*\n|//[^\n]*\n)*`
		name  = `[a-z_][\w-]*`
		path  = name + `(?:\[\d+\](?:\.` + name + `)?|\["[^"\\$%\n]*"\])*`
	)
	return regexp.MustCompile(`^[ \t]*=[ \t]*(?:all|\[` + blank + `(?:` + path + blank + `,?` + blank + `)*\])[ \t]*[\r\n#}]`)
})

// mayBeQuoted reports whether a value in native syntax is a string, or a list or an object with a string right inside it.
func mayBeQuoted(src []byte) bool {
	at := syntax.SkipBlank(src, 0)
	if !hasPrefix(src[at:], "=") {
		return false
	}
	for depth := 0; at < len(src); {
		at = syntax.SkipBlank(src, at+1)
		switch {
		case at == len(src):
		case src[at] == '"' && depth <= 1, hasPrefix(src[at:], "/*"):
			return true
		case src[at] == '"':
			at = closingQuote(src, at)
		case src[at] == '[', src[at] == '{':
			depth++
		case (src[at] == ']' || src[at] == '}') && depth > 1:
			depth--
		case src[at] == ']', src[at] == '}', depth == 0 && src[at] != '(':
			return false
		}
	}
	return false
}

// startsValueOrElement reports whether word stands first in a value, or in one of a list's quoted elements.
func startsValueOrElement(src []byte, word string) bool {
	lookAhead := 4096 + len(word)
	src, cut := src[:min(len(src), lookAhead)], len(src) > lookAhead
	first, depth := true, 0
	for at := 0; at < len(src); at++ {
		c := src[at]
		switch {
		case first && hasPrefix(src[at:], word):
			return true
		case c == '"' && depth > 0: // a key may hold brackets, or what looks like a comment
			end := closingQuote(src, at)
			if hasPrefix(bytes.TrimLeft(src[at+1:], " ("), word) || bytes.Contains(src[at:end], []byte("{")) {
				return true
			}
			at, first = end, false
		case c == '#' || c == '/':
			at = max(at, syntax.SkipBlank(src, at)-1)
			if hasPrefix(src[at:], "/*") {
				return true
			}
		case c == '[':
			depth++
		case c == ']':
			depth--
			if depth <= 0 {
				return false
			}
		case strings.IndexByte(" \t\r\n=:(\"${", c) < 0:
			first = false
			if depth == 0 {
				return false
			}
		}
	}
	return cut
}

// closingQuote returns where the string that starts at a quote ends, or the end of src.
func closingQuote(src []byte, at int) int {
	for at++; at < len(src) && src[at] != '"'; at++ {
		if src[at] == '\\' {
			at++
		}
	}
	return min(at, len(src))
}
