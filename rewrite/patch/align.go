package patch

import (
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// maxGap is the most lines, of both sides together, that go-diff gets at once:
// its time is quadratic in the number of changed lines.
const maxGap = 512

// A strategy cuts a region into smaller ones. Each runs on what the last one left.
type strategy int

const (
	byUniqueLines strategy = iota
	byBlockNames
	byRepeatedLines
	byHalves
)

// align appends the edits within region to d.Edits.
func (d *Diff) align(region Edit, next strategy) {
	region = d.trim(region)
	if region.Old.Len() == 0 || region.New.Len() == 0 || region.Old.Len()+region.New.Len() == 2 {
		d.Edits = appendEdit(d.Edits, region)
		return
	}
	before, after := d.Before[region.Old.Start:region.Old.End], d.After[region.New.Start:region.New.End]
	var cuts []pair
	switch {
	case next == byUniqueLines:
		cuts = anchors(before, after, 1)
	case next == byBlockNames:
		cuts = anchors(blockNames(before), blockNames(after), 1)
	case len(before)+len(after) <= maxGap:
		d.alignExactly(region, before, after)
		return
	case next == byRepeatedLines:
		cuts = anchors(before, after, len(before))
	default:
		cuts = []pair{{len(before) / 2, len(after) / 2}}
	}
	var from pair
	for _, to := range append(cuts, pair{len(before), len(after)}) {
		d.align(Edit{
			Old: Span{region.Old.Start + from.before, region.Old.Start + to.before},
			New: Span{region.New.Start + from.after, region.New.Start + to.after},
		}, min(next+1, byHalves))
		from = to
	}
}

// trim drops the lines that both sides of e start or end with.
func (d *Diff) trim(e Edit) Edit {
	for e.Old.Len() > 0 && e.New.Len() > 0 && d.Before[e.Old.Start] == d.After[e.New.Start] {
		e.Old.Start++
		e.New.Start++
	}
	for e.Old.Len() > 0 && e.New.Len() > 0 && d.Before[e.Old.End-1] == d.After[e.New.End-1] {
		e.Old.End--
		e.New.End--
	}
	return e
}

// alignExactly finds the fewest edits for a small region.
func (d *Diff) alignExactly(region Edit, before, after []string) {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a timeout would make the output depend on the machine's speed
	a, b, _ := differ.DiffLinesToRunes(strings.Join(before, ""), strings.Join(after, ""))
	at := pair{region.Old.Start, region.New.Start}
	for _, run := range differ.DiffMainRunes(a, b, false) {
		from, lines := at, utf8.RuneCountInString(run.Text)
		if run.Type != diffmatchpatch.DiffInsert {
			at.before += lines
		}
		if run.Type != diffmatchpatch.DiffDelete {
			at.after += lines
		}
		if run.Type != diffmatchpatch.DiffEqual {
			d.Edits = appendEdit(d.Edits, Edit{Span{from.before, at.before}, Span{from.after, at.after}})
		}
	}
}

// blockNames pairs blocks by name, so that a block whose type changes lines up with
// its old self. Equal lines alone would pair its braces with those of a new neighbour.
func blockNames(lines []string) []string {
	names := make([]string, len(lines))
	for i, line := range lines {
		names[i] = blockName(line)
	}
	return names
}

// blockName returns the last label of a line that opens a top-level block, or "".
func blockName(line string) string {
	header, _, opens := strings.Cut(line, `" {`)
	if !opens || line[0] == ' ' || line[0] == '\t' {
		return ""
	}
	return header[strings.LastIndexByte(header, '"')+1:]
}
