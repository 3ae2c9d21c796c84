package syntax

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// CommentsIn returns the comments in a range that starts and ends between tokens.
func (f *File) CommentsIn(r hcl.Range) (comments []string) {
	if f.IsJSON() {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(f.Src[r.Start.Byte:r.End.Byte], f.Path, hcl.InitialPos) // the text has parsed
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			comments = append(comments, strings.TrimRight(string(token.Bytes), "\r\n"))
		}
	}
	return comments
}

// Comments returns the comments in a block, after it on its last line, and on
// the lines right above it.
func (b *Block) Comments() []string {
	if b.JSON != nil {
		if comment := b.JSON.Member("//"); comment != nil {
			return []string{comment.Text}
		}
		return nil
	}
	src, end := b.File.Src, b.Range.End.Byte
	return append(b.File.CommentsIn(b.File.Range(b.Range.Start.Byte, (&scanner{src: src, at: end}).lineEnd())), b.CommentsAbove()...)
}

// CommentsAbove returns the lines of comments right above a native block, the nearest first.
func (b *Block) CommentsAbove() (comments []string) {
	src := b.File.Src
	for above := src[:bytes.LastIndexByte(src[:b.Range.Start.Byte], '\n')+1]; len(above) > 0; {
		start := bytes.LastIndexByte(above[:len(above)-1], '\n') + 1
		line := strings.TrimSpace(strings.TrimPrefix(string(above[start:]), byteOrderMark))
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "//") && !strings.HasSuffix(line, "*/") {
			break
		}
		comments, above = append(comments, line), above[:start]
	}
	return comments
}

// Canonical returns a key that two pieces of code share if they differ only in
// spaces, comments and line breaks.
func Canonical(code string) string {
	tokens, _ := hclsyntax.LexConfig([]byte(code), "", hcl.InitialPos) // the code has parsed
	var key strings.Builder
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenComment && token.Type != hclsyntax.TokenNewline {
			key.Write(token.Bytes)
			key.WriteByte(0)
		}
	}
	return key.String()
}
