package report

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/patch"
)

// lineEdit replaces whole lines of a file as it is on disk.
type lineEdit struct {
	file       *editedFile
	lines      patch.Span
	start, end int // the same lines, in bytes
	text       string
}

// editedFile is a change, with the places that findings touch in it.
type editedFile struct {
	path    string
	source  *source
	module  *rewrite.Result
	first   int // the index of its first edit among all edits
	edits   []lineEdit
	touches []touch
}

type touch struct{ finding, start, end int }

// attribute returns the line edits of all changes, and for each finding the
// indexes of its own, in order. Fixes on the same or adjacent lines share an edit.
func attribute(results []rewrite.Result, findings []finding) (edits []lineEdit, owned [][]int) {
	var files []*editedFile
	byPath := map[string]*editedFile{}
	for r := range results {
		for _, change := range results[r].Changes {
			if byPath[change.Path] == nil {
				file := newEditedFile(change, &results[r], len(edits))
				files, byPath[change.Path] = append(files, file), file
				edits = append(edits, file.edits...)
			}
		}
	}
	firstFix := map[*rewrite.Result]int{}
	for i, f := range slices.Backward(findings) {
		if !f.Applied {
			continue
		}
		firstFix[f.module] = i
		for _, place := range f.Touches {
			if _, known := byPath[place.Path]; !known {
				byPath[place.Path] = byPath[linkTarget(place, f.module)]
			}
			if file := byPath[place.Path]; file != nil {
				file.touches = append(file.touches, touch{i, place.Start, file.pastLineEnd(place.End)})
			}
		}
	}
	owned = make([][]int, len(findings))
	for _, file := range files {
		if i, ok := firstFix[file.module]; ok && len(file.touches) == 0 {
			file.touches = []touch{{finding: i}} // every edit must belong to a finding
		}
		file.share(func(finding, edit int) { owned[finding] = append(owned[finding], file.first+edit) })
	}
	for i := range owned {
		slices.Sort(owned[i])
		owned[i] = slices.Compact(owned[i])
	}
	return edits, owned
}

// linkTarget finds the change to a file that a finding names by a symlink. A change has the target's path.
func linkTarget(place rewrite.Place, module *rewrite.Result) string {
	for _, change := range module.Changes {
		if bytes.Equal(change.Before, place.Source) {
			return change.Path
		}
	}
	return ""
}

func newEditedFile(change rewrite.Change, module *rewrite.Result, first int) *editedFile {
	file := &editedFile{path: change.Path, source: newSource(change.Before), module: module, first: first}
	diff := patch.Compare(change.Before, change.After)
	for _, e := range diff.Edits {
		file.edits = append(file.edits, lineEdit{
			file: file, lines: e.Old,
			start: file.source.offsetOf(e.Old.Start), end: file.source.offsetOf(e.Old.End),
			text: strings.Join(diff.After[e.New.Start:e.New.End], ""),
		})
	}
	return file
}

// pastLineEnd moves an insertion at the end of a line past the line break, so that it touches the new lines below.
func (f *editedFile) pastLineEnd(offset int) int {
	content := f.source.content
	if offset > 0 && content[offset-1] != '\n' {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			if bytes.HasPrefix(content[offset:], []byte(lineEnd)) {
				return offset + len(lineEnd)
			}
		}
	}
	return offset
}

// share gives each touch the edits that it overlaps or abuts. A touch or an edit
// that is left over, as after realignment or a slid insertion, takes the nearest.
func (f *editedFile) share(give func(finding, edit int)) {
	if len(f.edits) == 0 || len(f.touches) == 0 {
		return
	}
	given := make([]bool, len(f.edits))
	for _, t := range f.touches {
		from := sort.Search(len(f.edits), func(i int) bool { return f.edits[i].end >= t.start })
		to := sort.Search(len(f.edits), func(i int) bool { return f.edits[i].start > t.end })
		if from == to {
			if to == len(f.edits) || from > 0 && t.start-f.edits[from-1].end <= f.edits[to].start-t.end {
				from--
			} else {
				to++
			}
		}
		for i := from; i < to; i++ {
			give(t.finding, i)
			given[i] = true
		}
	}

	slices.SortStableFunc(f.touches, func(a, b touch) int { return a.start - b.start })
	above, below := -1, 0 // the touch that ends last among those before the edit, and the first one after it
	for i, e := range f.edits {
		for ; below < len(f.touches) && f.touches[below].start <= e.start; below++ {
			if above < 0 || f.touches[below].end >= f.touches[above].end {
				above = below
			}
		}
		switch {
		case given[i]:
		case below == len(f.touches) || above >= 0 && e.start-f.touches[above].end <= f.touches[below].start-e.end:
			give(f.touches[above].finding, i)
		default:
			give(f.touches[below].finding, i)
		}
	}
}
