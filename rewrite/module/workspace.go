package module

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Workspace loads modules, and lets each see the others around it. It is safe
// for concurrent use.
type Workspace struct {
	tree   *walk.Tree
	chosen func(dir string) Engine

	mu         sync.Mutex // guards neighbours and everything in them
	neighbours map[string]*Module
	limits     sync.Map // of *limitsOnce, by directory
	cleared    sync.Map // the questions whose answer is no
}

// NewWorkspace takes the engine that the user chose for a directory, if any.
func NewWorkspace(tree *walk.Tree, chosen func(dir string) Engine) *Workspace {
	return &Workspace{tree: tree, chosen: chosen, neighbours: map[string]*Module{}}
}

// Load reads the module in a directory, with the test files that can refer to it.
func (w *Workspace) Load(dir string) *Module {
	m := w.loadConfig(dir)
	for _, home := range w.suspects("tests", dir, func(at string) bool { return w.tree.Tests(at) != nil }) {
		for _, path := range w.tree.Tests(home) {
			name, _ := walk.Classify(filepath.Base(path))
			m.add(filepath.Dir(path), home, func(other string) bool {
				n, _ := walk.Classify(other)
				return other == filepath.Base(path) || name.Shadows == "" && n.Shadows == filepath.Base(path)
			})
		}
	}
	return m
}

func (w *Workspace) loadConfig(dir string) *Module {
	m := newModule(w, dir, nil, nil)
	m.add(dir, "", func(name string) bool {
		n, ok := walk.Classify(name)
		return ok && !n.Test
	})
	slices.SortStableFunc(m.files, func(a, b *File) int { return cmp.Compare(rank(a), rank(b)) })
	m.onDisk = slices.Clip(m.files)
	return m
}

func rank(f *File) int {
	if f.Override {
		return 1
	}
	return 0
}

// add reads files of a directory, and sets aside those that the engine would not read.
func (m *Module) add(dir, home string, keep func(name string) bool) {
	read, err := walk.ReadDir(dir, keep)
	if err != nil {
		m.errors = append(m.errors, Unreadable(dir, err))
	}
	forTofu := m.workspace.chosen(m.Dir) != Terraform
	shadowed, known := map[string]bool{}, map[string]bool{}
	for _, f := range m.files {
		known[f.Path] = true
	}
	for _, r := range read {
		name, _ := walk.Classify(r.Name)
		shadowed[name.Shadows] = forTofu
	}
	for _, r := range read {
		name, _ := walk.Classify(r.Name)
		f := &File{File: &syntax.File{Path: r.Path, Src: r.Src}, Name: name, home: home, needleless: !m.workspace.tree.Matters(r.Src)}
		switch {
		case known[r.Path]:
		case shadowed[r.Name] || name.Shadows != "" && !forTofu:
			m.unread = append(m.unread, f)
		case r.Err != nil:
			m.errors = append(m.errors, Unreadable(r.Path, r.Err))
		default:
			known[r.Path] = true
			m.files = append(m.files, f)
			if f.needleless {
				continue
			}
			if fault := f.EncodingError(); fault != nil {
				m.errors = append(m.errors, fault)
			}
		}
	}
}

// Unreadable words a failure to read a file or a directory.
func Unreadable(path string, err error) *diag.Diagnostic {
	return &diag.Diagnostic{Path: path, Message: fmt.Sprintf("cannot be read: %v. Check its permissions and run again.", walk.Cause(err))}
}

// visit runs look with access to other modules, as they are on disk. Their
// faults are their own: a question about a broken neighbour gets no answer.
func (m *Module) visit(look func(neighbour func(dir string) *Module)) {
	w := m.workspace
	if !m.isShared {
		w.mu.Lock()
		defer w.mu.Unlock()
	}
	look(func(dir string) *Module {
		if w.neighbours[dir] == nil {
			w.neighbours[dir] = w.loadConfig(dir)
			w.neighbours[dir].isShared = true
		}
		return w.neighbours[dir]
	})
}

// Show returns a path as the user would write it.
func (m *Module) Show(path string) string { return m.workspace.tree.Show(path) }

// LinesBeside returns the lines that hold a word in the files around the module
// that the engine does not read.
func (m *Module) LinesBeside(word string) []walk.Line {
	lines := m.workspace.tree.LinesBeside(m.Dir, word)
	for _, f := range m.unread {
		lines = append(lines, walk.LinesWith(f.Path, f.Src, word)...)
	}
	return lines
}

// IsInScope reports whether the user's paths stand for the module.
func (m *Module) IsInScope() bool { return m.workspace.tree.Covers(m.Dir) }
