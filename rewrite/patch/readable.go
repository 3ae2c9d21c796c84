package patch

import "strings"

// maxSlide bounds the search for an edit's best place, which keeps a file of equal lines linear.
const maxSlide = 64

// separateBlocks parts a changed block from a new one next to it. The blank line
// above the changed block and its closing brace match the new block's just as
// well, and then the two changes read as one.
func (d Diff) separateBlocks(edits []Edit) []Edit {
	separated := make([]Edit, 0, len(edits))
	for _, e := range edits {
		if blank, ok := d.laterBlank(e); ok {
			separated = appendEdit(separated, Edit{Span{e.Old.Start - 1, e.Old.Start - 1}, Span{e.New.Start - 1, blank}})
			e.New.Start = blank + 1
		}
		if brace, ok := d.earlierBrace(e); ok {
			separated = appendEdit(separated, d.trim(Edit{e.Old, Span{e.New.Start, brace}}))
			e = Edit{Span{e.Old.End + 1, e.Old.End + 1}, Span{brace + 1, e.New.End + 1}}
		}
		separated = appendEdit(separated, e)
	}
	return separated
}

// laterBlank looks among the lines that e adds for a better match of the blank line
// above e: one that the changed block follows.
func (d Diff) laterBlank(e Edit) (int, bool) {
	if e.Old.Len() == 0 || e.Old.Start == 0 || !isBlank(d.Before[e.Old.Start-1]) {
		return 0, false
	}
	name := blockName(d.Before[e.Old.Start])
	for i := e.New.Start; name != "" && i < e.New.End-1 && blockName(d.After[i]) != name; i++ {
		if d.After[i] == d.Before[e.Old.Start-1] && blockName(d.After[i+1]) == name {
			return i, true
		}
	}
	return 0, false
}

// earlierBrace looks among the lines that e adds for a better match of the closing
// brace below e: one that a blank line follows.
func (d Diff) earlierBrace(e Edit) (int, bool) {
	if e.Old.End == len(d.Before) || strings.TrimSpace(d.Before[e.Old.End]) != "}" {
		return 0, false
	}
	for i := e.New.Start; i < e.New.End-1; i++ {
		if d.After[i] == d.Before[e.Old.End] && isBlank(d.After[i+1]) {
			return i, true
		}
	}
	return 0, false
}

// slide moves each pure insertion or deletion to the best of its equivalent places.
func (d Diff) slide(edits []Edit) []Edit {
	slid := make([]Edit, 0, len(edits))
	for i, e := range edits {
		above, below := e.Old.Start, len(d.Before)-e.Old.End
		if len(slid) > 0 {
			above -= slid[len(slid)-1].Old.End
		}
		if i+1 < len(edits) {
			below = edits[i+1].Old.Start - e.Old.End
		}
		shift := 0
		switch {
		case e.Old.Len() == 0:
			shift = bestShift(d.After, e.New, above, below)
		case e.New.Len() == 0:
			shift = bestShift(d.Before, e.Old, above, below)
		}
		slid = appendEdit(slid, Edit{e.Old.shifted(shift), e.New.shifted(shift)})
	}
	return slid
}

// bestShift returns how far to move a run of lines, given the unchanged lines above and below it.
func bestShift(lines []string, run Span, above, below int) int {
	up, down := 0, 0
	for up < min(above, maxSlide) && lines[run.Start-up-1] == lines[run.End-up-1] {
		up++
	}
	for down < min(below, maxSlide) && lines[run.Start+down] == lines[run.End+down] {
		down++
	}
	best := -up
	for shift := -up + 1; shift <= down; shift++ {
		if wholeness(lines, run.shifted(shift)) >= wholeness(lines, run.shifted(best)) {
			best = shift
		}
	}
	return best
}

// wholeness rates how much a run looks like whole blocks.
func wholeness(lines []string, run Span) int {
	switch {
	case isBlank(lines[run.Start]):
		return 3
	case isBlank(lines[run.End-1]):
		return 2
	case strings.TrimSpace(lines[run.End-1]) == "}":
		return 1
	}
	return 0
}

func (s Span) shifted(by int) Span { return Span{s.Start + by, s.End + by} }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }
