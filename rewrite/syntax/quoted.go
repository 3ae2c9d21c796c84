package syntax

import (
	"encoding/json"
	"sort"
	"strconv"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A JSON string, or a quoted reference, holds code that must be parsed without
// its escapes. Each gets offsets of its own beyond the end of the file, so that
// one kind of range serves everywhere, and File.Span leads back to the bytes.
type decodedStrings struct {
	mu  sync.Mutex
	all []decodedString
}

type decodedString struct {
	start   int // beyond the end of the file
	content string
	raw     int // the byte after the opening quote
}

// decode registers the content of the string whose quote is at a byte.
func (f *File) decode(content string, quote int) hcl.Pos {
	d := &f.decoded
	d.mu.Lock()
	defer d.mu.Unlock()
	start := len(f.Src) + 1
	if n := len(d.all); n > 0 {
		start = d.all[n-1].start + len(d.all[n-1].content) + 1
	}
	d.all = append(d.all, decodedString{start, content, quote + 1})
	return hcl.Pos{Byte: start, Line: 1, Column: 1}
}

func (d *decodedStrings) holding(at int) decodedString {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.all[sort.Search(len(d.all), func(i int) bool { return d.all[i].start > at })-1]
}

func (d *decodedStrings) text(start, end int) string {
	s := d.holding(start)
	return s.content[start-s.start : end-s.start]
}

func (d *decodedStrings) offset(src []byte, at int) int {
	s := d.holding(at)
	raw := s.raw
	for done := 0; done < at-s.start; {
		r, size := utf8.DecodeRuneInString(s.content[done:])
		done += size
		switch {
		case src[raw] != '\\':
			raw += size
		case src[raw+1] == 'U':
			raw += len(`\U00000000`)
		case src[raw+1] == 'u':
			raw += len(`\u0000`) * utf16.RuneLen(r)
		default:
			raw += len(`\n`)
		}
	}
	return raw
}

// unquote reads the strings in a static argument as the code that they hold,
// as the engines do. The quotes become parentheses.
func (f *File) unquote(node hclsyntax.Expression) hclsyntax.Expression {
	if list, ok := node.(*hclsyntax.TupleConsExpr); ok {
		for i, element := range list.Exprs {
			list.Exprs[i] = f.unquote(element)
		}
	}
	template, ok := node.(*hclsyntax.TemplateExpr)
	if !ok || !template.IsStringLiteral() {
		return node
	}
	content, err := strconv.Unquote(f.Text(node.Range()))
	if f.IsJSON() {
		err = json.Unmarshal([]byte(f.Text(node.Range())), &content) // it is no template, so $${ stays
	}
	s := scanner{src: []byte(content)}
	s.code(')', 0)
	if err != nil || s.fault != "" {
		return node
	}
	inner, diags := hclsyntax.ParseExpression([]byte(content), f.Path, f.decode(content, node.Range().Start.Byte))
	if _, steps := (Expr{Node: inner}).Path(); diags.HasErrors() || steps == nil && !f.IsJSON() {
		return node
	}
	return &hclsyntax.ParenthesesExpr{Expression: inner, SrcRange: node.Range()}
}
