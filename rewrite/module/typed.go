package module

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// typeIndex lists sections by the type in their header, so that a question about
// each of hundreds of types costs one lookup and no search of the text.
type typeIndex struct {
	byType map[addr.Address][]*syntax.Section // the keys have no name
	types  []addr.Address                     // in source order
	opaque []*syntax.Section                  // those that only a parse can tell
}

// typesFor leaves out the files in which the walk has found no needle, if it has looked for this one.
func (m *Module) typesFor(needle syntax.Needle) typeIndex {
	isNeedle := m.isNeedle(needle)
	return m.types.Get(isNeedle, func() typeIndex {
		index := typeIndex{byType: map[addr.Address][]*syntax.Section{}}
		for _, f := range m.files {
			if f.Test || isNeedle && f.needleless {
				continue
			}
			for _, s := range f.Sections() {
				key := s.Address()
				key.Name = ""
				switch {
				case s.Head == nil || s.Head[0] == "check":
					index.opaque = append(index.opaque, s)
				case key.Type != "" || key.Kind == addr.KindModule:
					if index.byType[key] == nil {
						index.types = append(index.types, key)
					}
					index.byType[key] = append(index.byType[key], s)
				}
			}
		}
		return index
	})
}

// MayDeclare is the quick test before Find, for a search with a type.
func (m *Module) MayDeclare(needle syntax.Needle, ofType addr.Address) bool {
	index := m.typesFor(needle)
	return index.opaque != nil || index.byType[ofType] != nil
}

// Search describes resources, data sources or module calls.
type Search struct {
	Needle syntax.Needle // that one of the blocks of each holds
	// Type is their address without a name. If it is zero, FitsType chooses among all.
	Type     addr.Address
	FitsType func(addr.Address) bool
	// MayMatter spares the parse of a block whose header and text rule it out.
	MayMatter func(address addr.Address, text []byte) bool
}

// Find returns the declarations that fit a search, also the data sources in check blocks.
func (m *Module) Find(search Search) (found []*Decl) {
	index := m.typesFor(search.Needle)
	fits := func(address addr.Address) bool {
		address.Name = ""
		return address == search.Type && address.Exists() || search.FitsType != nil && search.FitsType(address)
	}
	sections := slices.Clip(index.byType[search.Type])
	for _, key := range index.types {
		if search.FitsType == nil {
			break
		}
		if fits(key) {
			sections = append(sections, index.byType[key]...)
		}
	}
	for _, s := range sections {
		if search.Needle.MayBeIn(s.Text()) && search.MayMatter(s.Address(), s.Text()) {
			found = append(found, m.Lookup(s.Address()))
		}
	}
	for _, s := range index.opaque {
		if !search.Needle.MayBeIn(s.Text()) {
			continue
		}
		for _, b := range parse(s) {
			blocks := []*syntax.Block{b}
			if b.Kind == "check" {
				blocks = b.Nested("data")
			}
			for _, block := range blocks {
				switch address := AddressOf(block); {
				case !fits(address) || !search.MayMatter(address, s.Text()):
				case block == b:
					found = append(found, m.Lookup(address))
				default:
					found = append(found, m.ScopedData(address))
				}
			}
		}
	}
	return slices.DeleteFunc(eachOnce(found), func(d *Decl) bool { return d == nil })
}

// ScopedData returns a data source that a check block declares, or nil.
func (m *Module) ScopedData(address addr.Address) *Decl {
	for _, check := range m.Blocks("check", address.Type) {
		for _, b := range check.Nested("data") {
			if AddressOf(b) == address {
				return &Decl{Block: b, Address: address, All: []*syntax.Block{b}}
			}
		}
	}
	return nil
}
