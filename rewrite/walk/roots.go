package walk

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WorkingDir returns the working directory, without symlinks.
func WorkingDir() (string, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return realPath(cwd)
}

// Roots returns the directories at which a walk of paths would begin, in order.
func Roots(paths []string) ([]string, error) {
	t, err := newTree()
	if err == nil {
		_, err = t.start(paths, false)
	}
	return t.Roots(), err
}

// Roots returns the directories at which the walk began, in order.
func (t *Tree) Roots() []string { return slices.Sorted(maps.Keys(t.roots)) }

// start records the roots of the walk, and returns its first tasks.
func (t *Tree) start(paths []string, oneModule bool) (tasks []task, _ error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if link, lerr := os.Lstat(path); err != nil && lerr == nil {
			info, err = link, nil // a dangling link still stands for its module
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w. Name a directory or a file of a module", path, Cause(err))
		}
		dir, recursive := path, info.IsDir() && !oneModule
		if !info.IsDir() {
			dir = filepath.Dir(path)
		}
		dir, err = realPath(t.Abs(dir))
		if err != nil {
			return nil, err
		}
		if name, _ := Classify(info.Name()); name.Test && !info.IsDir() {
			tasks = append(tasks, task{dir: dir})
			dir = testedModule(dir)
		}
		if tests := join(dir, testDir); !recursive && isDir(tests) {
			tasks = append(tasks, task{tests, true})
		}
		t.roots[dir] = t.roots[dir] || recursive
		tasks = append(tasks, task{dir, recursive})
	}
	slices.SortFunc(tasks, func(a, b task) int { return strings.Compare(a.dir, b.dir) })
	return slices.Compact(tasks), nil
}
