package store

import (
	"bytes"
	"os"
)

func canOverwrite(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return f.Close()
}

// overwrite copies a temporary file into a file, which so keeps its owner and group.
// The temporary file goes last, since undo needs it to know a write that a kill has torn.
func overwrite(path, temp string) error {
	content, err := os.ReadFile(temp)
	if err != nil {
		return err
	}
	return steps(
		step{"overwrite", func() error { return os.WriteFile(path, content, 0) }},
		step{"flush the overwritten file", func() error { return syncEach([]string{path}, os.O_WRONLY) }},
		step{"remove", func() error { return os.Remove(temp) }},
	)
}

// isTorn reports whether content is the start of what a killed run was writing to a file.
func isTorn(path, runID string, content []byte) bool {
	whole, err := os.ReadFile(tempPath(path, runID))
	return err == nil && bytes.HasPrefix(whole, content)
}
