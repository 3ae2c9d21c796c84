package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Span is a range of bytes in a file.
type Span struct {
	Path       string
	Start, End int
}

// placed is a splice in the bytes and the style of its file.
type placed struct {
	Span
	text  string
	side  side
	span  int
	alone bool
}

// Batch gathers the fixes that can be applied together.
type Batch struct {
	file    func(path string) *syntax.File
	order   []placed
	taken   map[placed][]FindingID
	covered map[Span]placed   // by each byte that is replaced
	points  map[Span][]placed // insertions
}

// NewBatch takes the files that edits refer to.
func NewBatch(file func(path string) *syntax.File) *Batch {
	return &Batch{file: file, taken: map[placed][]FindingID{}, covered: map[Span]placed{}, points: map[Span][]placed{}}
}

func point(path string, at int) Span { return Span{path, at, at} }

func place(f *syntax.File, s splice) placed {
	start, end := f.Span(s.at)
	text := inLineEnds(f.Src, start, s.text)
	if f.InString(s.at) {
		text = jsonString(s.text)
		text = text[1 : len(text)-1]
	}
	return placed{Span{f.Path, start, end}, text, s.side, s.span, s.alone}
}

// Add takes all of a fix's edits, or none if one of them clashes with an
// earlier fix. Fixes may share an edit.
func (b *Batch) Add(finding FindingID, edits []Edit) (ok bool) {
	var fix []placed
	for _, s := range slices.Concat(edits...) {
		p := place(b.file(s.at.Filename), s)
		if b.taken[p] == nil && b.clashes(p) {
			return false
		}
		fix = append(fix, p)
	}
	for _, p := range fix {
		b.taken[p] = append(b.taken[p], finding)
		if len(b.taken[p]) > 1 {
			continue
		}
		b.order = append(b.order, p)
		if p.Start == p.End {
			b.points[p.Span] = append(b.points[p.Span], p)
		}
		for at := p.Start; at < p.End; at++ {
			b.covered[point(p.Path, at)] = p
		}
	}
	return true
}

// Changes reports whether the batch replaces any of some bytes.
func (b *Batch) Changes(span Span) bool {
	for at := span.Start; at < span.End; at++ {
		if _, isCovered := b.covered[point(span.Path, at)]; isCovered {
			return true
		}
	}
	return false
}

// wrapsWithin reports whether a wrapper opens at a replaced range and closes in it.
func wrapsWithin(wrapper, replaced placed) bool {
	return wrapper.side == opening && wrapper.Start+wrapper.span/2 <= replaced.End
}

func (b *Batch) clashes(p placed) bool {
	if p.Start == p.End {
		over, covered := b.covered[p.Span]
		return covered && (over.Start < p.Start || wrapsWithin(p, over)) ||
			slices.ContainsFunc(b.points[p.Span], func(q placed) bool {
				return q.side == p.side && q.span == p.span && (p.side != between || p.alone || q.alone)
			})
	}
	for at := p.Start; at < p.End; at++ {
		_, covered := b.covered[point(p.Path, at)]
		if covered || slices.ContainsFunc(b.points[point(p.Path, at)], func(q placed) bool { return at > p.Start || wrapsWithin(q, p) }) {
			return true
		}
	}
	return false
}

func (b *Batch) sort() {
	slices.SortStableFunc(b.order, func(p, q placed) int {
		return cmp.Or(strings.Compare(p.Path, q.Path), cmp.Compare(p.Start, q.Start), cmp.Compare(p.side, q.side),
			int(-p.side)*cmp.Compare(p.span, q.span))
	})
}

// Apply returns the new content of each edited file, and records in its history
// where the bytes went.
func (b *Batch) Apply(histories map[string]History) map[string][]byte {
	b.sort()
	content := map[string][]byte{}
	for rest := b.order; len(rest) > 0; {
		path := rest[0].Path
		src, done := b.file(path).Src, 0
		out := make([]byte, 0, len(src)+len(src)/4)
		var shifts []shift
		for ; len(rest) > 0 && rest[0].Path == path; rest = rest[1:] {
			p := rest[0]
			start := max(p.Start, done) // two removals of one fix may both claim a blank line
			out = append(out, src[done:start]...)
			done = max(p.End, done)
			shifts = append(shifts, shift{start, done, len(out), len(out) + len(p.text), b.taken[p]})
			out = append(out, p.text...)
		}
		content[path] = append(out, src[done:]...)
		histories[path] = append(histories[path], shifts)
	}
	return content
}

// InBytes returns an edit of a file that is right for any other reading of the same bytes, since it lies in no decoded string.
func InBytes(f *syntax.File, e Edit) Edit {
	e = slices.Clone(e)
	for i, s := range e {
		p := place(f, s)
		e[i].at, e[i].text = f.Range(p.Start, p.End), strings.ReplaceAll(p.text, "\r\n", "\n")
	}
	return e
}
