package edit

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Block is a block to be added.
type Block struct {
	Kind   string
	Labels []string
	Args   []Arg
	Blocks []Block
}

// Arg is an argument to be added. It has code, or a list of addresses.
type Arg struct {
	Name      string
	Code      string
	Addresses []string
	Static    bool // the code is an address, which JSON does not put in ${…}
}

func (a Arg) native() string {
	if a.Addresses != nil {
		return "[" + strings.Join(a.Addresses, ", ") + "]"
	}
	return strings.TrimSuffix(a.Code, "\n")
}

func (b Block) build() *hclwrite.Block {
	block := hclwrite.NewBlock(b.Kind, b.Labels)
	for _, arg := range b.Args {
		// Line breaks in copied code are hidden, so that no heredoc is indented.
		code := strings.NewReplacer("\n", "\x00n", "\x00", "\x00z").Replace(arg.native())
		block.Body().SetAttributeRaw(arg.Name, hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(code)}})
	}
	for i, nested := range b.Blocks {
		if i+len(b.Args) > 0 {
			block.Body().AppendNewline()
		}
		block.Body().AppendBlock(nested.build())
	}
	return block
}

// native returns the block's lines, each after margin, with unit for each level.
func (b Block) native(margin, unit string) string {
	file := hclwrite.NewEmptyFile()
	file.Body().AppendBlock(b.build())
	var text strings.Builder
	for line := range bytes.Lines(file.Bytes()) {
		depth := len(leadingSpace(line))
		if !isBlank(line) {
			text.WriteString(margin + strings.Repeat(unit, depth/len(standardIndent)))
		}
		text.Write(line[depth:])
	}
	return strings.NewReplacer("\x00n", "\n", "\x00z", "\x00").Replace(text.String())
}

// After adds top-level blocks of one kind right after a block.
func After(anchor *syntax.Block, blocks ...Block) Edit {
	f := anchor.File
	if f.IsJSON() {
		return addJSONBlocks(anchor, blocks)
	}
	var text string
	for _, b := range blocks {
		text += "\n" + b.native(indentAt(f.Src, anchor.Range.Start.Byte), indentUnit(anchor))
	}
	return afterBlock(anchor, text)
}

func afterBlock(anchor *syntax.Block, text string) Edit {
	f := anchor.File
	at := afterLine(f.Src, afterInlineComments(f.Src, anchor.Range.End.Byte))
	if f.Src[at-1] != '\n' {
		text = "\n" + strings.TrimSuffix(text, "\n")
	}
	return insert(f, at, text)
}

// afterInlineComments skips the /* comments */ that start on the current line.
func afterInlineComments(src []byte, at int) int {
	for {
		rest := bytes.TrimLeft(src[at:], " \t")
		if !bytes.HasPrefix(rest, []byte("/*")) {
			return at
		}
		at = len(src) - len(rest) + 2 + bytes.Index(rest[2:], []byte("*/")) + 2
	}
}

// AddArg adds an argument at the end of a block.
func AddArg(b *syntax.Block, arg Arg) Edit { return addArg(b, arg, false) }

// AddSetOff is AddArg with a blank line above, as people write a meta-argument.
func AddSetOff(b *syntax.Block, arg Arg) Edit { return addArg(b, arg, len(b.Args)+len(b.Blocks) > 0) }

func addArg(b *syntax.Block, arg Arg, setOff bool) Edit {
	if b.JSON != nil {
		return addJSONMember(b, b.JSON, arg.Name, arg.json())
	}
	margin := indentAt(b.File.Src, b.Range.Start.Byte) + indentUnit(b)
	return addLines(b, margin+arg.Name+" = "+arg.native()+"\n", setOff)
}

// AddBlock adds a nested block at the end of a block.
func AddBlock(b *syntax.Block, nested Block) Edit {
	if b.JSON != nil {
		return addJSONMember(b, b.JSON, nested.Kind, nested.jsonBody())
	}
	margin := indentAt(b.File.Src, b.Range.Start.Byte) + indentUnit(b)
	return addLines(b, nested.native(margin, indentUnit(b)), len(b.Args)+len(b.Blocks) > 0)
}

