package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// span is a range of bytes; end is not included.
type span struct{ start, end int }

// directive is a line of a comment that starts with the Needle.
type directive struct {
	text   string
	line   int
	covers span
}

// directives works on tokens, so that a list element or an object key can be
// covered like an argument or a block.
func directives(src []byte) []directive {
	tokens, _ := hclsyntax.LexConfig(src, "", hcl.InitialPos) // syntax errors are for the file's parser to report
	ends := itemEnds(tokens)
	var found []directive
	settled := 0      // found[settled:] wait for the code below them
	var code span     // the item that starts on this line, if any has
	lineEmpty := true // nothing, not even a comment, is on this line yet
	for i, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenComment:
			found = appendDirectives(found, token)
			if code != (span{}) {
				for ; settled < len(found); settled++ {
					found[settled].covers = span{code.start, max(code.end, token.Range.End.Byte)}
				}
			}
		case hclsyntax.TokenNewline:
			if lineEmpty {
				settled = len(found) // a blank line ends their reach, or they could suppress an unrelated block
			}
		default:
			if code == (span{}) {
				code.start = token.Range.Start.Byte
			}
			code.end = max(code.end, ends[i])
			for ; settled < len(found); settled++ {
				found[settled].covers = code
			}
		}
		lineEmpty = endsLine(token)
		if lineEmpty {
			code = span{}
		}
	}
	return found
}

func appendDirectives(found []directive, comment hclsyntax.Token) []directive {
	text := string(comment.Bytes)
	if strings.HasPrefix(text, "/*") {
		text = strings.TrimSuffix(text, "*/")
	}
	line := comment.Range.Start.Line
	for words := range strings.Lines(text) {
		words = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(words), "#/*"))
		if strings.HasPrefix(words, Needle) {
			found = append(found, directive{text: words, line: line})
		}
		line++
	}
	return found
}

// itemEnds returns, for each token, where the item that holds it ends: at the
// first line end outside the brackets that open after it, or at the bracket around it.
func itemEnds(tokens hclsyntax.Tokens) []int {
	ends := make([]int, len(tokens))
	var outer []int
	end := 0
	for i, token := range slices.Backward(tokens) {
		if endsLine(token) || token.Type == hclsyntax.TokenEOF {
			end = token.Range.Start.Byte
		}
		switch token.Type {
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			outer, end = append(outer, end), token.Range.End.Byte
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			if n := len(outer) - 1; n >= 0 {
				outer, end = outer[:n], outer[n]
			}
		}
		ends[i] = end
	}
	return ends
}

// endsLine allows for a line comment, which holds its own line end.
func endsLine(token hclsyntax.Token) bool {
	return token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenComment && bytes.HasSuffix(token.Bytes, []byte("\n"))
}
