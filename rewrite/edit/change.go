package edit

import (
	"cmp"
	"slices"
	"sort"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// FindingID tells a finding apart from the others, whichever fixes are applied before it.
type FindingID struct {
	Transform, Path string
	Start           int
}

// Change is a file's new content. For a symlink, Path is its target.
type Change struct {
	Path          string
	Before, After []byte
	Replacements  []Replacement // what the fixes did to Before, in order
	Realigned     []Region      // the blocks that formatting then changed, in order; no line is added or removed by that
	// IsScript says that it is no configuration file. Thousands of modules may edit one
	// script, so a module's own change of it has no After; Content makes that.
	IsScript bool
	// IsOutside says that the module does not read the file: it is a caller's, a variable file or a script.
	IsOutside bool
}

// Region is some bytes of a file's first version, with the findings whose fixes change them.
type Region struct {
	Start, End int
	Findings   []FindingID
}

// Replacement puts text in the place of a region.
type Replacement struct {
	Region
	Text string
}

// NewChange returns the change that some batches have made to a configuration file, formatted again.
func NewChange(before, after *syntax.File, history History) Change {
	c := Change{Path: before.Path, Before: before.Src, Replacements: history.Replacements(after.Src)}
	c.After, c.Realigned = realignBlocks(before, after, history)
	for i, block := range c.Realigned {
		for _, r := range touching(c.Replacements, block.Start, block.End) {
			c.Realigned[i].Findings = append(c.Realigned[i].Findings, r.Findings...)
		}
	}
	return c
}

// touching returns the replacements that overlap or abut some bytes.
func touching(all []Replacement, start, end int) []Replacement {
	all = all[sort.Search(len(all), func(i int) bool { return all[i].End >= start }):]
	return all[:sort.Search(len(all), func(i int) bool { return all[i].Start > end })]
}

// Content returns the file's new content.
func (c Change) Content() []byte {
	if !c.IsScript || c.After != nil {
		return c.After
	}
	content, _ := Merge(c)
	return content.After
}

// Merge adds up the changes of several independent runs to one file. It returns
// false if two different replacements meet, or if the result does not parse.
func Merge(changes ...Change) (_ Change, ok bool) {
	var all []Replacement
	for _, c := range changes {
		all = append(all, c.Replacements...)
	}
	slices.SortStableFunc(all, func(a, b Replacement) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var shifts []shift
	merged, content, done := changes[0], []byte{}, 0
	for i, r := range all {
		if i > 0 && r.Start <= done {
			if last := all[i-1]; r.Start != last.Start || r.End != last.End || r.Text != last.Text {
				return Change{}, false
			}
			shifts[len(shifts)-1].findings = append(shifts[len(shifts)-1].findings, r.Findings...)
			continue
		}
		content = append(content, merged.Before[done:r.Start]...)
		shifts = append(shifts, shift{r.Start, r.End, len(content), len(content) + len(r.Text), slices.Clip(r.Findings)})
		content, done = append(content, r.Text...), r.End
	}
	content = append(content, merged.Before[done:]...)
	if merged.IsScript {
		merged.After, merged.Replacements = content, History{shifts}.Replacements(content)
		return merged, true
	}
	after := &syntax.File{Path: merged.Path, Src: content}
	if after.Check() != nil {
		return Change{}, false
	}
	return NewChange(&syntax.File{Path: merged.Path, Src: merged.Before}, after, History{shifts}), true
}
