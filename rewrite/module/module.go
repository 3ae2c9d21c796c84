// Package module holds the declarations and references of one Terraform module.
// It parses only the blocks that a question needs. Only its Loader reads the disk.
package module

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Module is one version of a directory's configuration. It is safe for
// concurrent use. A block that does not parse is absent from every answer.
type Module struct {
	Dir string

	files      []*File // in the engine's order, then the test files
	hasTwins   bool
	position   map[string]int
	loadFaults diag.List
	isNeedle   func(syntax.Needle) bool
	original   *Module // the version before any edit, whose searches hold for the files that are the same

	searches     memo.Map[search, []*syntax.Section]
	byKind       memo.Map[string, []*syntax.Section]
	blocks       memo.Map[[2]string, []*syntax.Block] // by kind and words
	callSources  memo.Map[addr.Address, string]
	types        memo.Map[bool, typeIndex] // by whether only the files with a needle count
	taken        memo.Map[string, taken]   // by type
	users        userIndex
	declarations declarationIndex
	references   memo.Map[*syntax.Section, map[addr.Address][]Ref]
}

// withFiles returns a module that is like m, apart from its files.
func (m *Module) withFiles(files []*File) *Module {
	next := &Module{
		Dir: m.Dir, files: files, loadFaults: m.loadFaults, isNeedle: m.isNeedle,
		position: make(map[string]int, len(files)),
	}
	for i, f := range files {
		next.position[f.Path] = i
		next.hasTwins = next.hasTwins || f.IsShadowed
	}
	return next
}

// Unparsed returns a copy with nothing parsed yet. What is then learnt of it goes when the copy does.
func (m *Module) Unparsed() *Module {
	files := make([]*File, len(m.files))
	for i, f := range m.files {
		files[i] = f.withSource(f.Src)
	}
	next := m.withFiles(files)
	next.loadFaults = slices.Clip(m.loadFaults)
	return next
}

// With returns the module as it is with new content in some of its files.
func (m *Module) With(content map[string][]byte) *Module {
	files := slices.Clone(m.files)
	for i, f := range files {
		if src, ok := content[f.Path]; ok {
			files[i] = f.withSource(src)
			files[i].needleless = false
		}
	}
	next := m.withFiles(files)
	next.original = cmp.Or(m.original, m)
	return next
}

// WithVersions is With for files that may also come or go. Nil content removes a file.
func (m *Module) WithVersions(content map[string][]byte) *Module {
	files := slices.Clone(m.With(content).files)
	for _, path := range slices.Sorted(maps.Keys(content)) {
		if name, _ := walk.Classify(filepath.Base(path)); m.File(path) == nil && !name.Test {
			files = append(files, &File{File: &syntax.File{Path: path, Src: content[path]}, Name: name})
		}
	}
	files = slices.DeleteFunc(files, func(f *File) bool { return f.Src == nil })
	slices.SortStableFunc(files, func(a, b *File) int { return readingOrder(a) - readingOrder(b) })
	return m.withFiles(files)
}

// File returns the module's file at a path, or nil.
func (m *Module) File(path string) *File {
	if i, ok := m.position[path]; ok {
		return m.files[i]
	}
	return nil
}

// Files returns the files that any engine reads.
func (m *Module) Files() []*File { return m.files }

// LoadFaults returns why some of the module's files could not be read.
func (m *Module) LoadFaults() diag.List { return m.loadFaults }

// Faults returns the first fault of each file that could not be read, or that
// has a block which was parsed and is invalid.
func (m *Module) Faults() diag.List {
	faults := slices.Clone(m.loadFaults)
	for _, f := range m.files {
		if fault := f.KnownFault(); fault != nil {
			faults = append(faults, *fault)
		}
	}
	return faults.FirstPerFile()
}

// FaultsIn returns why Blocks may leave something out for the same arguments.
func (m *Module) FaultsIn(kind string, words ...string) diag.List {
	faults := slices.Clone(m.loadFaults)
	for _, s := range m.sectionsOfKind(kind, words, false) {
		if _, fault := s.Blocks(); fault != nil {
			faults = append(faults, *fault)
		}
	}
	return faults.FirstPerFile()
}

// Backends returns the backend and cloud blocks, overrides last.
func (m *Module) Backends() (found []*syntax.Block) {
	for _, kind := range []string{"backend", "cloud"} {
		for _, b := range m.Blocks("terraform", kind) {
			found = append(found, b.Nested(kind)...)
		}
	}
	return found
}

// HasBackend reports whether the module says where its state is kept, which only a root does.
func (m *Module) HasBackend() bool { return m.Backends() != nil }

// MayMatter reports whether any of the module's files may hold a needle.
func (m *Module) MayMatter() bool {
	return slices.ContainsFunc(m.files, func(f *File) bool { return !f.needleless })
}

// UsesEnabled reports whether a resource has OpenTofu's lifecycle setting enabled.
func (m *Module) UsesEnabled() bool {
	return slices.ContainsFunc(m.sectionsOfKind("resource", []string{"lifecycle", "enabled"}, false), func(s *syntax.Section) bool {
		return slices.ContainsFunc(s.Arguments(), func(a syntax.Argument) bool {
			return a.Owner.IsResource() && a.In == "lifecycle" && a.Name == "enabled"
		})
	})
}

// RequiredVersions returns the constraints in force: an override replaces all before it.
func (m *Module) RequiredVersions() (values []syntax.Expr) {
	for _, b := range m.Blocks("terraform", "required_version") {
		if value := b.Get("required_version"); value.Exists() {
			if m.File(b.File.Path).Override && len(values) > 0 && values[0].File() != b.File {
				values = nil
			}
			values = append(values, value)
		}
	}
	return values
}

// IsFragment reports whether the directory only stores a file for others to link
// to: it manages nothing itself, or lacks something that the file refers to.
func (m *Module) IsFragment(path string) bool {
	file := m.File(path)
	if file == nil || len(m.Blocks("resource"))+len(m.Blocks("module")) == 0 {
		return true
	}
	for _, s := range file.Sections() {
		for ref := range BlockReferences(parse(s)...) {
			if ref.Address != addr.Self && !m.Declares(ref.Address) {
				return true
			}
		}
	}
	return false
}
