// Package patch compares two versions of a file line by line and writes the
// difference as a unified diff. It treats content as bytes in any encoding. It
// does not apply patches, colour them or make them safe for a terminal.
package patch

import (
	"slices"
	"strings"
)

// contextLines is how many unchanged lines stand on each side of a hunk.
const contextLines = 3

// Span is a run of lines: Start is counted from 0, and End is not included.
type Span struct{ Start, End int }

// Len returns the number of lines in the span.
func (s Span) Len() int { return s.End - s.Start }

// Edit replaces the Old lines of Diff.Before with the New lines of Diff.After.
// Either span may be empty.
type Edit struct{ Old, New Span }

// Hunk is a group of nearby edits. Its spans include the context around them.
type Hunk struct {
	Old, New Span
	Edits    []Edit
}

// Diff is the difference between two versions of a file.
type Diff struct {
	Before, After []string // lines, each with its line end
	Edits         []Edit   // in order, with an unchanged line between any two
}

// Compare returns the edits that turn before into after, in near-linear time.
// They are chosen to read well, and need not be the fewest possible.
func Compare(before, after []byte) Diff {
	d := Diff{Before: splitLines(before), After: splitLines(after)}
	d.align(Edit{Span{0, len(d.Before)}, Span{0, len(d.After)}}, byUniqueLines)
	d.Edits = d.slide(d.separateBlocks(d.Edits))
	return d
}

// Counts returns the number of lines added and removed.
func (d Diff) Counts() (added, removed int) {
	for _, e := range d.Edits {
		added += e.New.Len()
		removed += e.Old.Len()
	}
	return added, removed
}

// Hunks groups the edits whose context would touch.
func (d Diff) Hunks() []Hunk {
	var hunks []Hunk
	for rest := d.Edits; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Old.Start-rest[n-1].Old.End <= 2*contextLines {
			n++
		}
		first, last := rest[0], rest[n-1]
		above := min(contextLines, first.Old.Start)
		below := min(contextLines, len(d.Before)-last.Old.End)
		hunks = append(hunks, Hunk{
			Old:   Span{first.Old.Start - above, last.Old.End + below},
			New:   Span{first.New.Start - above, last.New.End + below},
			Edits: rest[:n:n],
		})
		rest = rest[n:]
	}
	return hunks
}

func splitLines(content []byte) []string {
	text := string(content)
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

// appendEdit adds e to edits, joined to the last one if no line parts them.
func appendEdit(edits []Edit, e Edit) []Edit {
	if e.Old.Len() == 0 && e.New.Len() == 0 {
		return edits
	}
	if n := len(edits); n > 0 && edits[n-1].Old.End == e.Old.Start {
		edits[n-1].Old.End, edits[n-1].New.End = e.Old.End, e.New.End
		return edits
	}
	return append(edits, e)
}
