package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/diag"
)

// finding is an item with its place resolved.
type finding struct {
	*rewrite.Item
	module     *rewrite.Result
	source     *source
	start, end position
}

// locate returns the items of all results, in order.
func locate(results []rewrite.Result) []finding {
	var findings []finding
	for r := range results {
		sources := map[string]*source{}
		for i := range results[r].Items {
			item := &results[r].Items[i]
			s := sources[item.Place.Path]
			if s == nil {
				s = newSource(item.Place.Source)
				sources[item.Place.Path] = s
			}
			findings = append(findings, finding{item, &results[r], s, s.position(item.Place.Start), s.position(item.Place.End)})
		}
	}
	return findings
}

// headline is the message after the address, if there is one.
func (f finding) headline() string {
	if !f.Address.Exists() {
		return f.Message
	}
	return f.Address.String() + ": " + f.Message
}

// description is the headline and the notes, a line each, in the consumer's escaping.
func (f finding) description(escape func(string) string) []string {
	lines := []string{escape(f.headline())}
	for _, note := range f.Notes {
		lines = append(lines, escape(note))
	}
	return lines
}

// label names the grade and the transform.
func (f finding) label() string { return f.Grade.String() + " " + f.Transform }

// isLeft reports whether a known fix is not part of the changes.
func (f finding) isLeft() bool { return !f.Applied && f.Grade != rewrite.GradeManual }

// severity picks a consumer's word for the grade: the lowest for a safe finding, which nobody has to look at.
func (f finding) severity(safe, other string) string {
	if f.Grade == rewrite.GradeSafe {
		return safe
	}
	return other
}

// fingerprints identifies each finding without its position, so that the id
// survives moved lines. Findings that are alike in all else are numbered.
type fingerprints map[string]int

func (seen fingerprints) of(parts ...string) string {
	key := fmt.Sprintf("%q", parts)
	seen[key]++
	return fmt.Sprintf("%x", sha256.Sum256([]byte(key+strconv.Itoa(seen[key]))))
}

func (seen fingerprints) ofFinding(f finding, path string) string {
	const enough = 200
	_, lineEnd := f.source.text(f.start.line)
	end := max(f.start.offset, min(f.end.offset, lineEnd, f.start.offset+enough))
	code := strings.Fields(string(f.source.content[f.start.offset:end]))
	return seen.of(path, f.Transform, f.Address.String(), strings.Join(code, ""))
}

// fault is a Problem or a Warning.
type fault struct {
	diag.Diagnostic
	isError bool
}

func faults(results []rewrite.Result) []fault {
	return append(problems(results), warnings(results)...)
}

func problems(results []rewrite.Result) (all []fault) {
	for _, r := range results {
		for _, p := range r.Problems {
			all = append(all, fault{p, true})
		}
	}
	return all
}

func warnings(results []rewrite.Result) (all []fault) {
	for _, r := range results {
		for _, w := range r.Warnings {
			all = append(all, fault{w, false})
		}
	}
	return all
}

func (f fault) severity(ofError, ofWarning string) string {
	if f.isError {
		return ofError
	}
	return ofWarning
}

// changes returns each changed file once, though several modules may link to it.
func changes(results []rewrite.Result) []rewrite.Change {
	var all []rewrite.Change
	seen := map[string]bool{}
	for _, r := range results {
		for _, c := range r.Changes {
			if !seen[c.Path] {
				seen[c.Path] = true
				all = append(all, c)
			}
		}
	}
	return all
}

// where returns path:line, or the path alone for line 0.
func where(path string, line int) string {
	if line == 0 {
		return path
	}
	return path + ":" + strconv.Itoa(line)
}

func slashed(path string) string {
	if path == "" {
		return ""
	}
	return filepath.ToSlash(filepath.Clean(path))
}

// fromRoot returns a function that spells a path as the repository does. It
// follows symlinks, since a code host shows nothing on a link.
func fromRoot(root string) func(string) string {
	root, _ = filepath.Abs(cmp.Or(root, ".")) // on failure Rel fails too, and paths stay as they are
	realRoot, _ := filepath.EvalSymlinks(root)
	known := map[string]string{"": ""}
	spell := func(path string) string {
		absolute, _ := filepath.Abs(path)
		if target, err := filepath.EvalSymlinks(absolute); err == nil {
			if relative, err := filepath.Rel(realRoot, target); err == nil && filepath.IsLocal(relative) {
				return relative
			}
		}
		if relative, err := filepath.Rel(root, absolute); err == nil {
			return relative
		}
		return path
	}
	return func(path string) string {
		if _, ok := known[path]; !ok {
			known[path] = slashed(spell(path))
		}
		return known[path]
	}
}
