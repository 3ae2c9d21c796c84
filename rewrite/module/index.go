package module

import (
	"slices"
	"sync/atomic"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// The answers in this file come from the index. They may hold more than a parse
// would find, such as an address that nothing declares, but never less.

// PossibleUsers returns the locals and blocks that may refer to an address. The zero
// Address stands for any block that has none, such as a provider or a check.
func (m *Module) PossibleUsers(address addr.Address) []addr.Address {
	var users []addr.Address
	for _, e := range m.entriesUsing(address) {
		users = append(users, e.Owner)
	}
	return eachOnce(users)
}

func callsAny(e syntax.Entry, functions []string) bool {
	return slices.ContainsFunc(e.Calls, func(call string) bool { return slices.Contains(functions, call) })
}

func eachOnce[T comparable](all []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(all, func(one T) bool {
		isRepeat := seen[one]
		seen[one] = true
		return isRepeat
	})
}

// entry is a block or a local as the index has it, with the section to parse for more.
type entry struct {
	*syntax.Entry
	section *syntax.Section
}

func (m *Module) localEntries() map[addr.Address][]entry {
	return m.declarations.localEntries.Get(func() map[addr.Address][]entry {
		found := map[addr.Address][]entry{}
		for _, e := range entriesIn(m.Sections("locals")) {
			found[e.Owner] = append(found[e.Owner], e)
		}
		return found
	})
}

func entriesIn(sections []*syntax.Section) (all []entry) {
	for _, s := range sections {
		index := s.Index()
		for i := range index {
			all = append(all, entry{&index[i], s})
		}
	}
	return all
}

// userIndex lists the entries of the configuration by what they use.
type userIndex struct {
	searches  atomic.Int32
	byAddress memo.Value[map[addr.Address][]entry]
}

// searchesBeforeListing is the number of questions for which a search of the text is
// cheaper than the list. A search for each of thousands of names would be quadratic.
const searchesBeforeListing = 64

// entriesUsing returns the entries in the configuration that may refer to an address.
func (m *Module) entriesUsing(address addr.Address) []entry {
	if m.users.searches.Add(1) <= searchesBeforeListing {
		return slices.DeleteFunc(entriesIn(m.sectionsWith(SearchWord(address), false)), func(e entry) bool { return !slices.Contains(e.Uses, address) })
	}
	return m.users.byAddress.Get(func() map[addr.Address][]entry {
		found := map[addr.Address][]entry{}
		for _, e := range entriesIn(m.sectionsWith("", false)) {
			for _, use := range e.Uses {
				found[use] = append(found[use], e)
			}
		}
		return found
	})[address]
}
