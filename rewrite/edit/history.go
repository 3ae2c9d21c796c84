package edit

import (
	"slices"
	"sort"
)

// shift is a splice's range before and after, with the findings that asked for it.
type shift struct {
	oldStart, oldEnd, newStart, newEnd int
	findings                           []FindingID
}

// History holds the batches that were applied to a file.
type History [][]shift

// Original returns the bytes of the first version that a range comes from. For
// text that was inserted, that is the empty range where it went in.
func (h History) Original(start, end int) (int, int) {
	for _, shifts := range slices.Backward(h) {
		if i := sort.Search(len(shifts), func(i int) bool { return shifts[i].newStart > start }) - 1; i >= 0 {
			if s := shifts[i]; start < s.newEnd {
				start = s.oldStart
			} else {
				start += s.oldEnd - s.newEnd
			}
		}
		if i := sort.Search(len(shifts), func(i int) bool { return shifts[i].newStart >= end }) - 1; i >= 0 {
			end = shifts[i].oldEnd + max(0, end-shifts[i].newEnd)
		}
		end = max(start, end)
	}
	return start, end
}

// Replacements returns all batches as one list of changes to the first version, which give the last.
func (h History) Replacements(last []byte) (all []Replacement) {
	type part struct {
		Region
		growth int
	}
	var parts []part
	for batch, shifts := range h {
		for _, s := range shifts {
			if s.oldStart < s.oldEnd || s.newStart < s.newEnd {
				start, end := h[:batch].Original(s.oldStart, s.oldEnd)
				parts = append(parts, part{Region{start, end, s.findings}, s.newEnd - s.newStart - (s.oldEnd - s.oldStart)})
			}
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return a.Start - b.Start })
	for growth := 0; len(parts) > 0; {
		r, from := Region{Start: parts[0].Start, End: parts[0].End}, parts[0].Start+growth
		for ; len(parts) > 0 && parts[0].Start <= r.End; parts = parts[1:] {
			r.End, r.Findings, growth = max(r.End, parts[0].End), append(r.Findings, parts[0].Findings...), growth+parts[0].growth
		}
		all = append(all, Replacement{r, string(last[from : r.End+growth])})
	}
	return all
}
