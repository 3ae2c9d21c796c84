package module

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// search is a question for the sections that may hold a needle, in the configuration files or in the test files.
type search struct {
	needle  syntax.Needle
	inTests bool
}

// parse returns no blocks for a section that is invalid. Its file keeps the fault.
func parse(s *syntax.Section) []*syntax.Block {
	blocks, _ := s.Blocks()
	return blocks
}

func (m *Module) sectionsMatching(needle syntax.Needle, inTests bool) []*syntax.Section {
	return m.searches.Get(search{needle, inTests}, func() (found []*syntax.Section) {
		isNeedle := m.isNeedle(needle)
		hadIt := map[*syntax.File]bool{}
		if m.original != nil {
			for _, s := range m.original.sectionsMatching(needle, inTests) {
				hadIt[s.File] = true
			}
		}
		for i, f := range m.files {
			if m.original != nil && m.original.files[i] == f && !hadIt[f.File] {
				continue
			}
			if f.Test == inTests && (!isNeedle || !f.needleless) {
				found = append(found, f.sectionsWith(needle)...)
			}
		}
		return slices.Clip(found)
	})
}

func (m *Module) sectionsWith(word string, inTests bool) []*syntax.Section {
	return m.sectionsMatching(syntax.Needle{Word: word}, inTests)
}

// FilesWith returns the files that may hold a word.
func (m *Module) FilesWith(word string) []*File {
	isNeedle := m.isNeedle(syntax.Needle{Word: word})
	return slices.DeleteFunc(slices.Clone(m.files), func(f *File) bool { return isNeedle && f.needleless || !holds(f.Src, word) })
}

// Sections returns the sections that may be blocks of a kind, without parsing them.
func (m *Module) Sections(kind string) []*syntax.Section {
	return m.byKind.Get(kind, func() []*syntax.Section { return m.sectionsOfKind(kind, nil, false) })
}

func (m *Module) sectionsOfKind(kind string, words []string, inTests bool) (found []*syntax.Section) {
	words = append(slices.Clip(words), kind)
	for _, s := range m.sectionsWith(words[0], inTests) {
		if s.MayBe(kind) && holds(s.Text(), words[1:]...) {
			found = append(found, s)
		}
	}
	return found
}

// holds reports whether a text may hold every one of some words.
func holds(text []byte, words ...string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !syntax.Needle{Word: word}.MayBeIn(text) })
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
	return slices.Clone(m.blocks.Get([2]string{kind, strings.Join(words, "\n")}, func() []*syntax.Block {
		return blocksOfKind(kind, m.sectionsOfKind(kind, words, false))
	}))
}

// TestBlocks is Blocks for the test files.
func (m *Module) TestBlocks(kind string, words ...string) []*syntax.Block {
	return blocksOfKind(kind, m.sectionsOfKind(kind, words, true))
}

func blocksOfKind(kind string, sections []*syntax.Section) (found []*syntax.Block) {
	for _, s := range sections {
		if !s.MayBe(kind) {
			continue
		}
		for _, b := range parse(s) {
			if b.Kind == kind {
				found = append(found, b)
			}
		}
	}
	return found
}

// BlocksMatching returns the top-level blocks of a kind that may hold a needle.
func (m *Module) BlocksMatching(kind string, needle syntax.Needle) []*syntax.Block {
	return blocksOfKind(kind, m.sectionsMatching(needle, false))
}

// BlocksWithAny returns the top-level blocks of any kind that may hold one of
// the needles, each once. Those of test files come last.
func (m *Module) BlocksWithAny(needles ...syntax.Needle) (found []*syntax.Block) {
	var sections []*syntax.Section
	for _, inTests := range []bool{false, true} {
		for _, needle := range needles {
			sections = append(sections, m.sectionsMatching(needle, inTests)...)
		}
	}
	for _, s := range eachOnce(sections) {
		found = append(found, parse(s)...)
	}
	return found
}

// BlocksCalling returns the top-level blocks of the configuration that may call
// one of some functions. A type such as list(string) is no call.
func (m *Module) BlocksCalling(functions ...string) (found []*syntax.Block) {
	isCall := func(arg syntax.Argument) bool {
		return callsAny(arg.Entry, functions) && (arg.Owner.Kind != addr.KindVariable || arg.In != "")
	}
	var sections []*syntax.Section
	for _, function := range functions {
		sections = append(sections, m.sectionsMatching(syntax.Needle{Word: function, Form: syntax.Called}, false)...)
	}
	slices.SortFunc(sections, func(a, b *syntax.Section) int {
		return cmp.Or(m.position[a.File.Path]-m.position[b.File.Path], a.Start-b.Start)
	})
	for _, s := range slices.Compact(sections) {
		if slices.ContainsFunc(s.Arguments(), isCall) {
			found = append(found, parse(s)...)
		}
	}
	return found
}
