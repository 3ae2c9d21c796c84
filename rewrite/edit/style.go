package edit

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

const standardIndent = "  "

func lineStart(src []byte, at int) int {
	start := bytes.LastIndexByte(src[:at], '\n') + 1
	if start == 0 && at >= 3 && bytes.HasPrefix(src, []byte("\xef\xbb\xbf")) {
		return 3
	}
	return start
}

// afterLine returns the offset after the line break that follows at, or the file's end.
func afterLine(src []byte, at int) int {
	if n := bytes.IndexByte(src[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(src)
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

func startsLine(src []byte, at int) bool { return isBlank(src[lineStart(src, at):at]) }

func leadingSpace(line []byte) []byte { return line[:len(line)-len(bytes.TrimLeft(line, " \t"))] }

// indentAt returns the indentation of the line that holds a byte.
func indentAt(src []byte, at int) string { return string(leadingSpace(src[lineStart(src, at):])) }

// indentStart returns where the spaces and tabs before a byte start.
func indentStart(src []byte, at int) int { return len(bytes.TrimRight(src[:at], " \t")) }

// indentUnit returns one level of indentation, as the block or else the file has it.
func indentUnit(b *syntax.Block) string {
	src, top := b.File.Src, b.Top()
	if unit := firstIndent(src[indentStart(src, top.Range.Start.Byte):top.Range.End.Byte]); unit != "" {
		return unit
	}
	return fileIndent(b.File)
}

// fileIndent looks only at the first blocks, since it is asked for each edit.
func fileIndent(f *syntax.File) string {
	const sample = 4096
	var text []byte
	if sections := f.Sections(); len(sections) > 0 {
		text = f.Src[indentStart(f.Src, sections[0].Start):]
	}
	return cmp.Or(firstIndent(text[:min(len(text), sample)]), standardIndent)
}

// firstIndent returns what the first line within braces adds to the margin, or "".
func firstIndent(text []byte) string {
	var opener []byte
	for line := range bytes.Lines(text) {
		if isBlank(line) {
			continue
		}
		if indent := leadingSpace(line); opener != nil && len(indent) > len(leadingSpace(opener)) {
			return string(indent[len(leadingSpace(opener)):])
		}
		opener = nil
		if bytes.HasSuffix(bytes.TrimSpace(line), []byte("{")) {
			opener = line
		}
	}
	return ""
}

// inLineEnds gives text the line ends of the line that it goes into, or comes after.
func inLineEnds(src []byte, at int, text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	end := afterLine(src, at)
	if at > 0 && src[at-1] == '\n' || !bytes.HasSuffix(src[:end], []byte("\n")) {
		end = lineStart(src, at)
	}
	if !bytes.HasSuffix(src[:end], []byte("\r\n")) {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}
