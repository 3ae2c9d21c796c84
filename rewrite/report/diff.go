package report

import (
	"io"
	"strings"
	"unicode"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/patch"
)

// Patch writes the changes as a patch, byte for byte. It is for pipes and
// files; on a terminal use Printer.Diff.
func Patch(w io.Writer, results []rewrite.Result) error {
	for _, c := range changes(results) {
		if _, err := w.Write(patch.Unified(c.Path, c.Before, c.After)); err != nil {
			return err
		}
	}
	return nil
}

// Diff shows the changes as a unified diff that is safe for a terminal, and so
// is not always a patch that applies. In colour, the changed words stand out.
func (p Printer) Diff(results []rewrite.Result) error {
	return p.print(func(s *screen) {
		for _, c := range changes(results) {
			path := Printable(strings.TrimPrefix(slashed(c.Path), "/"))
			s.code(s.paint(bold, "--- a/"+path))
			s.code(s.paint(bold, "+++ b/"+path))
			s.hunks(patch.Compare(c.Before, c.After))
		}
	})
}

func (s *screen) hunks(d patch.Diff) {
	for _, h := range d.Hunks() {
		s.code(s.paint(cyan, h.Header()))
		at := h.Old.Start
		for _, e := range h.Edits {
			removed, added := d.Before[e.Old.Start:e.Old.End], d.After[e.New.Start:e.New.End]
			var removedWords, addedWords [][]word
			if s.color && len(removed) > 0 && len(added) > 0 {
				removedWords, addedWords = compareWords(removed, added)
			}
			s.diffLines(" ", plain, d.Before[at:e.Old.Start], nil)
			s.diffLines("-", red, removed, removedWords)
			s.diffLines("+", green, added, addedWords)
			at = e.Old.End
		}
		s.diffLines(" ", plain, d.Before[at:h.Old.End], nil)
	}
}

func (s *screen) diffLines(sign string, with style, lines []string, words [][]word) {
	for i, line := range lines {
		if words == nil {
			s.code(s.paint(with, sign+printableLine(line)))
		} else {
			s.code(s.paint(with, sign+emphasise(words[i])))
		}
		if !strings.HasSuffix(line, "\n") {
			s.code(s.paint(faint, patch.NoNewline))
		}
	}
}

// word is a name, a run of spaces or one other character.
type word struct {
	text    string
	changed bool
}

// compareWords returns the words of each line. It compares them as files that hold a word a line.
func compareWords(removed, added []string) (removedWords, addedWords [][]word) {
	d := patch.Compare(wordPerLine(removed), wordPerLine(added))
	inBefore, inAfter := make([]bool, len(d.Before)), make([]bool, len(d.After))
	for _, e := range d.Edits {
		for i := e.Old.Start; i < e.Old.End; i++ {
			inBefore[i] = true
		}
		for i := e.New.Start; i < e.New.End; i++ {
			inAfter[i] = true
		}
	}
	return regroup(d.Before, inBefore), regroup(d.After, inAfter)
}

// wordPerLine marks the end of each of the lines with an empty one.
func wordPerLine(lines []string) []byte {
	var out []byte
	for _, line := range lines {
		var previous rune
		for _, r := range printableLine(line) {
			if joined := isNamePart(r) && isNamePart(previous) || r == ' ' && previous == ' '; !joined && previous != 0 {
				out = append(out, '\n')
			}
			out, previous = append(out, string(r)...), r
		}
		if previous != 0 {
			out = append(out, '\n')
		}
		out = append(out, '\n')
	}
	return out
}

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func regroup(words []string, changed []bool) [][]word {
	var lines [][]word
	var line []word
	for i, text := range words {
		if text == "\n" {
			lines, line = append(lines, line), nil
		} else {
			line = append(line, word{strings.TrimSuffix(text, "\n"), changed[i]})
		}
	}
	return lines
}

// emphasise shows changed words in reverse video, unless the whole line is new. Realignment is not a change.
func emphasise(line []word) string {
	var out, whole strings.Builder
	reversed, keepsWord := false, false
	for i, w := range line {
		reverse := w.changed
		if strings.TrimSpace(w.text) == "" {
			reverse = reverse && reversed && i+1 < len(line) && line[i+1].changed
		} else if !w.changed {
			keepsWord = true
		}
		if reverse && !reversed {
			out.WriteString("\x1b[7m")
		} else if reversed && !reverse {
			out.WriteString("\x1b[27m")
		}
		reversed = reverse
		out.WriteString(w.text)
		whole.WriteString(w.text)
	}
	if !keepsWord {
		return whole.String()
	}
	return out.String()
}
