package walk

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// prefilter looks in one pass for all that the walk wants to know of a file.
type prefilter struct {
	needles  []syntax.Needle // none if every file matters
	all      []syntax.Needle // those, then the signs, then syntax.ComputedSource
	isNeedle map[syntax.Needle]bool
	words    *textsearch.Set
}

// contents is what a file may hold.
type contents struct{ needle, sign, computedSource bool }

func newPrefilter(needles, signs []syntax.Needle) *prefilter {
	p := &prefilter{needles: needles, all: slices.Concat(needles, signs, []syntax.Needle{syntax.ComputedSource})}
	p.isNeedle = map[syntax.Needle]bool{}
	for _, needle := range needles {
		p.isNeedle[needle] = true
	}
	var words []string
	for _, needle := range p.all {
		words = append(words, needle.Word)
	}
	p.words = textsearch.NewSet(words)
	return p
}

func (p *prefilter) search(src []byte) (found contents) {
	found.needle = len(p.needles) == 0 || len(src) >= readLimit || syntax.HasEscape(src) || syntax.Undecodable(src)
	for i, at := range p.words.In(src) {
		switch {
		case i < len(p.needles):
			found.needle = found.needle || p.all[i].FitsAt(src, at)
		case i < len(p.all)-1:
			found.sign = found.sign || p.all[i].FitsAt(src, at)
		default:
			found.computedSource = found.computedSource || p.all[i].FitsAt(src, at)
		}
	}
	return found
}

// IsNeedle reports whether the walk searched for a needle. If so, only the files that matter hold it.
func (t *Tree) IsNeedle(needle syntax.Needle) bool { return t.filter.isNeedle[needle] }

// Matters reports whether a file may hold a needle.
func (t *Tree) Matters(src []byte) bool { return t.filter.search(src).needle }

// hasComputedCall leaves out the other blocks with a source, such as provisioners.
func hasComputedCall(path string, src []byte) bool {
	return textsearch.Contains(src, "module") && slices.ContainsFunc((&syntax.File{Path: path, Src: src}).Sections(), func(s *syntax.Section) bool {
		source, isPlain := s.PlainString("source")
		return s.MayBe("module") && (!isPlain || filepath.IsAbs(source)) && syntax.ComputedSource.IsSpelledIn(s.Text())
	})
}

// DirsNamedIn resolves the strings that start with ./ or ../, which is how
// every call of a local module names it.
func DirsNamedIn(base string, src []byte) (dirs []string) {
	for _, lastDot := range []string{"./", `.\`} {
		for at := range textsearch.All(src, lastDot) {
			before := bytes.TrimSuffix(src[:at], []byte("."))
			if !bytes.HasSuffix(before, []byte(`"`)) {
				continue
			}
			if path, _, isClosed := bytes.Cut(src[len(before):], []byte(`"`)); isClosed {
				dirs = append(dirs, Resolve(base, string(path)))
			}
		}
	}
	return dirs
}
