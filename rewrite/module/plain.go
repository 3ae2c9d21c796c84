package module

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// CallSources returns the source of each module block, or "" for one that is
// computed. It spares the parse of a block whose text leaves no doubt.
func (m *Module) CallSources() []string {
	return m.sections.callSources.Get(func() (sources []string) {
		hasOverrides := slices.ContainsFunc(m.files, func(f *File) bool { return f.Override })
		for _, s := range m.Sections("module") {
			if source, isPlain := plainString(s, "source"); isPlain && !hasOverrides {
				sources = append(sources, source)
				continue
			}
			for _, call := range m.Owners(blocksOfKind("module", []*syntax.Section{s})) {
				source, _ := call.Get("source").StringLiteral()
				sources = append(sources, source)
			}
		}
		return sources
	})
}

// MayCapVersion reports whether a required_version may be more than a lower bound. It parses nothing.
func (m *Module) MayCapVersion() bool {
	return slices.ContainsFunc(m.sectionsOfKind("terraform", []string{"required_version"}, false), func(s *syntax.Section) bool {
		text, isPlain := plainString(s, "required_version")
		return !isPlain || !lowerBound.MatchString(text)
	})
}

var lowerBound = regexp.MustCompile(`^ *>=? *[0-9.]+ *$`)

// plainString returns the value of an argument whose name stands in a section only
// once, on a line of the form name = "text". Any other takes a parse.
func plainString(s *syntax.Section, name string) (value string, isPlain bool) {
	if s.Head == nil {
		return "", false
	}
	text := s.Text()
	for at := 0; ; {
		n := bytes.Index(text[at:], []byte(name))
		if n < 0 {
			return value, isPlain
		}
		before, after := text[:at+n], text[at+n+len(name):]
		at += n + len(name)
		if len(before) == 0 || len(after) == 0 || !endsName(rune(before[len(before)-1])) || !endsName(rune(after[0])) {
			continue
		}
		line, _, _ := bytes.Cut(after, []byte("\n"))
		match := plainValue.FindSubmatch(line)
		if match == nil || isPlain || !bytes.HasSuffix(bytes.TrimRight(before, " \t"), []byte("\n")) {
			return "", false
		}
		value, isPlain = string(match[1]), true
	}
}

var plainValue = regexp.MustCompile(`^[ \t]*=[ \t]*"([^"\\$%]*)"\s*(?:#.*)?$`)
