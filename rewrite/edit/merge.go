package edit

import (
	"cmp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Replacement puts text in the place of some bytes of a file's first version.
type Replacement struct {
	Start, End int
	Text       string
}

// Merge returns a file with the replacements of several independent runs, or
// false if two of them meet or the result does not parse.
func Merge(before *syntax.File, lists ...[]Replacement) ([]byte, bool) {
	merged, shifts, ok := replaceAll(before.Src, lists)
	after := &syntax.File{Path: before.Path, Src: merged}
	if !ok || after.Check(nil) != nil {
		return nil, false
	}
	return Realign(before, after, History{shifts}), true
}

// MergeText is Merge for a file that is not configuration.
func MergeText(before []byte, lists ...[]Replacement) ([]byte, bool) {
	merged, _, ok := replaceAll(before, lists)
	return merged, ok
}

// Replaced returns a file with the replacements of one run, which are in order and do not overlap.
func Replaced(src []byte, replacements []Replacement) (out []byte) {
	done := 0
	for _, r := range replacements {
		out, done = append(append(out, src[done:r.Start]...), r.Text...), r.End
	}
	return append(out, src[done:]...)
}

func replaceAll(src []byte, lists [][]Replacement) (merged []byte, shifts []shift, ok bool) {
	all := slices.Concat(lists...)
	slices.SortFunc(all, func(a, b Replacement) int { return cmp.Or(a.Start-b.Start, a.End-b.End, cmp.Compare(a.Text, b.Text)) })
	done := 0
	for i, r := range slices.Compact(all) {
		if i > 0 && r.Start <= done {
			return nil, nil, false
		}
		merged = append(merged, src[done:r.Start]...)
		shifts = append(shifts, shift{r.Start, r.End, len(merged), len(merged) + len(r.Text)})
		merged, done = append(merged, r.Text...), r.End
	}
	return append(merged, src[done:]...), shifts, true
}
