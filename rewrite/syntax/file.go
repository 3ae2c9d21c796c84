// Package syntax reads one file, native or JSON, into blocks, arguments and
// expressions that know their bytes. It parses a top-level block only when
// asked for it. It knows nothing of other files, and it edits nothing.
package syntax

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"sort"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
)

const byteOrderMark = "\xef\xbb\xbf"

// File is one version of a file's content. It is safe for concurrent use.
type File struct {
	Path string
	Src  []byte

	sections memo.Value[[]*Section]
	longText []stretch // in order; set with the sections, or with the blocks of JSON
	decoded  decodedStrings
	root     *JSON
}

// Section is the text of a top-level block. A JSON file is one section, and so
// is a file whose brackets do not balance.
type Section struct {
	File       *File
	Start, End int
	Head       []string // kind and labels; nil if only a parse can tell

	line    int
	refusal *diag.Diagnostic // by a limit, before any parse
	parsed  memo.Value[parsed]
	index   memo.Value[[]Entry]
}

type parsed struct {
	blocks []*Block
	fault  *diag.Diagnostic
}

// IsJSON reports whether the file is in HCL's JSON syntax.
func (f *File) IsJSON() bool { return strings.HasSuffix(f.Path, ".json") }

// Sections splits the file without parsing it.
func (f *File) Sections() []*Section { return f.sections.Get(f.outline) }

// KnownFault returns the first fault in the sections that have been parsed. It parses nothing.
func (f *File) KnownFault() *diag.Diagnostic {
	for _, s := range f.sections.Peek() {
		if fault := s.parsed.Peek().fault; fault != nil {
			return fault
		}
	}
	return nil
}

// validSections holds the digests of native sections that have parsed. Most of an edited
// file is as it was, and a monorepo has the same blocks in many modules.
var validSections sync.Map

// Check returns the first fault in the whole file, or nil.
func (f *File) Check() *diag.Diagnostic {
	for _, s := range f.Sections() {
		digest, isPlain := sha256.Sum256(s.Text()), s.refusal == nil && !f.IsJSON()
		if _, isValid := validSections.Load(digest); isValid && isPlain {
			continue
		}
		if _, err := s.Blocks(); err != nil {
			return err
		}
		if isPlain {
			validSections.Store(digest, true)
		}
	}
	return nil
}

// Text returns the source of a range; inside a quoted reference or a JSON
// string, without its escapes.
func (f *File) Text(r hcl.Range) string {
	if f.InString(r) {
		return f.decoded.text(r.Start.Byte, r.End.Byte)
	}
	return string(f.Src[r.Start.Byte:r.End.Byte])
}

// InString reports whether a range lies in a string that was parsed on its own,
// so that text put there must be escaped.
func (f *File) InString(r hcl.Range) bool { return r.Start.Byte > len(f.Src) }

// Span returns the bytes of Src that a range covers.
func (f *File) Span(r hcl.Range) (start, end int) {
	if f.InString(r) {
		return f.decoded.offset(f.Src, r.Start.Byte), f.decoded.offset(f.Src, r.End.Byte)
	}
	return r.Start.Byte, r.End.Byte
}

// Range is the range of the bytes from start to end.
func (f *File) Range(start, end int) hcl.Range {
	return hcl.Range{Filename: f.Path, Start: hcl.Pos{Byte: start}, End: hcl.Pos{Byte: end}}
}

// Line returns the number of the line that holds a byte.
func (f *File) Line(offset int) int { return 1 + bytes.Count(f.Src[:offset], []byte("\n")) }

// ContentStart returns the offset after a byte order mark.
func (f *File) ContentStart() int {
	return len(f.Src) - len(bytes.TrimPrefix(f.Src, []byte(byteOrderMark)))
}

// Text returns the section's bytes.
func (s *Section) Text() []byte { return s.File.Src[s.Start:s.End] }

// IsParsed reports whether Blocks has its answer at hand.
func (s *Section) IsParsed() bool { return s.parsed.Peek().blocks != nil }

// Blocks parses the section, once.
func (s *Section) Blocks() ([]*Block, *diag.Diagnostic) {
	result := s.parsed.Get(func() parsed {
		blocks, fault := s.parse()
		return parsed{blocks, fault}
	})
	return result.blocks, result.fault
}

func (s *Section) parse() ([]*Block, *diag.Diagnostic) {
	f := s.File
	if s.refusal != nil {
		return nil, s.refusal
	}
	if f.IsJSON() {
		return f.parseJSON()
	}
	body, diags := f.parseNative(hcl.Pos{Byte: s.Start, Line: s.line, Column: 1}, s.End)
	if diags.HasErrors() {
		return nil, f.syntaxError(diags)
	}
	var blocks []*Block
	for _, b := range body.Blocks {
		blocks = append(blocks, f.nativeBlock(b, nil))
	}
	return blocks, nil
}

// BlockAt returns the top-level block that holds a byte, or nil.
func (f *File) BlockAt(offset int) *Block {
	sections := f.Sections()
	i := sort.Search(len(sections), func(i int) bool { return sections[i].End > offset })
	if i == len(sections) {
		return nil
	}
	blocks, _ := sections[i].Blocks() // a section that does not parse holds no block
	i = sort.Search(len(blocks), func(i int) bool { return blocks[i].Range.End.Byte > offset })
	if i < len(blocks) {
		return blocks[i]
	}
	return nil
}

// Snippet parses an expression that a user typed, as if it stood in a block.
func Snippet(code string, in *Block) (Expr, error) {
	s := scanner{src: []byte(code)}
	s.code(')', 0)
	if s.longText != nil {
		s.refuse(0, "the expression has a string that is too long. Put it in a local.")
	}
	if s.fault != "" {
		return Expr{}, errors.New(s.fault)
	}
	f := &File{Path: "expression", Src: s.src}
	node, diags := hclsyntax.ParseExpression(f.Src, f.Path, hcl.InitialPos)
	if diags.HasErrors() {
		return Expr{}, fmt.Errorf("%s. %s", diags[0].Summary, diags[0].Detail)
	}
	block := &Block{File: f, Kind: in.Kind, Labels: in.Labels}
	block.addArg("", node.Range(), node.Range(), node)
	return block.Args[0].Value, nil
}
