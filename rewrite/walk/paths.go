package walk

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// join is filepath.Join for a clean directory and a plain name.
func join(dir, name string) string {
	const separator = string(filepath.Separator)
	return strings.TrimSuffix(dir, separator) + separator + name
}

// Upwards yields dir and every directory above it.
func Upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && parent(dir) != dir {
			dir = parent(dir)
		}
	}
}

// parent is filepath.Dir for a clean path.
func parent(path string) string {
	if at := strings.LastIndexByte(path, filepath.Separator); at > len(filepath.VolumeName(path)) {
		return path[:at]
	}
	return filepath.Dir(path)
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func isDir(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