func addLines(b *syntax.Block, lines string, setOff bool) Edit {
	f, open, closer := b.File, b.Body.Start.Byte+1, b.Body.End.Byte-1
	if startsLine(f.Src, closer) {
		at := lineStart(f.Src, closer)
		if setOff && !startsLine(f.Src, at-1) {
			lines = "\n" + lines
		}
		return insert(f, at, lines)
	}
	// The block is on one line, where a second item is not allowed.
	margin := indentAt(f.Src, b.Range.Start.Byte)
	if setOff {
		lines = "\n" + lines
	}
	contentEnd := len(bytes.TrimRight(f.Src[:closer], " \t"))
	edit := Replace(f.Range(contentEnd, closer+1), "\n"+lines+margin+"}")
	if contentEnd > open && !startsLine(f.Src, syntax.SkipBlank(f.Src, open)) {
		edit = append(edit, Replace(f.Range(open-1, open+len(leadingSpace(f.Src[open:]))), "{\n"+margin+indentUnit(b))...)
	}
	return edit
}

// RemoveArg removes an argument, and the blocks without labels that hold nothing
// else. A comment on its line stays.
func RemoveArg(arg *syntax.Arg) Edit {
	f, at := arg.Block.File, arg.Range
	for b := arg.Block; b != nil && len(b.Labels) == 0 && len(b.Args)+len(b.Blocks) == 1 && f.CommentsIn(b.Body) == nil; b = b.Parent {
		at = b.Range
	}
	return remove(f, at)
}

// RemoveItem removes an attribute of a literal object.
func RemoveItem(item syntax.Item) Edit {
	return remove(item.Key.File(), hcl.RangeBetween(item.Key.Range(), item.Value.Range()))
}

// RemoveElement removes an element of a literal list.
func RemoveElement(e syntax.Expr) Edit {
	f, end := e.File(), e.Range().End.Byte
	// A comment or a line break before its comma stays.
	if comma := syntax.SkipBlank(f.Src, end); !f.IsJSON() && f.Src[comma] == ',' && comma > end+len(leadingSpace(f.Src[end:])) {
		return append(Replace(e.Range(), ""), Replace(f.Range(comma, comma+1), "")...)
	}
	return remove(f, e.Range())
}

// RemoveBlock removes a block.
func RemoveBlock(b *syntax.Block) Edit { return remove(b.File, b.Range) }

func remove(f *syntax.File, at hcl.Range) Edit {
	if f.IsJSON() {
		return removeJSON(f, at)
	}
	src, start, end := f.Src, at.Start.Byte, at.End.Byte
	end += len(leadingSpace(src[end:]))
	hasComma := bytes.HasPrefix(src[end:], []byte(","))
	if hasComma {
		end += 1 + len(leadingSpace(src[end+1:]))
	}
	if !startsLine(src, start) || !isBlank(src[end:afterLine(src, end)]) {
		if before := bytes.TrimRight(src[:start], " \t"); bytes.HasSuffix(before, []byte("{")) && src[end] == '}' {
			start = len(before)
		} else if bytes.HasSuffix(before, []byte(",")) && !hasComma && (src[end] == '}' || src[end] == ']') {
			start, end = len(before)-1, at.End.Byte
		}
		return Replace(f.Range(start, end), "")
	}
	// Whole lines go, and with them a blank line that would be left over.
	start, end = lineStart(src, start), afterLine(src, end)
	above, below := src[max(f.ContentStart(), lineStart(src, max(0, start-1))):start], src[end:afterLine(src, end)]
	switch {
	case len(below) > 0 && isBlank(below) && (isBlank(above) || bytes.HasSuffix(bytes.TrimSpace(above), []byte("{"))):
		end += len(below)
	case isBlank(above) && (len(below) == 0 || bytes.HasPrefix(bytes.TrimSpace(below), []byte("}"))):
		start -= len(above)
	}
	return Replace(f.Range(start, end), "")
}
