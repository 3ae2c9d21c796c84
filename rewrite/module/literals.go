package module

import (
	"regexp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// CallSources returns the source of each module block, or "" for one that is
// computed. It spares the parse of a block whose text leaves no doubt.
func (m *Module) CallSources() []string {
	return m.callSources.Get(func() (sources []string) {
		hasOverrides := slices.ContainsFunc(m.files, func(f *File) bool { return f.Override })
		for _, s := range m.Sections("module") {
			if source, isPlain := s.PlainString("source"); isPlain && !hasOverrides {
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
		text, isPlain := s.PlainString("required_version")
		return !isPlain || !lowerBound.MatchString(text)
	})
}

var lowerBound = regexp.MustCompile(`^ *>=? *[0-9.]+ *$`)

// CallSource is CallSources for one module block, which may be absent.
func (m *Module) CallSource(call addr.Address) string {
	headers := m.headersWith("module")
	if sections := headers.plain[call]; len(sections) == 1 && headers.opaque == nil {
		if source, isPlain := sections[0].PlainString("source"); isPlain {
			return source
		}
	}
	d := m.Lookup(call)
	if d == nil {
		return ""
	}
	source, _ := d.Get("source").StringLiteral()
	return source
}
