package module

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Loader reads each directory and file once, so that a whole run sees one
// version of them. It is safe for concurrent use.
type Loader struct {
	tree *walk.Tree

	modules memo.Map[string, *Module]
	files   memo.Map[string, walk.File]

	mu         sync.Mutex // guards what was read
	readings   []reading
	otherFiles []walk.File
}

// NewLoader returns a loader for the modules in and around a tree.
func NewLoader(tree *walk.Tree) *Loader { return &Loader{tree: tree} }

// Shared returns the configuration in a directory. All callers get one Module,
// so its Faults depend on what the others have asked; use FaultsIn.
func (l *Loader) Shared(dir string) *Module {
	return l.modules.Get(dir, func() *Module {
		m := &Module{Dir: dir, isNeedle: l.tree.IsNeedle}
		l.add(m, dir, "", walk.IsModuleFile)
		slices.SortStableFunc(m.files, func(a, b *File) int { return readingOrder(a) - readingOrder(b) })
		return m.withFiles(m.files)
	})
}

// Load returns the module in a directory with nothing parsed yet, and with the
// test files that the modules in the runners' directories run.
func (l *Loader) Load(dir string, runners []string) *Module {
	m := l.Shared(dir).Unparsed()
	for _, runner := range runners {
		for _, path := range l.tree.Tests(runner) {
			l.add(m, filepath.Dir(path), runner, func(name string) bool { return name == filepath.Base(path) })
		}
	}
	return m.withFiles(m.files)
}

// ReadFile returns the content of a file that is not configuration, such as a lock file.
func (l *Loader) ReadFile(path string) ([]byte, error) {
	file := l.files.Get(path, func() walk.File {
		src, err := os.ReadFile(path)
		file := walk.File{Path: path, Src: src, Err: err}
		l.mu.Lock()
		defer l.mu.Unlock()
		l.otherFiles = append(l.otherFiles, file)
		return file
	})
	return file.Src, file.Err
}

// ReadAsset is ReadFile for a path that a configuration names, which could be
// that of a device or a pipe. Its error does not repeat the path.
func (l *Loader) ReadAsset(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", walk.Cause(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > syntax.MaxFileSize:
		return "", errors.New("it is too large")
	}
	src, err := l.ReadFile(path)
	if err != nil {
		return "", walk.Cause(err)
	}
	return string(src), nil
}

func readingOrder(f *File) int {
	switch {
	case f.Test:
		return 2
	case f.Override:
		return 1
	}
	return 0
}

// add reads files of a directory into m.
func (l *Loader) add(m *Module, dir, runner string, wanted func(name string) bool) {
	read, err := walk.ReadDir(dir, wanted)
	if err != nil {
		m.loadFaults = append(m.loadFaults, diag.Unreadable(dir, walk.Cause(err)))
	}
	l.mu.Lock()
	l.readings = append(l.readings, reading{dir, m.Dir, wanted, read})
	l.mu.Unlock()
	shadowed, known := map[string]bool{}, map[string]bool{}
	for _, f := range m.files {
		known[f.Path] = true
	}
	for _, r := range read {
		name, _ := walk.Classify(r.Name)
		shadowed[name.Shadows] = true
	}
	for _, r := range read {
		name, _ := walk.Classify(r.Name)
		f := &File{File: &syntax.File{Path: r.Path, Src: r.Src}, Name: name, IsShadowed: shadowed[r.Name], Runner: runner, needleless: !l.tree.Matters(r.Src)}
		switch {
		case known[r.Path]:
		case r.Err != nil:
			m.loadFaults = append(m.loadFaults, diag.Unreadable(r.Path, walk.Cause(r.Err)))
		default:
			known[r.Path] = true
			m.files = append(m.files, f)
			if f.needleless {
				continue
			}
			if fault := f.EncodingError(); fault != nil {
				m.loadFaults = append(m.loadFaults, *fault)
			}
		}
	}
}
