package edit

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"sort"
	"sync"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// realignBlocks formats the edited blocks that were formatted before, and the new
// ones. A formatted file thus stays formatted, and no other file is reformatted.
// It also returns the places, in the first version, of the blocks that formatting changed.
func realignBlocks(before, after *syntax.File, history History) (_ []byte, realigned []Region) {
	if after.IsJSON() {
		return after.Src, nil
	}
	old, sections := before.Sections(), after.Sections()
	out, done, triedWhole := make([]byte, 0, len(after.Src)), 0, false
	isStandard := fileIndent(before) == standardIndent
	for i, s := range sections {
		start, end := history.Original(s.Start, s.End)
		isNew := start == end
		// A new block follows the style of the one before it.
		was := old[sort.Search(len(old)-1, func(i int) bool { return old[i].End > start || isNew && old[i].End == start })].Text()
		if bytes.Equal(was, s.Text()) {
			continue
		}
		// Trailing comments line up across blocks that no blank line parts.
		if !triedWhole && (i > 0 && sections[i-1].End == s.Start || i+1 < len(sections) && sections[i+1].Start == s.End) {
			triedWhole = true
			if mark := before.ContentStart(); isFormatted(before.Src[mark:]) {
				return slices.Concat(after.Src[:mark], hclwrite.Format(after.Src[mark:])), []Region{{End: len(before.Src)}}
			}
		}
		aligned := realign(was, s.Text(), isStandard)
		if !bytes.Equal(aligned, s.Text()) {
			realigned = append(realigned, Region{Start: start, End: end})
		}
		out, done = append(append(out, after.Src[done:s.Start]...), aligned...), s.End
	}
	return append(out, after.Src[done:]...), realigned
}

// formattedTexts holds the digests of texts that formatting leaves alone, since a monorepo has the same blocks in many modules.
var formattedTexts sync.Map

func format(src []byte) []byte {
	digest := sha256.Sum256(src)
	if _, isKnown := formattedTexts.Load(digest); isKnown {
		return src
	}
	formatted := hclwrite.Format(src)
	if bytes.Equal(formatted, src) {
		formattedTexts.Store(digest, true)
	}
	return formatted
}

func isFormatted(src []byte) bool { return bytes.Equal(format(src), src) }

// realign formats a block if it was formatted, apart from its indentation,
// which it keeps if that was a style of its own, or if only the file shows one.
func realign(was, is []byte, fileIsStandard bool) []byte {
	aligned := format(is)
	if bytes.Equal(aligned, is) {
		return is
	}
	switch formatted := format(was); {
	case bytes.Equal(formatted, was) && (fileIsStandard || firstIndent(was) != ""):
		return aligned
	case bytes.Equal(indentedAs(formatted, was), was):
		return indentedAs(aligned, is)
	}
	return is
}

// indentedAs gives each line of text the indentation of the same line of model.
func indentedAs(text, model []byte) (out []byte) {
	for line := range bytes.Lines(text) {
		out = append(append(out, leadingSpace(model)...), line[len(leadingSpace(line)):]...)
		model = model[afterLine(model, 0):]
	}
	return out
}
