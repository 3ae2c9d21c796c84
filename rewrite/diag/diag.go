// Package diag holds the one type in which tfmend reports a fault in its input.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Diagnostic is a fault at a place. Its message gives the cause and the next step.
type Diagnostic struct {
	Path    string
	Line    int // 0 if it concerns the whole file
	Message string
}

func (d Diagnostic) Error() string {
	if d.Line == 0 {
		return d.Path + ": " + d.Message
	}
	return fmt.Sprintf("%s:%d: %s", d.Path, d.Line, d.Message)
}

// List is several diagnostics as one error, a line each.
type List []Diagnostic

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// FirstPerFile keeps the first diagnostic of each file, since the others mostly follow from it.
func (l List) FirstPerFile() List {
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	return slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return a.Path == b.Path })
}

// Unreadable reports that a file or a directory cannot be read.
func Unreadable(path string, cause error) Diagnostic {
	return Diagnostic{Path: path, Message: fmt.Sprintf("cannot be read: %v. Check its permissions and run again.", cause)}
}

// Bug reports a fault of tfmend's own.
func Bug(path, what string) Diagnostic {
	return Diagnostic{Path: path, Message: "this is a bug in tfmend: " + what + ". The module is left as it was. Please report it with the module's files."}
}
