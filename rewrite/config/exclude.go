package config

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Excludes matches paths against globs. The zero value matches nothing, and
// Match is safe for concurrent use.
type Excludes struct {
	base, cwd string // absolute
	names     []glob // without a slash: they match one element, at any depth
	paths     []glob // from base
	real      []glob // absolute, and with no symlink before their first **
}

type glob struct {
	pattern string
	prefix  string // what stands before the first wildcard, which rules out most paths cheaply
}

// NewExcludes compiles globs that are relative to dir.
func NewExcludes(dir string, globs []string) (Excludes, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return Excludes{}, err
	}
	e := Excludes{cwd: cwd}
	e.base = e.absolute(dir)
	for _, pattern := range globs {
		if err := e.add(pattern); err != nil {
			return Excludes{}, err
		}
	}
	return e, nil
}

func (e *Excludes) add(written string) error {
	pattern := strings.TrimRight(filepath.ToSlash(written), "/")
	anchored := strings.Contains(pattern, "/")
	pattern = strings.TrimPrefix(pattern, filepath.ToSlash(e.base)+"/") // a shell completes absolute paths
	pattern = strings.TrimPrefix(path.Clean(pattern), "/")
	isLiteral := e.addLiteral(written)
	switch {
	case pattern == "." || pattern == "":
		return fmt.Errorf(`the glob %q names nothing; write a name such as "examples" or a path such as "legacy/**"`, written)
	case isLiteral && !doublestar.ValidatePattern(pattern):
		return nil
	case strings.HasPrefix(written, "!"):
		return fmt.Errorf("the glob %q is negated, which is not supported; list what to exclude", written)
	case !doublestar.ValidatePattern(pattern):
		return fmt.Errorf("the glob %q is malformed; close each [ and {, or escape it with a backslash", written)
	}
	if anchored {
		e.paths = append(e.paths, newGlob(pattern))
	} else {
		e.names = append(e.names, newGlob(pattern))
	}
	e.addRealPaths(path.Join(EscapeGlob(filepath.ToSlash(e.base)), pattern))
	if filepath.IsAbs(written) {
		e.addRealPaths(path.Clean(filepath.ToSlash(written)))
	}
	return nil
}

// addLiteral takes a path that exists as it is written, though its brackets or braces make it a glob too.
func (e *Excludes) addLiteral(written string) (exists bool) {
	if !strings.ContainsAny(written, "[{") {
		return false
	}
	if !filepath.IsAbs(written) {
		written = filepath.Join(e.base, written)
	}
	target, err := filepath.EvalSymlinks(written)
	if err == nil {
		e.real = append(e.real, newGlob(EscapeGlob(filepath.ToSlash(target))))
	}
	return err == nil
}

func newGlob(pattern string) glob {
	g := glob{pattern, pattern}
	if wildcard := strings.IndexAny(pattern, `*?[{\`); wildcard >= 0 {
		g.prefix = strings.TrimSuffix(pattern[:wildcard], "/") // "a/**" matches "a" too
	}
	return g
}

// addRealPaths follows the symlinks that an absolute glob leads through, since the walk knows each file by its real path.
func (e *Excludes) addRealPaths(pattern string) {
	head, tail := pattern, ""
	if at := strings.Index(pattern, "/**"); at >= 0 {
		head, tail = pattern[:at], pattern[at:]
	}
	// A link that a last wildcard happens to match is not meant to exclude its target.
	if at := strings.LastIndexByte(head, '/'); tail == "" && strings.ContainsAny(head[at+1:], "*?[{") {
		head, tail = head[:at], head[at:]
	}
	matches, _ := doublestar.FilepathGlob(filepath.FromSlash(head)) // what is missing needs no excluding
	for _, match := range matches {
		// A link to a directory above would exclude all else with it.
		if target, err := filepath.EvalSymlinks(match); err == nil && (tail != "" || !strings.HasPrefix(match, target+string(filepath.Separator))) {
			e.real = append(e.real, newGlob(EscapeGlob(filepath.ToSlash(target))+tail))
		}
	}
}

// Match reports whether a glob matches the file or directory, or a directory
// above it. The path is absolute or relative to the working directory.
func (e Excludes) Match(file string) bool {
	if len(e.names)+len(e.paths)+len(e.real) == 0 {
		return false
	}
	return matchSteps(e.relative(file), e.names, e.paths) || matchSteps(filepath.ToSlash(e.absolute(file)), nil, e.real)
}

// matchSteps tries the names on each element of a path, and the paths on all that leads up to it.
func matchSteps(file string, names, paths []glob) bool {
	end := -1
	for name := range strings.SplitSeq(file, "/") {
		end += 1 + len(name)
		if name != "." && name != ".." && (matchAny(names, name) || matchAny(paths, file[:end])) {
			return true
		}
	}
	return false
}

func matchAny(globs []glob, name string) bool {
	for _, g := range globs {
		if strings.HasPrefix(name, g.prefix) && doublestar.MatchUnvalidated(g.pattern, name) {
			return true
		}
	}
	return false
}

func (e Excludes) relative(file string) string {
	if e.base == e.cwd && filepath.IsLocal(file) {
		return filepath.ToSlash(filepath.Clean(file))
	}
	relative, err := filepath.Rel(e.base, e.absolute(file))
	if err != nil {
		return filepath.ToSlash(file) // on another volume, where only names can match
	}
	return filepath.ToSlash(relative)
}

func (e Excludes) absolute(file string) string {
	if filepath.IsAbs(file) {
		return filepath.Clean(file)
	}
	return filepath.Join(e.cwd, file)
}
