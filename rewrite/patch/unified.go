package patch

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// NoNewline is the line of a patch that follows a line without a line end.
const NoNewline = `\ No newline at end of file`

// Unified returns the patch from before to after, or nil if they are equal.
// Both `git apply` and `patch -p1` apply it in the directory that path is
// relative to. Neither tool accepts a path that leaves that directory.
func Unified(path string, before, after []byte) []byte {
	return Compare(before, after).Unified(path)
}

// Unified returns the patch for two versions that are already compared.
func (d Diff) Unified(path string) []byte {
	if len(d.Edits) == 0 {
		return nil
	}
	// No "diff --git" line: with one, git apply in a subdirectory succeeds and changes nothing.
	var out bytes.Buffer
	path = strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "/")
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", headerName("a/"+path), headerName("b/"+path))
	for _, h := range d.Hunks() {
		out.WriteString(h.Header() + "\n")
		at := h.Old.Start
		for _, e := range h.Edits {
			writeLines(&out, ' ', d.Before[at:e.Old.Start])
			writeLines(&out, '-', d.Before[e.Old.Start:e.Old.End])
			writeLines(&out, '+', d.After[e.New.Start:e.New.End])
			at = e.Old.End
		}
		writeLines(&out, ' ', d.Before[at:h.Old.End])
	}
	return out.Bytes()
}

// Header returns the hunk's "@@ -1,2 +1,3 @@" line, without a line end.
func (h Hunk) Header() string { return "@@ -" + h.Old.header() + " +" + h.New.header() + " @@" }

func (s Span) header() string {
	switch s.Len() {
	case 0:
		return strconv.Itoa(s.Start) + ",0" // an empty span is named by the line above it
	case 1:
		return strconv.Itoa(s.End)
	}
	return strconv.Itoa(s.Start+1) + "," + strconv.Itoa(s.Len())
}

func writeLines(out *bytes.Buffer, sign byte, lines []string) {
	for _, line := range lines {
		out.WriteByte(sign)
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n" + NoNewline + "\n")
		}
	}
}

// headerName writes a file name as git does, but quotes less, since not every patch program reads quotes.
func headerName(name string) string {
	special := func(r rune) bool { return r == '"' || r == '\\' || r == utf8.RuneError || !unicode.IsPrint(r) }
	switch {
	case strings.ContainsFunc(name, special) || strings.HasSuffix(name, " "):
		return quoteName(name)
	case strings.Contains(name, " "):
		return name + "\t" // else the name ends at the space
	}
	return name
}

func quoteName(name string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(name) {
		switch {
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		case b < ' ' || b > '~':
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}
