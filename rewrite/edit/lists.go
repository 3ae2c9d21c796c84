package edit

import (
	"bytes"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Entry is an element of a list of addresses, with a comment if it has one.
type Entry struct{ Code, Comment string }

// widestList is the longest list that is written on one line.
const widestList = 72

func (e Entry) line(margin string) string {
	if e.Comment == "" {
		return margin + e.Code + ",\n"
	}
	return margin + e.Code + ", # " + strings.Join(strings.Fields(e.Comment), " ") + "\n"
}

func inline(f *syntax.File, entries []Entry) (text string, fits bool) {
	codes, commented := make([]string, len(entries)), false
	for i, entry := range entries {
		codes[i] = entry.Code
		if f.IsJSON() {
			codes[i] = jsonString(entry.Code)
		}
		commented = commented || entry.Comment != ""
	}
	text = strings.Join(codes, ", ")
	return text, f.IsJSON() || !commented && len(text) <= widestList
}

// SetList makes a static argument a list of entries. Comments in its old value stay.
func SetList(arg *syntax.Arg, entries []Entry) Edit {
	f, value := arg.Block.File, arg.Value
	comments := f.CommentsIn(value.Range())
	if text, fits := inline(f, entries); fits && comments == nil {
		return Replace(value.Range(), "["+text+"]")
	}
	margin := indentAt(f.Src, arg.Range.Start.Byte)
	inner := margin + indentUnit(arg.Block)
	text := "[\n"
	for _, comment := range comments {
		text += inner + comment + "\n"
	}
	for _, entry := range entries {
		text += entry.line(inner)
	}
	return Replace(value.Range(), text+margin+"]")
}

// Append adds addresses at the end of a literal list.
func Append(list syntax.Expr, addresses ...string) Edit {
	f, closer := list.File(), list.Range().End.Byte-1
	entries := make([]Entry, len(addresses))
	for i, address := range addresses {
		entries[i].Code = address
	}
	text, _ := inline(f, entries)
	elements, _ := list.List()
	if len(elements) == 0 {
		return insert(f, list.Range().Start.Byte+1, text)
	}
	last := elements[len(elements)-1].Range()
	if f.IsJSON() || !startsLine(f.Src, closer) {
		return insert(f, last.End.Byte, ", "+text)
	}
	var edit Edit
	if !bytes.HasPrefix(f.Src[syntax.SkipBlank(f.Src, last.End.Byte):], []byte(",")) {
		edit = insert(f, last.End.Byte, ",")
	}
	text = ""
	for _, entry := range entries {
		text += entry.line(indentAt(f.Src, last.Start.Byte))
	}
	return append(edit, insert(f, lineStart(f.Src, closer), text)...)
}
