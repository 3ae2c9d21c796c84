package edit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// JoinNewLocals adds the edits that make each locals block which the fixes have written
// a part of the one right above it. The edit belongs to the fixes of both blocks.
func (b *Batch) JoinNewLocals(before, after *syntax.File, history History) {
	sections := after.Sections()
	var replacements []Replacement
	for i := 1; i < len(sections); i++ {
		upper, lower := localsIn(sections[i-1]), localsIn(sections[i])
		if upper == nil || lower == nil {
			continue
		}
		start, _ := history.Original(lower.Range.Start.Byte, lower.Range.End.Byte)
		join := joinBlocks(upper, lower)
		if join == nil || bytes.HasPrefix(before.Src[start:], []byte("locals")) {
			continue
		}
		if replacements == nil {
			replacements = history.Replacements(after.Src)
		}
		start, end := history.Original(upper.Range.Start.Byte, lower.Range.End.Byte)
		for _, r := range touching(replacements, start, end) {
			for _, finding := range r.Findings {
				b.Add(finding, []Edit{join})
			}
		}
	}
}

func localsIn(s *syntax.Section) *syntax.Block {
	if !slices.Equal(s.Head, []string{"locals"}) {
		return nil
	}
	if blocks, _ := s.Blocks(); len(blocks) == 1 && len(blocks[0].Args) > 0 {
		return blocks[0]
	}
	return nil
}

// joinBlocks takes the comment above the lower block along. It returns nil where a brace shares
// its line, or where any other comment lies between the two, since that sets off a part of the file.
func joinBlocks(upper, lower *syntax.Block) Edit {
	f, src := upper.File, upper.File.Src
	closer, opener := upper.Body.End.Byte-1, lower.Body.Start.Byte
	if !startsLine(src, closer) || !isBlank(src[closer+1:afterLine(src, closer)]) || !isBlank(src[opener+1:afterLine(src, opener)]) {
		return nil
	}
	margin, comment := indentAt(src, lower.Args[0].Range.Start.Byte), ""
	for line := range strings.Lines(string(src[afterLine(src, closer):lineStart(src, lower.Range.Start.Byte)])) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "#"), strings.HasPrefix(line, "//"):
			comment += margin + line + "\n"
		case line != "" || comment != "":
			return nil
		}
	}
	if startsLine(src, lineStart(src, closer)-1) {
		return Replace(f.Range(lineStart(src, closer), afterLine(src, opener)), comment)
	}
	return Replace(f.Range(lineStart(src, closer), afterLine(src, opener)), "\n"+comment)
}
