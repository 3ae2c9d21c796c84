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

// stretch is a run of bytes that no batch has touched.
type stretch struct{ original, current, length int }

// Replacements returns all batches as one list of changes to the first version.
func (h History) Replacements(first, last []byte) (all []Replacement) {
	untouched := []stretch{{0, 0, len(first)}}
	for _, shifts := range h {
		untouched = afterBatch(untouched, shifts)
	}
	original, current := 0, 0
	for _, s := range append(untouched, stretch{len(first), len(last), 0}) {
		if s.original > original || s.current > current {
			all = append(all, Replacement{Region{Start: original, End: s.original}, string(last[current:s.current])})
		}
		original, current = s.original+s.length, s.current+s.length
	}
	for batch, shifts := range h {
		for _, s := range shifts {
			start, end := h[:batch].Original(s.oldStart, s.oldEnd)
			if in := touching(all, start, end); len(in) > 0 {
				in[0].Findings = append(in[0].Findings, s.findings...)
			}
		}
	}
	return all
}

// afterBatch cuts out of the stretches what a batch replaced, and moves the rest.
func afterBatch(stretches []stretch, shifts []shift) (left []stretch) {
	moved := 0
	for _, s := range stretches {
		for from, end := s.current, s.current+s.length; from < end; {
			if len(shifts) > 0 && shifts[0].oldEnd <= from {
				moved, shifts = shifts[0].newEnd-shifts[0].oldEnd, shifts[1:]
				continue
			}
			to, next := end, end
			if len(shifts) > 0 && shifts[0].oldStart < end {
				to, next = shifts[0].oldStart, shifts[0].oldEnd
			}
			if to > from {
				left = append(left, stretch{s.original + from - s.current, from + moved, to - from})
			}
			from = next
		}
	}
	return left
}
