package module

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// declarationIndex finds declarations by their address.
type declarationIndex struct {
	headers      memo.Map[string, headers]
	inSection    memo.Map[*syntax.Section, declared]
	byAddress    memo.Map[addr.Address, *Decl]
	locals       memo.Map[string, []*syntax.Arg]
	localEntries memo.Value[map[addr.Address][]entry]
	moves        memo.Value[*Moves]
}

// headers holds the sections whose header has a word: a type, or a kind of block.
type headers struct {
	plain  map[addr.Address][]*syntax.Section
	opaque []*syntax.Section // those that only a parse can tell, such as JSON files
}

// declared is what one section declares.
type declared struct {
	blocks map[addr.Address][]*syntax.Block
	locals map[string][]*syntax.Arg
}

// AddressOf returns the address of a top-level block, if it has one.
func AddressOf(b *syntax.Block) addr.Address { return addr.OfBlock(b.Kind, b.Labels) }

// headerWord returns the word that the header of every declaration of an address holds.
func headerWord(address addr.Address) string {
	switch address.Kind {
	case addr.KindVariable:
		return "variable"
	case addr.KindModule:
		return "module"
	case addr.KindOutput:
		return "output"
	}
	return address.Type
}

func (m *Module) headersWith(word string) headers {
	return m.declarations.headers.Get(word, func() headers {
		found := headers{plain: map[addr.Address][]*syntax.Section{}}
		for _, s := range m.sectionsWith(word, false) {
			if s.Head == nil {
				found.opaque = append(found.opaque, s)
			} else if address := s.Address(); headerWord(address) == word {
				found.plain[address] = append(found.plain[address], s)
			}
		}
		return found
	})
}

// sectionsDeclaring returns the sections that may hold a block with an address.
func (m *Module) sectionsDeclaring(address addr.Address) []*syntax.Section {
	if !address.Exists() || address.Kind == addr.KindBuiltIn {
		return nil
	}
	headers := m.headersWith(headerWord(address))
	found := slices.Clip(headers.plain[address])
	for _, s := range headers.opaque {
		if s.IsParsed() || holds(s.Text(), address.Name) {
			found = append(found, s)
		}
	}
	return found
}

func (m *Module) declaredIn(s *syntax.Section) declared {
	return m.declarations.inSection.Get(s, func() declared {
		found := declared{map[addr.Address][]*syntax.Block{}, map[string][]*syntax.Arg{}}
		for _, b := range parse(s) {
			found.blocks[AddressOf(b)] = append(found.blocks[AddressOf(b)], b)
			if b.Kind == "locals" {
				for _, arg := range b.Args {
					found.locals[arg.Name] = append(found.locals[arg.Name], arg)
				}
			}
		}
		return found
	})
}

// Lookup returns the declaration of an address, or nil. Locals have none.
func (m *Module) Lookup(address addr.Address) *Decl {
	if !address.Exists() || address.Kind == addr.KindLocal || address.Kind == addr.KindBuiltIn {
		return nil
	}
	return m.declarations.byAddress.Get(address, func() *Decl {
		var blocks []*syntax.Block
		for _, s := range m.sectionsDeclaring(address) {
			if s.Head != nil {
				blocks = append(blocks, parse(s)...)
			} else {
				blocks = append(blocks, m.declaredIn(s).blocks[address]...)
			}
		}
		if len(blocks) == 0 {
			return nil
		}
		slices.SortStableFunc(blocks, m.inEngineOrder)
		return &Decl{Block: blocks[0], Address: address, All: blocks, DeclaredTwice: len(blocks) > 1 && !m.File(blocks[1].File.Path).Override}
	})
}

func (m *Module) inEngineOrder(a, b *syntax.Block) int {
	return m.position[a.File.Path] - m.position[b.File.Path]
}

// Local returns the definitions of a local, the one in force last.
func (m *Module) Local(name string) []*syntax.Arg {
	return m.declarations.locals.Get(name, func() (definitions []*syntax.Arg) {
		for _, found := range m.localEntries()[addr.Local(name)] {
			definitions = append(definitions, m.declaredIn(found.section).locals[name]...)
		}
		return slices.Compact(definitions)
	})
}

// LocalValue returns the expression of a local; none if it is not defined.
func (m *Module) LocalValue(name string) syntax.Expr {
	if defined := m.Local(name); len(defined) > 0 {
		return defined[len(defined)-1].Value
	}
	return syntax.Expr{}
}

// Declares reports whether an address names something that exists everywhere in the module.
func (m *Module) Declares(address addr.Address) bool {
	switch address.Kind {
	case addr.KindBuiltIn:
		return address != addr.Self
	case addr.KindLocal:
		return m.LocalValue(address.Name).Exists()
	}
	return m.Lookup(address) != nil
}

// Owner returns the declaration that a top-level block is part of, or nil.
func (m *Module) Owner(b *syntax.Block) *Decl { return m.Lookup(AddressOf(b)) }

// Owners returns the declarations that some top-level blocks are part of, each once.
func (m *Module) Owners(blocks []*syntax.Block) (found []*Decl) {
	for _, b := range blocks {
		if d := m.Owner(b); d != nil {
			found = append(found, d)
		}
	}
	return eachOnce(found)
}

// Resources returns the managed resources of a type whose text holds every word.
func (m *Module) Resources(resourceType string, words ...string) []*Decl {
	return m.declaredOfType("resource", resourceType, words)
}

// DataSources returns the data sources of a type whose text holds every word.
func (m *Module) DataSources(dataType string, words ...string) []*Decl {
	return m.declaredOfType("data", dataType, words)
}

func (m *Module) declaredOfType(kind, typeName string, words []string) []*Decl {
	var found []*syntax.Block
	for _, s := range m.sectionsWith(typeName, false) {
		declares := s.Head == nil || len(s.Head) == 3 && s.Head[0] == kind && s.Head[1] == typeName
		if declares && holds(s.Text(), words...) {
			found = append(found, parse(s)...)
		}
	}
	return slices.DeleteFunc(m.Owners(found), func(d *Decl) bool { return d.Kind != kind || d.Address.Type != typeName })
}

// ResourcesWithAny returns the managed resources of any type whose text holds one of the words.
func (m *Module) ResourcesWithAny(words ...string) []*Decl {
	var blocks []*syntax.Block
	for _, word := range words {
		blocks = append(blocks, m.Blocks("resource", word)...)
	}
	return m.Owners(blocks)
}

// Declared returns the address of each block of a kind once, without a parse where headers tell.
func (m *Module) Declared(kind string) []addr.Address {
	var all []addr.Address
	for _, s := range m.Sections(kind) {
		if all = append(all, s.Address()); s.Head == nil {
			for _, b := range blocksOfKind(kind, []*syntax.Section{s}) {
				all = append(all, AddressOf(b))
			}
		}
	}
	return slices.DeleteFunc(eachOnce(all), func(address addr.Address) bool { return !address.Exists() })
}

// Addresses returns everything that an expression can refer to.
func (m *Module) Addresses() []addr.Address {
	all := slices.Concat(m.Declared("resource"), m.Declared("data"), m.Declared("ephemeral"), m.Declared("variable"), m.Declared("module"))
	for _, b := range m.Blocks("locals") {
		for _, arg := range b.Args {
			all = append(all, addr.Local(arg.Name))
		}
	}
	return all
}
