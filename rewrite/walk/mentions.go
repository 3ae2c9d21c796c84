package walk

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Line is a line of a file that no engine reads.
type Line struct {
	Path   string
	Number int
	Text   string
}

// searchScope is a directory whose other files are searched for a word.
type searchScope struct {
	dir, word string
	deep      bool // with everything below it that is not a module
}

// sideDirs hold the scripts, tests and docs of the modules beside and below them.
var sideDirs = []string{".ci", ".circleci", ".github", "docs", "scripts", "test", "tests"}

var textSuffixes = []string{
	".md", ".markdown", ".rst", ".adoc", ".txt", ".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd", ".py", ".rb", ".go", ".js", ".ts",
	".yml", ".yaml", ".toml", ".hcl", ".rego", ".sentinel", ".mk", ".groovy", ".bats", ".tpl", ".tftpl", ".tmpl",
}

func isText(name string) bool {
	if _, isConfig := Classify(name); isConfig {
		return false
	}
	suffix := filepath.Ext(name)
	return suffix == "" || slices.Contains(textSuffixes, suffix)
}

// LinesBeside returns the lines that hold word in scripts, docs, tests and CI
// files: in and below the module's directory, and in those above it up to the
// top of its repository or of the walk.
func (t *Tree) LinesBeside(moduleDir, word string) []Line {
	lines := slices.Clone(t.lines(searchScope{moduleDir, word, true}))
	repo := t.Repo(moduleDir)
	for dir := range upwards(filepath.Dir(moduleDir)) {
		if repo != "" && !Within(repo, dir) || repo == "" && !t.Covers(dir) {
			break
		}
		lines = append(lines, t.lines(searchScope{dir, word, false})...)
	}
	return lines
}

func (t *Tree) lines(scope searchScope) []Line {
	return t.searches.Get(scope, func() (lines []Line) {
		r := readers.Get().(*reader)
		defer readers.Put(r)
		return r.search(scope, true)
	})
}

// search skips the files that it cannot read, since its lines are only hints.
func (r *reader) search(scope searchScope, isStart bool) (lines []Line) {
	entries, err := os.ReadDir(scope.dir)
	if err != nil {
		return nil
	}
	isModule := slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		name, ok := Classify(e.Name())
		return ok && !name.Test
	})
	if isModule && !isStart {
		return nil
	}
	var below []string
	for _, e := range entries {
		switch {
		case e.IsDir() && !isCache(e.Name()) && !isHuge(e.Name()) && (scope.deep || slices.Contains(sideDirs, e.Name())):
			below = append(below, join(scope.dir, e.Name()))
		case e.Type().IsRegular() && isText(e.Name()):
			src, _ := r.read(join(scope.dir, e.Name()))
			lines = append(lines, LinesWith(join(scope.dir, e.Name()), src, scope.word)...)
		}
	}
	for _, dir := range below {
		lines = append(lines, r.search(searchScope{dir, scope.word, true}, false)...)
	}
	return lines
}

// LinesWith returns the lines of a text that hold word.
func LinesWith(path string, src []byte, word string) (lines []Line) {
	// Generated docs escape the underscores, so the search takes what follows them.
	tail := word[strings.LastIndexByte(word, '_')+1:]
	if !bytes.Contains(src, []byte("_"+tail)) || bytes.IndexByte(src, 0) >= 0 {
		return nil
	}
	number := 0
	for line := range bytes.Lines(src) {
		number++
		if !bytes.Contains(line, []byte(tail)) {
			continue
		}
		if text := strings.ReplaceAll(string(line), `\_`, "_"); strings.Contains(text, word) {
			lines = append(lines, Line{path, number, text})
		}
	}
	return lines
}
