package walk

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// hasComputedCall is MayComputeSource for a file. It leaves out other blocks with a source, such as provisioners.
func hasComputedCall(path string, src []byte) bool {
	return MayComputeSource(src) && slices.ContainsFunc((&syntax.File{Path: path, Src: src}).Sections(), func(s *syntax.Section) bool {
		return (s.Head == nil || s.Head[0] == "module") && MayComputeSource(s.Text())
	})
}

// MayComputeSource reports whether a text may hold a module block whose source is not a plain string, or is an absolute path.
func MayComputeSource(src []byte) bool {
	if !textsearch.Contains(src, "module") {
		return false
	}
	const word = "source"
	for at := 0; ; {
		n := textsearch.Index(src[at:], word)
		if n < 0 {
			return false
		}
		isWholeWord := at+n == 0 || strings.IndexByte(" \t\n{\"", src[at+n-1]) >= 0
		at += n + len(word)
		if isWholeWord && isComputedValue(src[at:]) {
			return true
		}
	}
}

// isComputedValue takes the text after an argument's name.
func isComputedValue(rest []byte) bool {
	rest = bytes.TrimLeft(rest, " \t\"")
	if len(rest) == 0 || rest[0] != '=' && rest[0] != ':' {
		return false
	}
	quoted, isQuoted := bytes.CutPrefix(bytes.TrimLeft(rest[1:], " \t"), []byte(`"`))
	text, _, _ := bytes.Cut(quoted, []byte(`"`))
	return !isQuoted || bytes.ContainsRune(text, '{') || filepath.IsAbs(string(text))
}
