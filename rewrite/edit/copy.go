package edit

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Copy returns a range of a native file as it would read with some edits. It
// passes over those that lie elsewhere.
func Copy(f *syntax.File, at hcl.Range, edits ...Edit) string {
	b := NewBatch(func(string) *syntax.File { return f })
	b.Add(FindingID{}, slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool {
		return e.Path() != f.Path || e[0].at.Start.Byte < at.Start.Byte || e[len(e)-1].at.End.Byte > at.End.Byte
	}))
	b.sort()
	var text strings.Builder
	done := at.Start.Byte
	for _, p := range b.order {
		text.Write(f.Src[done:max(done, p.Start)])
		text.WriteString(p.text)
		done = max(done, p.End)
	}
	return text.String() + string(f.Src[done:at.End.Byte])
}

// SectionsOf returns the sections of a file in which some edits start.
func SectionsOf(f *syntax.File, edits []Edit) (found []*syntax.Section) {
	all := f.Sections()
	for _, e := range edits {
		if e.Path() != f.Path {
			continue
		}
		at, _ := slices.BinarySearchFunc(all, e[0].at.Start.Byte, func(s *syntax.Section, start int) int { return s.End - 1 - start })
		if at < len(all) && !slices.Contains(found, all[at]) {
			found = append(found, all[at])
		}
	}
	return found
}

// CopyExpr is Copy for an expression that other code may follow.
func CopyExpr(e syntax.Expr, edits ...Edit) string {
	code := Copy(e.File(), e.Range(), edits...)
	if lineBreakAfter(e) != "" {
		code += "\n" + indentAt(e.File().Src, e.Arg.Range.Start.Byte)
	}
	return code
}

// ToLocals turns a top-level block of a native file into a locals block. The
// block's comments that the code does not hold stand above the first local.
func ToLocals(b *syntax.Block, locals []Arg) Edit {
	f, margin := b.File, indentAt(b.File.Src, b.Range.Start.Byte)
	inner := margin + indentUnit(b)
	comments, lines := f.CommentsIn(b.Range), ""
	drop := func(kept []string) {
		for _, comment := range kept {
			if i := slices.Index(comments, comment); i >= 0 {
				comments = slices.Delete(comments, i, i+1)
			}
		}
	}
	for _, local := range locals {
		lines += inner + local.Name + " = " + strings.TrimRight(local.Code, " \t\n") + "\n"
	}
	drop((&syntax.File{Src: []byte(lines)}).CommentsIn(f.Range(0, len(lines))))

	open := b.Body.Start.Byte + 1
	text := "{"
	afterBrace := strings.TrimRight(string(f.Src[open:afterLine(f.Src, open)]), "\r\n")
	if comment := strings.TrimLeft(afterBrace, " \t"); strings.HasPrefix(comment, "#") || strings.HasPrefix(comment, "//") {
		text += afterBrace
		drop([]string{comment})
	}
	text += "\n"
	for _, comment := range comments {
		text += inner + comment + "\n"
	}
	return append(Replace(f.Range(b.Range.Start.Byte, b.Body.Start.Byte), "locals "), Replace(b.Body, text+lines+margin+"}")...)
}

// HasMixedLineEnds reports whether some lines of the blocks end in CRLF and
// others in LF. Copying a heredoc among them could change its value.
func HasMixedLineEnds(blocks []*syntax.Block) bool {
	all, windows := 0, 0
	for _, b := range blocks {
		text := b.File.Text(b.Range)
		all, windows = all+strings.Count(text, "\n"), windows+strings.Count(text, "\r\n")
	}
	return windows > 0 && windows < all
}

// AddObjectArg adds an argument whose value is an object with one string.
func AddObjectArg(b *syntax.Block, name, key, text string) Edit {
	if b.JSON != nil {
		return addJSONMember(b, b.JSON, name, "{ "+jsonString(key)+": "+jsonString(text)+" }")
	}
	return AddArg(b, Arg{Name: name, Code: ObjectCode(b, 1, Arg{Name: key, Code: jsonString(text)})})
}

// Outside returns those of some edits that lie in no range which others replace.
func Outside(others, edits []Edit) []Edit {
	return slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool {
		return len(e) > 0 && slices.ContainsFunc(slices.Concat(others...), func(s splice) bool { return s.at.ContainsOffset(e[0].at.Start.Byte) })
	})
}
