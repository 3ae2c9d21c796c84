package syntax

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// The parser takes quadratic time on a long heredoc. So it gets a copy in which
// each stretch of plain text is a stand-in with as many bytes and lines, and the
// text is put back into the tree afterwards.

// stretch is plain text in a heredoc, between its ends and its interpolations.
type stretch struct{ start, end int }

const standInOpen, standInClose = "${0", "}"

// hideable returns the stretches that have room for a stand-in, and the pieces that the parser must join in the others.
func hideable(src []byte, all []stretch) (hidden []stretch, joins int64) {
	for _, s := range all {
		text := src[s.start:s.end]
		if len(text)-bytes.Count(text, []byte("\n")) >= len(standInOpen+standInClose) {
			hidden = append(hidden, s)
			continue
		}
		text = bytes.TrimSuffix(text, []byte("\n"))
		joins += int64(bytes.Count(text, []byte("\n")) + 2*bytes.Count(text, []byte("$")) + 2*bytes.Count(text, []byte("%")))
	}
	return hidden, joins
}

// longTextIn returns the hidden stretches among some bytes. The file has been outlined.
func (f *File) longTextIn(start, end int) []stretch {
	byStart := func(s stretch, at int) int { return s.start - at }
	from, _ := slices.BinarySearchFunc(f.longText, start, byStart)
	to, _ := slices.BinarySearchFunc(f.longText, end, byStart)
	return f.longText[from:to]
}

// HasLongHeredoc reports whether an expression holds a heredoc that was too long
// for the parser. Its value then keeps the white space that <<- and ~ would trim.
func (e Expr) HasLongHeredoc() bool {
	return len(e.File().longTextIn(e.File().Span(e.Range()))) > 0
}

var templateEscapes = strings.NewReplacer("$${", "${", "%%{", "%{")

// parseNative parses the bytes from a position to end.
func (f *File) parseNative(start hcl.Pos, end int) (*hclsyntax.Body, hcl.Diagnostics) {
	src, hidden := f.Src[start.Byte:end], map[int]stretch{}
	for _, s := range f.longTextIn(start.Byte, end) {
		if len(hidden) == 0 {
			src = bytes.Clone(src)
		}
		text := src[s.start-start.Byte : s.end-start.Byte]
		lines := bytes.Count(text, []byte("\n"))
		copy(text, standInOpen+strings.Repeat("\n", lines)+strings.Repeat(" ", len(text)-lines-len(standInOpen+standInClose))+standInClose)
		hidden[s.start+len("${")] = s
	}
	file, diags := hclsyntax.ParseConfig(src, f.Path, start)
	body := file.Body.(*hclsyntax.Body)
	if len(hidden) == 0 || diags.HasErrors() {
		return body, diags
	}
	return body, hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		literal, isLiteral := node.(*hclsyntax.LiteralValueExpr)
		if s, isStandIn := hidden[node.Range().Start.Byte]; isLiteral && isStandIn {
			literal.Val = cty.StringVal(templateEscapes.Replace(string(f.Src[s.start:s.end])))
			literal.SrcRange.Start.Byte, literal.SrcRange.End.Byte = s.start, s.end
		}
		return nil
	})
}

// Body parses a whole native file of any tool. It returns nil for one that is beyond a limit or invalid.
func (f *File) Body() *hclsyntax.Body {
	if f.IsJSON() || f.Refusal() != nil {
		return nil
	}
	body, diags := f.parseNative(hcl.InitialPos, len(f.Src))
	if diags.HasErrors() {
		return nil
	}
	return body
}
