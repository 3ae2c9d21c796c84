package edit

import (
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Alone makes an insertion wait for the next pass if another one takes its place in this one.
func Alone(e Edit) Edit {
	for i := range e {
		e[i].alone = true
	}
	return e
}

// AddItem adds an attribute at the end of a literal object in a native file.
func AddItem(object syntax.Expr, name, code string) Edit {
	f, item := object.File(), name+" = "+code
	items, _ := object.Object()
	closer := object.Inner().Range().End.Byte - 1
	switch {
	case len(items) == 0:
		return insert(f, closer, " "+item+" ")
	case startsLine(f.Src, closer):
		return insert(f, lineStart(f.Src, closer), indentAt(f.Src, items[len(items)-1].Key.Range().Start.Byte)+item+"\n")
	}
	return insert(f, items[len(items)-1].Value.Range().End.Byte, ", "+item)
}

// ObjectCode returns a literal object with one attribute to a line, for an argument
// that stands some levels inside a block.
func ObjectCode(in *syntax.Block, levels int, items ...Arg) string {
	unit := indentUnit(in)
	margin := indentAt(in.File.Src, in.Range.Start.Byte) + strings.Repeat(unit, levels)
	widest := 0
	for _, item := range items {
		widest = max(widest, len(item.Name))
	}
	code := "{\n"
	for _, item := range items {
		code += margin + unit + item.Name + strings.Repeat(" ", widest-len(item.Name)) + " = " + item.Code + "\n"
	}
	return code + margin + "}"
}
