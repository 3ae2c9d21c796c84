package module

import (
	"regexp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// MayCapVersion reports whether a required_version may be more than a lower bound. It parses nothing.
func (m *Module) MayCapVersion() bool {
	return slices.ContainsFunc(m.sectionsOfKind("terraform", []string{"required_version"}, false), func(s *syntax.Section) bool {
		text, isPlain := s.PlainString("required_version")
		return !isPlain || !lowerBound.MatchString(text)
	})
}

var lowerBound = regexp.MustCompile(`^ *>=? *[0-9.]+ *$`)

// CallSource returns the source of a module block, or "" if it is computed or
// absent. It spares the parse of a block whose text leaves no doubt.
func (m *Module) CallSource(call addr.Address) string {
	return m.callSources.Get(call, func() string { return m.readSource(call) })
}

func (m *Module) readSource(call addr.Address) string {
	if sections := m.sectionsDeclaring(call); len(sections) == 1 {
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

// Requires reports whether a required_version asks for at least some version. It parses nothing, and in doubt says no.
func (m *Module) Requires(version string) bool {
	return slices.ContainsFunc(m.sectionsOfKind("terraform", []string{"required_version"}, false), func(s *syntax.Section) bool {
		text, isPlain := s.PlainString("required_version")
		return isPlain && constraint.Requires(text, version)
	})
}
