package store

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// rawPath is an absolute path without symlinks. It is stored with Go's string
// escapes, because JSON would replace bytes that are not UTF-8.
type rawPath string

func (p rawPath) MarshalText() ([]byte, error) {
	quoted := strconv.Quote(string(p))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

func (p *rawPath) UnmarshalText(text []byte) error {
	path, err := strconv.Unquote(`"` + string(text) + `"`)
	*p = rawPath(path)
	return err
}

// contains reports whether inner is p or lies below it.
func (p rawPath) contains(inner rawPath) bool {
	const sep = string(filepath.Separator)
	outer, in := strings.TrimSuffix(string(p), sep)+sep, string(inner)+sep
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		outer, in = fold(outer), fold(in)
	}
	return strings.HasPrefix(in, outer)
}

// fold gives one spelling to the paths that differ in case, or in how accents are encoded.
func fold(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// overlap returns a tree of a that contains a tree of b or lies in one.
func overlap(a, b []rawPath) (rawPath, bool) {
	for _, x := range a {
		for _, y := range b {
			if x.contains(y) || y.contains(x) {
				return x, true
			}
		}
	}
	return "", false
}

// realPath returns the one name of the file that the process would open at path.
// Links are resolved first: filepath.Abs would cancel a ".." against a link.
func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	if runtime.GOOS == "windows" { // which has relative forms that cannot be joined, such as \dir
		path, err = filepath.Abs(path)
		if err != nil {
			return "", err
		}
		return filepath.EvalSymlinks(path)
	}
	cwd, err := os.Getwd()
	if err == nil {
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	return filepath.Join(cwd, path), err
}

// treesAt resolves paths to directories. No paths means the current one.
func treesAt(paths []string) ([]rawPath, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var trees []rawPath
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			path = filepath.Dir(path)
		}
		dir, err := realPath(path)
		if err != nil {
			return nil, err
		}
		trees = append(trees, rawPath(dir))
	}
	return trees, nil
}
