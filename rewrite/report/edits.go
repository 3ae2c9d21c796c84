package report

import (
	"bytes"
	"sort"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/patch"
)

// lineEdit replaces whole lines of a file as it is on disk.
type lineEdit struct {
	path       string
	source     *source
	lines      patch.Span
	start, end int // the same lines, in bytes
	text       string
	findings   []rewrite.ItemID // whose fixes it holds
}

// attribute returns the line edits of all changes, and for each finding the
// indexes of its own, in order. Fixes on the same or adjacent lines share an edit.
func attribute(results []rewrite.Result, findings []finding) (edits []lineEdit, owned [][]int) {
	for _, change := range changes(results) {
		edits = append(edits, lineEdits(change)...)
	}
	byID := map[rewrite.ItemID][]int{}
	for i, e := range edits {
		for _, id := range e.findings {
			if own := byID[id]; own == nil || own[len(own)-1] != i {
				byID[id] = append(own, i)
			}
		}
	}
	owned = make([][]int, len(findings))
	for i, f := range findings {
		if f.Applied {
			owned[i] = byID[f.ID]
		}
	}
	return edits, owned
}

// lineEdits returns the edits that the diff shows, each with the findings of the
// replacements that it stands for. One that only realigns has those of its block.
func lineEdits(change rewrite.Change) (edits []lineEdit) {
	source, diff := newSource(change.Before), patch.Compare(change.Before, change.After)
	for _, e := range diff.Edits {
		edits = append(edits, lineEdit{
			path: change.Path, source: source, lines: e.Old,
			start: source.offsetOf(e.Old.Start), end: source.offsetOf(e.Old.End),
			text: strings.Join(diff.After[e.New.Start:e.New.End], ""),
		})
	}
	for rest, replacements := edits, change.Replacements; len(rest) > 0; {
		nEdits, nReplacements := nextPart(change.Before, rest, replacements)
		var findings []rewrite.ItemID
		for _, r := range replacements[:nReplacements] {
			findings = append(findings, r.Findings...)
		}
		block := sort.Search(len(change.Realigned), func(i int) bool { return change.Realigned[i].End > rest[0].start })
		if findings == nil && block < len(change.Realigned) {
			findings = change.Realigned[block].Findings
		}
		for i := range nEdits {
			rest[i].findings = findings
		}
		rest, replacements = rest[nEdits:], replacements[nReplacements:]
	}
	return edits
}

// nextPart returns the fewest edits and replacements, from the first on, that make the same change. The diff
// may show new lines above or below where they went in, so a part goes on until both have added as many.
func nextPart(before []byte, edits []lineEdit, replacements []edit.Replacement) (i, j int) {
	linesAdded := func(start, end int, text string) int {
		return strings.Count(text, "\n") - bytes.Count(before[start:end], []byte("\n"))
	}
	for end, surplus := 0, 0; ; {
		isOpen := i+j == 0 || surplus != 0
		switch isEditNext := i < len(edits) && (j == len(replacements) || edits[i].start <= replacements[j].Start); {
		case isEditNext && (isOpen || edits[i].start < end):
			e := edits[i]
			i, end, surplus = i+1, max(end, e.end), surplus+linesAdded(e.start, e.end, e.text)
		case j < len(replacements) && (isOpen || replacements[j].Start < end || end == len(before)):
			r := replacements[j]
			j, end, surplus = j+1, max(end, r.End), surplus-linesAdded(r.Start, r.End, r.Text)
		default:
			return i, j
		}
	}
}
