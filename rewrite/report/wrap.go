package report

import (
	"regexp"
	"strings"
)

var (
	// A command in backticks stays on one line, so that it can be copied.
	wrapWord  = regexp.MustCompile("(?:`[^`]{1,60}`|[^ ])+ *")
	paintCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

// wrap breaks text between words, so that each line fits into columns where its words do. Later lines start with margin.
func wrap(text, margin string, columns int) (lines []string) {
	cells := func(text string) int { return width(paintCode.ReplaceAllString(text, "")) }
	if columns == 0 || cells(text) <= columns {
		return []string{text}
	}
	line, isEmpty := leadingSpace(text), true
	for _, word := range wrapWord.FindAllString(text, -1) {
		if !isEmpty && cells(line+strings.TrimRight(word, " ")) > columns {
			lines, line = append(lines, strings.TrimRight(line, " ")), margin
		}
		line, isEmpty = line+word, false
	}
	return append(lines, line)
}

func leadingSpace(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " "))] }
