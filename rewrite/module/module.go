// Package module answers questions about one Terraform module: its blocks,
// references, types and callers. It parses only the blocks that a question
// needs. It is not for changing anything; see package edit.
package module

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// File is a file in its role within a module.
type File struct {
	*syntax.File
	walk.Name
	home string // for a test file, the directory of the module that runs it

	needleless bool // the prefilter rules out every needle
	byWord     map[string][]*syntax.Section
}

// Module is one version of a directory's configuration. It is not safe for
// concurrent use. A question that needs a block that does not parse gets an
// empty answer, and the fault shows in Errors.
type Module struct {
	Dir string

	workspace *Workspace
	isShared  bool    // belongs to the workspace, whose lock its user holds
	files     []*File // in the engine's order, then the test files
	unread    []*File // shadowed, or only for the other engine
	onDisk    []*File // the configuration files before any edit
	errors    []*diag.Diagnostic

	byPath     map[string]*File
	byWord     map[string]*wordIndex
	byKind     map[string][]*syntax.Section
	references referenceIndex
	types      map[hclsyntax.Expression]Type
	secrets    map[hclsyntax.Expression]Secrecy
	derived    derived
}

// derived holds the answers that are computed once for the whole module.
type derived struct {
	useSearches, localSearches int
	broken                     []*syntax.Section // that did not parse, and were not needed yet

	locals       map[string][]*syntax.Arg
	soughtLocals map[string]bool
	seenLocals   map[*syntax.Block]bool

	awaited         map[string]*syntax.Block
	awaitedByCaller *Wait
	moves           *moveIndex
	calls           map[string][]*syntax.Section
	support         map[Feature]Support
	ephemeral       map[string]string
	cyclic          map[string]bool
	origins         map[hclsyntax.Expression]Origin
	holds           map[hclsyntax.Expression]bool
	root            *bool
}

func newModule(w *Workspace, dir string, files, unread []*File) *Module {
	return &Module{
		Dir: dir, workspace: w, files: files, unread: unread,
		byKind: map[string][]*syntax.Section{}, byWord: map[string]*wordIndex{}, types: map[hclsyntax.Expression]Type{}, secrets: map[hclsyntax.Expression]Secrecy{},
		references: referenceIndex{uses: map[string][]Ref{}, searched: map[string]bool{}, indexed: map[*syntax.Block]bool{}},
		derived: derived{
			locals: map[string][]*syntax.Arg{}, soughtLocals: map[string]bool{}, seenLocals: map[*syntax.Block]bool{},
			support: map[Feature]Support{}, ephemeral: map[string]string{}, cyclic: map[string]bool{},
			origins: map[hclsyntax.Expression]Origin{}, holds: map[hclsyntax.Expression]bool{},
		},
	}
}

// File returns the module's file at a path, or nil.
func (m *Module) File(path string) *File {
	if len(m.byPath) != len(m.files) {
		m.byPath = make(map[string]*File, len(m.files))
		for _, f := range m.files {
			m.byPath[f.Path] = f
		}
	}
	return m.byPath[path]
}

// With returns the module as it is with new content in some of its files.
func (m *Module) With(content map[string][]byte) *Module {
	files := slices.Clone(m.files)
	for i, f := range files {
		if src, ok := content[f.Path]; ok {
			files[i] = &File{File: &syntax.File{Path: f.Path, Src: src}, Name: f.Name, home: f.home}
		}
	}
	next := newModule(m.workspace, m.Dir, files, m.unread)
	next.onDisk = m.onDisk
	return next
}

// Errors returns the first fault of each file that was needed so far.
func (m *Module) Errors() []*diag.Diagnostic {
	slices.SortFunc(m.errors, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	return slices.CompactFunc(slices.Clone(m.errors), func(a, b *diag.Diagnostic) bool { return a.Path == b.Path })
}

func (m *Module) parse(s *syntax.Section) []*syntax.Block {
	blocks, err := s.Blocks()
	if err != nil && !slices.ContainsFunc(m.errors, func(e *diag.Diagnostic) bool { return e.Path == err.Path }) {
		m.errors = append(m.errors, err)
	}
	return blocks
}

// sectionsWith returns the sections that may hold a word, in the configuration
// files or in the test files.
func (m *Module) sectionsWith(word string, tests bool) (found []*syntax.Section) {
	isNeedle := m.workspace.tree.IsNeedle(word)
	for _, f := range m.files {
		if f.Test != tests || isNeedle && f.needleless {
			continue
		}
		found = append(found, f.sectionsWith(word)...)
	}
	return found
}

// sectionsWith remembers its answers, which later passes ask for again.
func (f *File) sectionsWith(word string) []*syntax.Section {
	found, known := f.byWord[word]
	if known || !walk.Holds(f.Src, word) {
		return found
	}
	for _, s := range f.Sections() {
		if walk.Holds(s.Text(), word) {
			found = append(found, s)
		}
	}
	if f.byWord == nil {
		f.byWord = map[string][]*syntax.Section{}
	}
	f.byWord[word] = found
	return found
}

// FilesWith returns the files that may hold a word.
func (m *Module) FilesWith(word string) []*File {
	isNeedle := m.workspace.tree.IsNeedle(word)
	return slices.DeleteFunc(slices.Clone(m.files), func(f *File) bool { return isNeedle && f.needleless || !walk.Holds(f.Src, word) })
}

// sectionsOf returns the sections that may be blocks of a kind.
func (m *Module) sectionsOf(kind string) []*syntax.Section {
	found, known := m.byKind[kind]
	if !known {
		found = slices.DeleteFunc(m.sectionsWith(kind, false), func(s *syntax.Section) bool { return s.Head != nil && s.Head[0] != kind })
		m.byKind[kind] = found
	}
	return found
}

// has reports whether there is a block of a kind, without a parse where headers tell.
func (m *Module) has(kind string) bool {
	return slices.ContainsFunc(m.sectionsOf(kind), func(s *syntax.Section) bool { return s.Head != nil }) || len(m.Blocks(kind)) > 0
}

// Blocks returns the top-level blocks of a kind whose text holds every word.
func (m *Module) Blocks(kind string, words ...string) (found []*syntax.Block) {
	return m.blocks(kind, words, false)
}

// TestBlocks is Blocks for the test files.
func (m *Module) TestBlocks(kind string, words ...string) (found []*syntax.Block) {
	return m.blocks(kind, words, true)
}

func (m *Module) blocks(kind string, words []string, tests bool) (found []*syntax.Block) {
	words = append(slices.Clip(words), kind)
	for _, s := range m.sectionsWith(words[0], tests) {
		if s.Head != nil && s.Head[0] != kind || slices.ContainsFunc(words, func(w string) bool { return !walk.Holds(s.Text(), w) }) {
			continue
		}
		for _, b := range m.parse(s) {
			if b.Kind == kind {
				found = append(found, b)
			}
		}
	}
	return found
}

// IsGenerated reports whether the comments at the top of a file say that it
// must not be edited.
func (f *File) IsGenerated() bool {
	header := f.Src[f.ContentStart():]
	if f.IsJSON() {
		_, comment, _ := bytes.Cut(header, []byte(`"//"`))
		header = comment[:min(len(comment), 400)]
	} else {
		header = header[:syntax.SkipBlank(header, 0)]
	}
	lower := bytes.ToLower(header)
	return bytes.Contains(header, []byte("DO NOT EDIT")) ||
		bytes.Contains(lower, []byte("generated")) && (bytes.Contains(lower, []byte("do not edit")) || bytes.Contains(lower, []byte("do not modify")))
}
