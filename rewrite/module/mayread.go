package module

import (
	"regexp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// taken is what the references to the blocks of one type take from them, as far as the text alone tells.
type taken struct {
	attributes map[string][]string // by the name of the block; "" stands for any attribute
	isUnclear  bool                // some reference is not written plainly
}

// afterType matches what follows the type in a plain reference, with the name and, where that is plain too, the attribute.
var afterType = regexp.MustCompile(`^\.([\w-]+)(?:(?:\[[\w."*-]+\]|\.\*|\.\d+)?\.([A-Za-z_][\w-]*))?`)

// MayRead reports whether any reference in the module or its tests may lead to an attribute of a block. It parses nothing.
func (m *Module) MayRead(address addr.Address, attribute string) bool {
	found := m.taken.Get(headerWord(address), func() taken { return m.takenFrom(headerWord(address)) })
	return found.mayBe(address, attribute)
}

// UsesThatMayRead is Uses without the parse of blocks whose references all take other attributes.
func (m *Module) UsesThatMayRead(address addr.Address, attribute string) []Ref {
	if !m.MayRead(address, attribute) {
		return nil
	}
	return m.usesIn(address, func(s *syntax.Section) bool {
		found := taken{attributes: map[string][]string{}, isUnclear: syntax.HasEscape(s.Text())}
		found.add(s.Text(), headerWord(address))
		return found.mayBe(address, attribute)
	})
}

func (t taken) mayBe(address addr.Address, attribute string) bool {
	return t.isUnclear || slices.Contains(t.attributes[address.Name], attribute) || slices.Contains(t.attributes[address.Name], "")
}

func (m *Module) takenFrom(word string) taken {
	found := taken{attributes: map[string][]string{}}
	for _, f := range m.FilesWith(word) {
		found.isUnclear = found.isUnclear || f.Test || f.hasEscape.Get(func() bool { return syntax.HasEscape(f.Src) })
		found.add(f.Src, word)
	}
	return found
}

func (t *taken) add(text []byte, word string) {
	for at := range textsearch.All(text, word) {
		rest := text[at+len(word):]
		if next := syntax.SkipBlank(rest, 0); next == len(rest) || rest[next] != '.' {
			continue
		}
		if match := afterType.FindSubmatch(rest[:min(len(rest), 512)]); match != nil && (len(match[0]) == len(rest) || rest[len(match[0])] < 0x80) {
			t.attributes[string(match[1])] = append(t.attributes[string(match[1])], string(match[2]))
		} else {
			t.isUnclear = true
		}
	}
}

// MayHold reports whether any of the configuration may hold a needle.
func (m *Module) MayHold(needle syntax.Needle) bool {
	return len(m.sectionsMatching(needle, false)) > 0
}
