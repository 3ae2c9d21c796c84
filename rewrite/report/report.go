// Package report renders the results of a run for people and for other
// programs. It decides nothing about a fix and writes no file. Text that comes
// from users stays text in every format; only Patch passes it on byte for byte.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/suggest"
)

const toolName = "tfmend"

// Options holds what the formats need besides the results.
type Options struct {
	Version string // tfmend's own
	Rules   []Rule // the transforms that ran
	Root    string // the repository's root, for formats whose paths start there; "" is the working directory
	Color   bool   // for the text format
	Width   int    // for the text format, as in Printer
	// Alone returns what some fixes of a module change when all others are left. If it is nil, fixes count as independent.
	Alone func(dir string, items []rewrite.Item) []rewrite.Change
}

// Rule describes a transform.
type Rule struct {
	Name    string
	Summary string // one line
	Help    string // its page, in Markdown
}

// A format writes to a buffer, which keeps the first write error for Flush.
type format struct {
	name  string
	write func(*bufio.Writer, []rewrite.Result, Options) error
}

func formats() []format {
	return []format{
		{"text", writeText},
		{"json", writeJSON},
		{"sarif", writeSARIF},
		{"github", writeGitHub},
		{"gitlab", writeGitLab},
		{"rdjson", writeRDJSON},
		{"markdown", writeMarkdown},
	}
}

// Formats returns the names that Write takes, the default first.
func Formats() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

// Write lists the findings in the named format. Every format but text includes
// the Problems; Printer.Problems shows them to a person.
func Write(w io.Writer, name string, results []rewrite.Result, options Options) error {
	for _, f := range formats() {
		if f.name == name {
			out := bufio.NewWriter(w)
			if err := f.write(out, results, options); err != nil {
				return err
			}
			return out.Flush()
		}
	}
	return fmt.Errorf("unknown format %q; use one of %s.%s", name, strings.Join(Formats(), ", "), suggest.Hint(name, Formats()))
}
