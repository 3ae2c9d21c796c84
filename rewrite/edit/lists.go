package edit

import (
	"bytes"
	"slices"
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
		commented = commented || entry.Comment != ""
	}
	text = joinAddresses(codes, ", ", f.IsJSON())
	return text, f.IsJSON() || !commented && len(text) <= widestList
}

// listCode returns a list that starts on a line with a margin, with some comments above its entries.
func listCode(f *syntax.File, margin, unit string, comments []string, entries []Entry) string {
	if text, fits := inline(f, entries); fits && comments == nil {
		return "[" + text + "]"
	}
	text := "[\n"
	for _, comment := range comments {
		text += margin + unit + comment + "\n"
	}
	return text + entryLines(margin+unit, entries) + margin + "]"
}

func entryLines(margin string, entries []Entry) (text string) {
	for _, entry := range entries {
		text += entry.line(margin)
	}
	return text
}

// SetList makes a static argument a list of entries. Comments in its old value stay.
func SetList(arg *syntax.Arg, entries []Entry) Edit {
	f, at := arg.Block.File, arg.Value.Range()
	return Replace(at, listCode(f, indentAt(f.Src, arg.Range.Start.Byte), indentUnit(arg.Block), f.CommentsIn(at), entries))
}

// AddList adds an argument with a list of entries to the nested block of a kind, which it adds if b has none.
func AddList(b *syntax.Block, kind, name string, entries []Entry) Edit {
	arg := Arg{Name: name}
	for _, entry := range entries {
		arg.Addresses = append(arg.Addresses, entry.Code)
	}
	nested := b.Nested(kind)
	if b.JSON == nil {
		margin, unit := indentAt(b.File.Src, b.Range.Start.Byte)+indentUnit(b), indentUnit(b)
		if len(nested) > 0 {
			margin, unit = indentAt(b.File.Src, nested[0].Range.Start.Byte), indentUnit(nested[0])
		}
		arg = Arg{Name: name, Code: listCode(b.File, margin+unit, unit, nil, entries)}
	}
	if len(nested) > 0 {
		return AddArg(nested[0], arg)
	}
	return AddBlock(b, Block{Kind: kind, Args: []Arg{arg}})
}

// Append adds addresses at the end of a literal list.
func Append(list syntax.Expr, addresses ...string) Edit {
	entries := make([]Entry, len(addresses))
	for i, address := range addresses {
		entries[i].Code = address
	}
	return AppendEntries(list, entries)
}

// AppendEntries adds to the literal list that an argument holds. A list on one
// line gets a line for each entry if a new one has a comment.
func AppendEntries(list syntax.Expr, entries []Entry) Edit {
	f, closer := list.File(), list.Range().End.Byte-1
	text, _ := inline(f, entries)
	needsLines := !f.IsJSON() && slices.ContainsFunc(entries, func(e Entry) bool { return e.Comment != "" })
	elements, _ := list.List()
	switch {
	case needsLines && (len(elements) == 0 || !startsLine(f.Src, closer) && f.CommentsIn(list.Range()) == nil):
		var all []Entry
		for _, element := range elements {
			all = append(all, Entry{Code: element.Text()})
		}
		return SetList(list.Arg, append(all, entries...))
	case len(elements) == 0:
		return insert(f, list.Range().Start.Byte+1, text)
	}
	last := elements[len(elements)-1].Range()
	if f.IsJSON() || !needsLines && !startsLine(f.Src, closer) {
		return insert(f, last.End.Byte, ", "+text)
	}
	var edit Edit
	if !bytes.HasPrefix(f.Src[syntax.SkipBlank(f.Src, last.End.Byte):], []byte(",")) {
		edit = insert(f, last.End.Byte, ",")
	}
	if startsLine(f.Src, closer) {
		return append(edit, insert(f, lineStart(f.Src, closer), entryLines(indentAt(f.Src, last.Start.Byte), entries))...)
	}
	margin := indentAt(f.Src, list.Arg.Range.Start.Byte)
	return append(edit, insert(f, closer, "\n"+entryLines(margin+indentUnit(list.Arg.Block), entries)+margin)...)
}

// SetEntry puts one address or more in the place of an element of a literal list.
func SetEntry(element syntax.Expr, addresses []string) Edit {
	f, separator := element.File(), ", "
	if start := element.Range().Start.Byte; startsLine(f.Src, start) {
		separator = ",\n" + indentAt(f.Src, start)
	}
	return Replace(element.Range(), joinAddresses(addresses, separator, f.IsJSON()))
}
