package driver

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/patch"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// A test file can be about several modules. Each edits only the references to
// its own resources, so their changes add up, even within a line.

// tokenLines puts each token and each gap on a line, for the line diff to compare.
func tokenLines(src []byte) (lines []byte) {
	tokens, _ := hclsyntax.LexConfig(src, "", hcl.InitialPos) // only where tokens part matters
	done := 0
	for _, token := range tokens {
		for _, end := range []int{token.Range.Start.Byte, token.Range.End.Byte} {
			if end > done {
				lines, done = append(strconv.AppendQuote(lines, string(src[done:end])), '\n'), end
			}
		}
	}
	return lines
}

// merge returns a file with all of several changes, or false if two of them meet.
func merge(changes []rewrite.Change) (rewrite.Change, bool) {
	type replacement struct {
		old  patch.Span
		text string
	}
	text := func(lines []string) string {
		var joined strings.Builder
		for _, line := range lines {
			token, _ := strconv.Unquote(strings.TrimSuffix(line, "\n")) // tokenLines quoted it
			joined.WriteString(token)
		}
		return joined.String()
	}
	merged := changes[0]
	var old []string
	var all []replacement
	for _, change := range changes {
		diff := patch.Compare(tokenLines(change.Before), tokenLines(change.After))
		old = diff.Before
		for _, e := range diff.Edits {
			all = append(all, replacement{e.Old, text(diff.After[e.New.Start:e.New.End])})
		}
	}
	slices.SortFunc(all, func(a, b replacement) int { return cmp.Compare(a.old.Start, b.old.Start) })
	merged.After = nil
	done := 0
	for i, r := range slices.Compact(all) {
		if i > 0 && r.old.Start <= done {
			return merged, false
		}
		merged.After, done = append(merged.After, text(old[done:r.old.Start])+r.text...), r.old.End
	}
	merged.After = append(merged.After, text(old[done:])...)
	return merged, (&syntax.File{Path: merged.Path, Src: merged.After}).Check(nil) == nil
}
