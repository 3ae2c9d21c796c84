package module

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// sectionIndex finds top-level blocks by their text, so that the others need no parse.
type sectionIndex struct {
	byWord memo.Map[wordSearch, []*syntax.Section]
	byKind memo.Map[string, []*syntax.Section]

	callSources memo.Value[[]string]
	blocks      memo.Map[blockSearch, []*syntax.Block]
}

type blockSearch struct{ kind, words string }

type wordSearch struct {
	word    string
	inTests bool
}

// parse returns no blocks for a section that is invalid. Its file keeps the fault.
func parse(s *syntax.Section) []*syntax.Block {
	blocks, _ := s.Blocks()
	return blocks
}

// sectionsWith returns the sections that may hold a word, in the configuration
// files or in the test files.
func (m *Module) sectionsWith(word string, inTests bool) []*syntax.Section {
	return m.sections.byWord.Get(wordSearch{word, inTests}, func() (found []*syntax.Section) {
		isNeedle := m.isNeedle(word)
		for _, f := range m.files {
			if f.Test == inTests && (!isNeedle || !f.needleless) {
				found = append(found, f.sectionsWith(word)...)
			}
		}
		return slices.Clip(found)
	})
}

// FilesWith returns the files that may hold a word.
func (m *Module) FilesWith(word string) []*File {
	isNeedle := m.isNeedle(word)
	return slices.DeleteFunc(slices.Clone(m.files), func(f *File) bool { return isNeedle && f.needleless || !walk.Holds(f.Src, word) })
}

// Sections returns the sections that may be blocks of a kind, without parsing them.
func (m *Module) Sections(kind string) []*syntax.Section {
	return m.sections.byKind.Get(kind, func() []*syntax.Section { return m.sectionsOfKind(kind, nil, false) })
}

func (m *Module) sectionsOfKind(kind string, words []string, inTests bool) (found []*syntax.Section) {
	words = append(slices.Clip(words), kind)
	for _, s := range m.sectionsWith(words[0], inTests) {
		if (s.Head == nil || s.Head[0] == kind) && holdsAll(s, words[1:]) {
			found = append(found, s)
		}
	}
	return found
}

func holdsAll(s *syntax.Section, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !walk.Holds(s.Text(), word) })
}

// Has reports whether there is a block of a kind, without a parse where headers tell.
func (m *Module) Has(kind string) bool {
	return slices.ContainsFunc(m.Sections(kind), func(s *syntax.Section) bool { return s.Head != nil }) || len(m.Blocks(kind)) > 0
}

// First returns the address and the file of the first block of a kind, without a parse where its header tells.
func (m *Module) First(kind string) (_ addr.Address, path string) {
	for _, s := range m.Sections(kind) {
		if s.Head != nil {
			return s.Address(), s.File.Path
		}
		if blocks := blocksOfKind(kind, []*syntax.Section{s}); blocks != nil {
			return AddressOf(blocks[0]), s.File.Path
		}
	}
	return addr.Address{}, ""
}

// Blocks returns the top-level blocks of a kind whose text holds every word.
func (m *Module) Blocks(kind string, words ...string) []*syntax.Block {
	return slices.Clone(m.sections.blocks.Get(blockSearch{kind, strings.Join(words, "\n")}, func() []*syntax.Block {
		return blocksOfKind(kind, m.sectionsOfKind(kind, words, false))
	}))
}

// TestBlocks is Blocks for the test files.
func (m *Module) TestBlocks(kind string, words ...string) []*syntax.Block {
	return blocksOfKind(kind, m.sectionsOfKind(kind, words, true))
}

func blocksOfKind(kind string, sections []*syntax.Section) (found []*syntax.Block) {
	for _, s := range sections {
		for _, b := range parse(s) {
			if b.Kind == kind {
				found = append(found, b)
			}
		}
	}
	return found
}

// BlocksWithAny returns the top-level blocks of any kind whose text holds one of
// the words, each once. Those of test files come last.
func (m *Module) BlocksWithAny(words ...string) (found []*syntax.Block) {
	seen := map[*syntax.Section]bool{}
	for _, inTests := range []bool{false, true} {
		for _, word := range words {
			for _, s := range m.sectionsWith(word, inTests) {
				if !seen[s] {
					seen[s] = true
					found = append(found, parse(s)...)
				}
			}
		}
	}
	return found
}

// BlocksCalling returns the top-level blocks of the configuration that may call
// one of some functions. A type such as list(string) is no call.
func (m *Module) BlocksCalling(functions ...string) (found []*syntax.Block) {
	mayCall := func(text []byte) bool {
		return slices.ContainsFunc(functions, func(function string) bool { return holdsCall(text, function) })
	}
	for _, f := range m.files {
		if f.Test || !mayCall(f.Src) {
			continue
		}
		for _, s := range f.Sections() {
			text := s.Text()
			if s.Head != nil && s.Head[0] == "variable" {
				_, text, _ = bytes.Cut(text, []byte("validation"))
			}
			if mayCall(text) {
				found = append(found, parse(s)...)
			}
		}
	}
	return found
}

// MayCall reports whether the text of the configuration holds a call of a function. It parses nothing.
func (m *Module) MayCall(function string) bool {
	return slices.ContainsFunc(m.files, func(f *File) bool { return !f.Test && holdsCall(f.Src, function) })
}

func holdsCall(text []byte, function string) bool {
	for {
		at := textsearch.Index(text, function)
		if at < 0 {
			return false
		}
		before, after := text[:at], text[at+len(function):]
		previous, _ := utf8.DecodeLastRune(before)
		if (len(before) == 0 || endsName(previous)) && bytes.HasPrefix(bytes.TrimLeft(after, " \t"), []byte("(")) {
			return true
		}
		text = after
	}
}

func endsName(r rune) bool {
	return r <= unicode.MaxASCII && r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
