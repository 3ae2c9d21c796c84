package walk

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// On macOS, names that differ in case or in how accents are encoded open the same
// file, and filepath.EvalSymlinks keeps the spelling that it was given.
const hasManySpellings = runtime.GOOS == "darwin"

// realPath returns the one name of a file: without symlinks, and spelled as on disk.
func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err == nil && hasManySpellings {
		path = respell(path, namesIn)
	}
	return path, err
}

// respell spells each part of an absolute path as the directory above lists it.
func respell(path string, namesIn func(dir string) []string) string {
	if parent(path) == path {
		return path
	}
	dir, name := respell(parent(path), namesIn), filepath.Base(path)
	if names := namesIn(dir); !slices.Contains(names, name) {
		isSame := func(listed string) bool { return strings.EqualFold(norm.NFC.String(listed), norm.NFC.String(name)) }
		if i := slices.IndexFunc(names, isSame); i >= 0 {
			name = names[i]
		}
	}
	return join(dir, name)
}
