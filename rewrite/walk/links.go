package walk

import (
	"path/filepath"
	"slices"
	"strings"
)

// Owns reports whether a file lies in the walked tree or in its repository,
// and so may be edited.
func (t *Tree) Owns(moduleDir, path string) bool {
	dir := filepath.Dir(path)
	if dir == moduleDir {
		return true
	}
	repo := t.Repo(moduleDir)
	inCache := slices.ContainsFunc(strings.Split(dir, string(filepath.Separator)), func(name string) bool {
		return isCache(name) && !strings.Contains(moduleDir, name)
	})
	return !inCache && (t.Covers(dir) || repo != "" && Within(repo, path))
}

// Readers returns the modules that read a file: the one that it lies in, and
// those that link to it, anywhere in its repository.
func (t *Tree) Readers(path string) []string {
	dir := filepath.Dir(path)
	readers := slices.Clone(t.linkers[path])
	if IsModuleFile(path) {
		readers = append(readers, dir)
	}
	slices.Sort(readers)
	return slices.Compact(readers)
}

// Affected returns the modules that read any of the files, test files included.
func (t *Tree) Affected(files []string) map[string]bool {
	dirs := map[string]bool{}
	for _, path := range files {
		dir := filepath.Dir(path)
		if name, _ := Classify(filepath.Base(path)); name.Test {
			dir = testedModule(dir)
		}
		dirs[dir] = true
		for _, linker := range t.linkers[path] {
			dirs[linker] = true
		}
	}
	return dirs
}
