// Package owners says who owns a file, by a repository's CODEOWNERS.
package owners

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hmarr/codeowners"

	"github.com/tfmend/tfmend/rewrite/diag"
)

// places are where the file may lie. The first that exists counts, as on GitHub.
var places = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

// ErrNoFile says that a repository has no CODEOWNERS.
var ErrNoFile = errors.New("there is no CODEOWNERS file at its top, or in .github, docs or .gitlab")

// File is a repository's CODEOWNERS.
type File struct {
	// Skipped has a warning for each line that is not understood. GitHub skips such lines too.
	Skipped diag.List

	top   string
	rules codeowners.Ruleset
}

// Load reads the CODEOWNERS of the repository at top.
func Load(top string) (*File, error) {
	for _, place := range places {
		path := filepath.Join(top, place)
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		src, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return parse(top, path, string(src)), nil
	}
	return nil, ErrNoFile
}

// anyHandle also takes GitLab's subgroups and the names with dots, which the library's own matchers reject.
var anyHandle = codeowners.OwnerMatchFunc(func(text string) (codeowners.Owner, error) {
	if !strings.Contains(text, "@") {
		return codeowners.Owner{}, codeowners.ErrNoMatch
	}
	return codeowners.Owner{Value: text}, nil
})

var (
	pattern  = regexp.MustCompile(`^\s*(?:\\.|\S)+`)
	notASCII = regexp.MustCompile(`[^[:ascii:]]`)
)

// inASCII spells the letters that the library rejects, alike in patterns and in paths.
func inASCII(text string) string {
	return notASCII.ReplaceAllStringFunc(text, func(letter string) string { return fmt.Sprintf("(@%x)", letter) })
}

// parse gives the library one line at a time, since it stops at the first that it cannot read.
func parse(top, path, src string) *File {
	f := &File{top: top}
	for i, line := range strings.Split(strings.TrimPrefix(src, "\ufeff"), "\n") {
		rules, err := codeowners.ParseFile(strings.NewReader(pattern.ReplaceAllStringFunc(line, inASCII)), codeowners.WithOwnerMatchers([]codeowners.OwnerMatcher{anyHandle}))
		if err != nil {
			f.Skipped = append(f.Skipped, diag.Diagnostic{Path: path, Line: i + 1, Message: fmt.Sprintf(
				"This line gives no file an owner: %v. tfmend reads a pattern and its owners, and none of GitLab's sections.", errors.Unwrap(err))})
		}
		// A lone slash matches nothing, and makes the library panic.
		f.rules = append(f.rules, slices.DeleteFunc(rules, func(r codeowners.Rule) bool { return r.RawPattern() == "/" })...)
	}
	return f
}

// Of returns the owners of a file by its absolute path. The last line that matches decides.
func (f *File) Of(path string) []string {
	relative, err := filepath.Rel(f.top, path)
	if err != nil || !filepath.IsLocal(relative) {
		return nil
	}
	rule, _ := f.rules.Match(inASCII(relative)) // a pattern that has parsed cannot fail
	if rule == nil {
		return nil
	}
	return namesIn(*rule)
}

// Names returns every owner that the file names.
func (f *File) Names() []string { return namesIn(f.rules...) }

func namesIn(rules ...codeowners.Rule) (names []string) {
	for _, rule := range rules {
		for _, owner := range rule.Owners {
			names = append(names, strings.ToLower(owner.Value)) // GitHub and GitLab ignore a name's case
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Includes reports whether a name, as a user typed it, is among some owners.
func Includes(owners []string, name string) bool {
	return slices.Contains(owners, strings.ToLower(name))
}
