package syntax

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// The parser takes quadratic time on a long template. So it gets a copy in which
// each stretch of plain text is a stand-in with as many bytes and lines, and the
// text is put back into the tree afterwards.

// stretch is plain text in a template, between its ends and its interpolations.
type stretch struct {
	start, end int
	form       templateForm
}

type templateForm int

const (
	inHeredoc templateForm = iota
	inQuotes
	inJSON // whose escapes are gone already
)

func formOf(quoted bool, marker []byte) templateForm {
	switch {
	case quoted:
		return inQuotes
	case marker != nil:
		return inHeredoc
	}
	return inJSON
}

// In a heredoc the stand-in is an interpolation, the only thing that can hold many lines in one piece. Elsewhere it is letters.
const standInOpen, standInClose = "${0", "}"

var templateEscapes = strings.NewReplacer("$${", "${", "%%{", "%{")

// value returns what the text stands for, unless it is invalid.
func (s stretch) value(src []byte) (_ string, isValid bool) {
	text := templateEscapes.Replace(string(src[s.start:s.end]))
	if s.form != inQuotes {
		return text, true
	}
	text, err := strconv.Unquote(`"` + text + `"`)
	return text, err == nil
}

// cover writes the stand-in over text, and returns the offset of the literal that the parser will find in it.
func (s stretch) cover(text []byte) int {
	if s.form != inHeredoc {
		copy(text, strings.Repeat("x", len(text)))
		return 0
	}
	lines := bytes.Count(text, []byte("\n"))
	copy(text, standInOpen+strings.Repeat("\n", lines)+strings.Repeat(" ", len(text)-lines-len(standInOpen+standInClose))+standInClose)
	return len("${")
}

func (s stretch) canHide(src []byte) bool {
	text := src[s.start:s.end]
	if s.form == inHeredoc {
		return len(text)-bytes.Count(text, []byte("\n")) >= len(standInOpen+standInClose)
	}
	_, isValid := s.value(src)
	return isValid && len(text) > 0
}

// hideable returns the stretches that can have a stand-in, and the pieces that the parser must join in the others.
func hideable(src []byte, all []stretch) (hidden []stretch, joins int64) {
	for _, s := range all {
		if s.canHide(src) {
			hidden = append(hidden, s)
			continue
		}
		text := bytes.TrimSuffix(src[s.start:s.end], []byte("\n"))
		joins += int64(bytes.Count(text, []byte("\n")) + 2*bytes.Count(text, []byte("$")) + 2*bytes.Count(text, []byte("%")))
	}
	return hidden, joins
}

// parseHiding hands parse the bytes of src from start to end, with stand-ins for some stretches.
// shift is what the parser's offsets have more than those in src.
func parseHiding[N hclsyntax.Node](src []byte, start, end, shift int, hidden []stretch, parse func([]byte) (N, hcl.Diagnostics)) (N, hcl.Diagnostics) {
	if len(hidden) == 0 {
		return parse(src[start:end])
	}
	covered, byLiteral := bytes.Clone(src[start:end]), map[int]stretch{}
	for _, s := range hidden {
		byLiteral[shift+s.start+s.cover(covered[s.start-start:s.end-start])] = s
	}
	tree, diags := parse(covered)
	if diags.HasErrors() {
		return tree, diags
	}
	return tree, hclsyntax.VisitAll(tree, func(node hclsyntax.Node) hcl.Diagnostics {
		literal, isLiteral := node.(*hclsyntax.LiteralValueExpr)
		if s, isStandIn := byLiteral[node.Range().Start.Byte]; isLiteral && isStandIn {
			text, _ := s.value(src)
			literal.Val = cty.StringVal(text)
			literal.SrcRange.Start.Byte, literal.SrcRange.End.Byte = shift+s.start, shift+s.end
		}
		return nil
	})
}

// longTextIn returns the hidden stretches among some bytes. The file has been outlined.
func (f *File) longTextIn(start, end int) []stretch {
	byStart := func(s stretch, at int) int { return s.start - at }
	from, _ := slices.BinarySearchFunc(f.longText, start, byStart)
	to, _ := slices.BinarySearchFunc(f.longText, end, byStart)
	return f.longText[from:to]
}

// HasLongText reports whether an expression holds a string that was too long
// for the parser. Its value then keeps the white space that <<- and ~ would trim.
func (e Expr) HasLongText() bool {
	return len(e.File().longTextIn(e.File().Span(e.Range()))) > 0
}

// parseNative parses the bytes from a position to end.
func (f *File) parseNative(start hcl.Pos, end int) (*hclsyntax.Body, hcl.Diagnostics) {
	return parseHiding(f.Src, start.Byte, end, 0, f.longTextIn(start.Byte, end), func(src []byte) (*hclsyntax.Body, hcl.Diagnostics) {
		file, diags := hclsyntax.ParseConfig(src, f.Path, start)
		return file.Body.(*hclsyntax.Body), diags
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
