// Package walk finds the directories whose files may need a fix, and
// answers questions about the file system around them. It parses nothing.
// Every path that it returns is absolute and free of symlinks.
package walk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Options says what a walk looks for.
type Options struct {
	// A file matters if it holds one of the Needles; with none, every file does.
	Needles []syntax.Needle
	// Signs are needles that only put a module among the Signed.
	Signs []syntax.Needle
	// OneModule makes a directory stand for its own module, as a file does.
	OneModule bool
	// SettingsFile is the name of the files whose directories the walk notes in WithSettings.
	SettingsFile string
}

// scanned is what a search of one directory's files found.
type scanned struct {
	dir     string
	size    int64 // of its configuration
	matters bool
	hasSign bool
	tests   []string            // the test files that matter
	callees []string            // directories that it may call
	links   map[string]struct{} // the targets of its symlinked files
	err     error

	toolFiles      []string
	computesSource bool
	hasSettings    bool

	otherLinks []string
}

type task struct {
	dir       string
	recursive bool
}

// walker gives a directory to a new worker while a core is free.
type walker struct {
	tree         *Tree
	settingsFile string
	workers      errgroup.Group

	mu         sync.Mutex
	found      []scanned
	otherLinks []string
}

// Find walks paths, in which a file stands for its module. If anything there may
// need a fix, it also walks the rest of the repository, where the callers are.
func Find(ctx context.Context, paths []string, options Options) (*Tree, error) {
	tree, err := newTree()
	if err != nil {
		return nil, err
	}
	w := &walker{tree: tree, settingsFile: options.SettingsFile}
	w.workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	tree.filter = newPrefilter(options.Needles, options.Signs)
	tasks, err := tree.start(paths, options.OneModule)
	if err != nil {
		return nil, err
	}
	w.run(ctx, tasks)
	if slices.ContainsFunc(w.found, func(s scanned) bool { return s.matters }) {
		tasks = tree.surroundings()
		var listing sync.WaitGroup
		for _, top := range tree.tops {
			listing.Go(func() { tree.List(top) }) // nearly every fix asks for it, and git works while the walk does
		}
		w.run(ctx, tasks)
		listing.Wait()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	tree.otherLinks = setOf(w.otherLinks)
	slices.SortFunc(w.found, func(a, b scanned) int { return strings.Compare(a.dir, b.dir) })
	w.found = slices.CompactFunc(w.found, func(a, b scanned) bool { return a.dir == b.dir })
	tree.index(tree.withoutIgnored(w.found))
	return tree, nil
}

// Cause strips the operation and the path from a file system error.
func Cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	return err
}

func (w *walker) run(ctx context.Context, tasks []task) {
	w.visit(ctx, tasks)
	_ = w.workers.Wait() // faults are in what was found
}

func (w *walker) visit(ctx context.Context, tasks []task) {
	for _, t := range tasks {
		work := func() error {
			s, below := w.scan(t)
			w.note(s)
			w.visit(ctx, below)
			return nil
		}
		if ctx.Err() == nil && !w.workers.TryGo(work) {
			_ = work()
		}
	}
}

func (w *walker) note(s scanned) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.otherLinks = append(w.otherLinks, s.otherLinks...)
	if s.matters || s.hasSign || s.hasSettings || s.err != nil || s.computesSource || len(s.tests)+len(s.callees)+len(s.links)+len(s.toolFiles) > 0 {
		w.found = append(w.found, s)
	}
}

func (w *walker) scan(t task) (s scanned, below []task) {
	s.dir = t.dir
	entries, err := os.ReadDir(t.dir)
	if err != nil {
		s.err = Cause(err)
		return s, nil
	}
	if slices.ContainsFunc(entries, isGitFile) && w.tree.isNestedWorktree(t.dir) {
		return s, nil
	}
	for _, entry := range entries {
		name, isConfig := Classify(entry.Name())
		switch {
		case entry.IsDir():
			dir := join(t.dir, entry.Name())
			// A tree that the user named has a task of its own.
			if t.recursive && !w.tree.roots[dir] && !isCache(entry.Name()) && (!isHuge(entry.Name()) || !w.tree.ignores(dir)) {
				below = append(below, task{dir, true})
			}
		case isConfig:
			w.scanFile(&s, entry, name)
		case entry.Name() == w.settingsFile:
			s.hasSettings = true
		case isToolFile(entry.Name()):
			s.toolFiles = append(s.toolFiles, join(t.dir, entry.Name()))
		case entry.Type()&fs.ModeSymlink != 0:
			s.otherLinks = append(s.otherLinks, join(t.dir, entry.Name()))
		}
	}
	slices.Sort(s.callees)
	s.callees = slices.Compact(s.callees)
	return s, below
}

func isGitFile(e fs.DirEntry) bool { return e.Name() == ".git" && !e.IsDir() }

func (w *walker) scanFile(s *scanned, e fs.DirEntry, name Name) {
	path := join(s.dir, e.Name())
	if !e.Type().IsRegular() {
		target, ok := linkTarget(path)
		if !ok {
			return
		}
		if s.links == nil {
			s.links = map[string]struct{}{}
		}
		s.links[target] = struct{}{}
	}
	r := readers.Get().(*reader)
	defer readers.Put(r)
	src, err := r.read(path)
	// A file that cannot be read matters: loading its module reports it.
	holds := w.tree.filter.search(src)
	matters := err != nil || holds.needle
	base := s.dir
	if name.Test {
		if !matters {
			return
		}
		s.tests = append(s.tests, e.Name())
		base = testedModule(s.dir)
	} else {
		s.matters = s.matters || matters
		s.size += int64(len(src))
		s.computesSource = s.computesSource || holds.computedSource && hasComputedCall(path, src)
		s.hasSign = s.hasSign || holds.sign
	}
	s.callees = append(s.callees, DirsNamedIn(base, src)...)
}

// Resolve returns the directory that a local module source names.
func Resolve(dir, source string) string {
	return filepath.Join(dir, strings.ReplaceAll(source, `\`, "/"))
}
