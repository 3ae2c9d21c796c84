package walk

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfmend/tfmend/rewrite/internal/memo"
)

const testDir = "tests"

// Tree is the result of a walk. It is safe for concurrent use.
type Tree struct {
	Candidates   []Candidate // ordered by path
	Signed       []string    // the modules with a file that holds a sign, in no order
	WithSettings []string    // the directories under the user's paths that hold a configuration file
	Unreadable   []Failure   // under the user's paths
	Unseen       []Failure   // around them
	Warnings     []Failure

	ToolFiles        []string // of Terragrunt and Stacks
	ComputingCallers []string // the modules that may call another by a computed source

	filter     *prefilter
	cwd        string
	roots      map[string]bool     // whether each is walked recursively
	tops       []string            // walked for what lies around the roots
	callers    map[string][]string // by the directory that they may call
	tests      map[string][]string // by the module that runs them
	linkers    map[string][]string // by the file that they link to
	otherLinks map[string]bool     // symlinks, which may lead to a module

	nearest  memo.Map[[2]string, string]
	listings memo.Map[string, Listing]
	projects memo.Map[string, string]
	isModule memo.Map[string, bool]
	names    memo.Map[string, []string]
	mu       sync.Mutex // guards Warnings
}

// Candidate is a module with a file that may hold a needle.
type Candidate struct {
	Dir  string
	Size int64 // of its files
}

// Failure is an error at a path.
type Failure struct {
	Path string
	Err  error
}

func newTree() (*Tree, error) {
	cwd, err := WorkingDir()
	return &Tree{
		cwd: cwd, roots: map[string]bool{},
		callers: map[string][]string{}, tests: map[string][]string{}, linkers: map[string][]string{},
	}, err
}

func (t *Tree) index(found []scanned) {
	for _, s := range found {
		if s.err != nil && t.Covers(s.dir) {
			t.Unreadable = append(t.Unreadable, Failure{s.dir, s.err})
		} else if s.err != nil {
			t.Unseen = append(t.Unseen, Failure{s.dir, s.err})
		}
		t.ToolFiles = append(t.ToolFiles, s.toolFiles...)
		if s.computesSource {
			t.ComputingCallers = append(t.ComputingCallers, s.dir)
		}
		if s.matters && t.Covers(s.dir) {
			t.Candidates = append(t.Candidates, Candidate{s.dir, s.size})
		}
		if s.hasSign && t.Covers(s.dir) {
			t.Signed = append(t.Signed, s.dir)
		}
		if s.hasSettings && t.Covers(s.dir) {
			t.WithSettings = append(t.WithSettings, s.dir)
		}
		caller := s.dir
		if len(s.tests) > 0 {
			caller = testedModule(s.dir)
		}
		for _, name := range s.tests {
			t.tests[caller] = append(t.tests[caller], join(s.dir, name))
		}
		for _, callee := range s.callees {
			callee = t.Real(callee)
			t.callers[callee] = append(t.callers[callee], slices.Compact([]string{s.dir, caller})...)
		}
		for target := range s.links {
			t.linkers[target] = append(t.linkers[target], s.dir)
		}
	}
}

// testedModule returns the module that runs the test files of a directory.
func testedModule(dir string) string {
	if filepath.Base(dir) == testDir && hasModuleFile(filepath.Dir(dir)) {
		return filepath.Dir(dir)
	}
	for above := range Upwards(dir) {
		if hasModuleFile(above) {
			return above
		}
	}
	return dir
}

// Real resolves the symlinks in a directory's path, if the walk met one of them, and spells it as on disk.
func (t *Tree) Real(dir string) string {
	for above := range Upwards(dir) {
		if !t.otherLinks[above] {
			continue
		}
		if target, err := realPath(dir); err == nil {
			return target
		}
	}
	if hasManySpellings && exists(dir) {
		return respell(dir, t.NamesIn)
	}
	return dir
}

// Covers reports whether the user named a directory, or a tree that holds it.
func (t *Tree) Covers(dir string) bool {
	_, isRoot := t.roots[dir]
	return isRoot || t.isWalkedWhole(dir)
}

// PossibleCallers returns the directories that hold a relative path to dir.
func (t *Tree) PossibleCallers(dir string) []string { return t.callers[dir] }

// CallersOfOutside returns the directories under the user's paths that may call a module outside them.
func (t *Tree) CallersOfOutside() (dirs []string) {
	for callee, callers := range t.callers {
		if !t.Covers(callee) {
			dirs = append(dirs, slices.DeleteFunc(slices.Clone(callers), func(dir string) bool { return !t.Covers(dir) })...)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// Tests returns the test files that matter and that the module in dir runs.
func (t *Tree) Tests(dir string) []string { return t.tests[dir] }

// Nearest returns the path of the named file in dir or the nearest directory above, or "".
func (t *Tree) Nearest(dir, name string) string {
	return t.nearest.Get([2]string{dir, name}, func() string {
		if exists(join(dir, name)) {
			return join(dir, name)
		}
		if parent := filepath.Dir(dir); parent != dir {
			return t.Nearest(parent, name)
		}
		return ""
	})
}

// NamesIn lists a directory, once.
func (t *Tree) NamesIn(dir string) []string {
	return t.names.Get(dir, func() []string { return namesIn(dir) })
}

// NewTest returns a test file of a module that matters now and did not at the walk, or "".
func (t *Tree) NewTest(moduleDir string) string {
	isTest := func(name string) bool { return IsConfig(name) && !IsModuleFile(name) }
	for _, dir := range []string{moduleDir, join(moduleDir, testDir)} {
		files, _ := ReadDir(dir, isTest) // most modules have no such directory
		for _, f := range files {
			if path := join(dir, f.Name); t.Matters(f.Src) && !slices.Contains(t.tests[moduleDir], path) && !t.ignores(dir) {
				return path
			}
		}
	}
	return ""
}

// Show returns a path as the user would write it.
func (t *Tree) Show(path string) string {
	if relative, err := filepath.Rel(t.cwd, path); err == nil && (Within(t.cwd, path) || len(relative) < len(path)) {
		return relative
	}
	return path
}

// Abs is the reverse of Show.
func (t *Tree) Abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(t.cwd, path)
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool { return path == dir || strings.HasPrefix(path, join(dir, "")) }
