package module

import (
	"bytes"

	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// File is a file in its role within a module.
type File struct {
	*syntax.File
	walk.Name
	IsShadowed bool   // a .tofu file of the same name stands in for it, so that only Terraform reads it
	Runner     string // for a test file, the directory of the module that runs it

	needleless bool // the prefilter rules out every needle
	hasEscape  memo.Value[bool]
	byNeedle   memo.Map[syntax.Needle, []*syntax.Section]
}

// withSource returns a copy that has nothing parsed yet.
func (f *File) withSource(src []byte) *File {
	return &File{File: &syntax.File{Path: f.Path, Src: src}, Name: f.Name, IsShadowed: f.IsShadowed, Runner: f.Runner, needleless: f.needleless}
}

// sectionsWith remembers what it finds, which later versions of the module ask for
// again. Most files lack most needles, and to remember that would take more than the search.
func (f *File) sectionsWith(needle syntax.Needle) []*syntax.Section {
	hasEscape := f.hasEscape.Get(func() bool { return syntax.HasEscape(f.Src) })
	if !hasEscape && !needle.IsSpelledIn(f.Src) {
		return nil
	}
	return f.byNeedle.Get(needle, func() (found []*syntax.Section) {
		for _, s := range f.Sections() {
			if needle.IsSpelledIn(s.Text()) || hasEscape && syntax.HasEscape(s.Text()) {
				found = append(found, s)
			}
		}
		return found
	})
}

// IsGenerated reports whether the comments at the top of a file say that it
// must not be edited.
func (f *File) IsGenerated() bool {
	header := f.Src[f.ContentStart():]
	if f.IsJSON() {
		_, comment, _ := bytes.Cut(header, []byte(`"//"`))
		header = comment[:min(len(comment), 400)]
	} else {
		header = header[:syntax.SkipBlank(header, 0)]
	}
	lower := bytes.ToLower(header)
	return bytes.Contains(header, []byte("DO NOT EDIT")) ||
		bytes.Contains(lower, []byte("generated")) && (bytes.Contains(lower, []byte("do not edit")) || bytes.Contains(lower, []byte("do not modify")))
}

// IsConfig reports whether the file holds blocks that an engine reads. One outside the module may not.
func (f *File) IsConfig() bool { return walk.IsConfig(f.Path) }

// IsVarFile reports whether the file gives values to variables.
func (f *File) IsVarFile() bool { return walk.IsVarFile(f.Path) }
