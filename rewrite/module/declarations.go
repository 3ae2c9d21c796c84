package module

import (
	"iter"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Decl is a named block, such as a resource or a variable, with its overrides.
type Decl struct {
	*syntax.Block                 // the base
	Address       string          // as an expression names it; output.NAME for an output
	All           []*syntax.Block // the base, then the overrides
	Twice         bool            // another block that is no override has its address
}

// Type returns a resource's type.
func (d *Decl) Type() string { return d.Labels[0] }

// Name returns the last label.
func (d *Decl) Name() string { return d.Labels[len(d.Labels)-1] }

// Get returns an argument's value after all overrides.
func (d *Decl) Get(name string) (value syntax.Expr) {
	for _, b := range d.All {
		if arg := b.Arg(name); arg != nil {
			value = arg.Value
		}
	}
	return value
}

// Lifecycle returns every lifecycle argument of a name, overrides last.
func (d *Decl) Lifecycle(name string) (args []*syntax.Arg) {
	for _, b := range d.All {
		for _, lifecycle := range b.Nested("lifecycle") {
			if arg := lifecycle.Arg(name); arg != nil {
				args = append(args, arg)
			}
		}
	}
	return args
}

// Entries returns the elements of a lifecycle argument's literal lists.
func (d *Decl) Entries(name string) (entries []syntax.Expr) {
	for _, arg := range d.Lifecycle(name) {
		list, _ := arg.Value.List()
		entries = append(entries, list...)
	}
	return entries
}

// IgnoresAll reports whether an ignore_changes is all, or an old spelling of it.
func IgnoresAll(ignoreChanges *syntax.Arg) bool {
	entries, isList := ignoreChanges.Value.List()
	if !isList {
		entries = []syntax.Expr{ignoreChanges.Value}
	}
	return slices.ContainsFunc(entries, func(e syntax.Expr) bool {
		text, _ := e.StringLiteral()
		return text == "*" || e.Keyword() == "all" && len(entries) == 1
	})
}

// Ignores reports whether ignore_changes covers the whole of an argument.
func (d *Decl) Ignores(name string) bool {
	return slices.ContainsFunc(d.Lifecycle("ignore_changes"), IgnoresAll) ||
		slices.ContainsFunc(d.Entries("ignore_changes"), func(e syntax.Expr) bool { return e.Keyword() == name })
}

// Repetition returns the count or for_each argument in force, or nil.
func (d *Decl) Repetition() *syntax.Arg {
	if value := d.Get("for_each"); value.Exists() {
		return value.Arg
	}
	return d.Get("count").Arg
}

// PreventsDestroy reports whether prevent_destroy is, or may be, true.
func (d *Decl) PreventsDestroy() bool {
	args := d.Lifecycle("prevent_destroy")
	return len(args) > 0 && !args[len(args)-1].Value.Is(false)
}

// References yields what the block and its overrides refer to.
func (d *Decl) References() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for _, b := range d.All {
			for ref := range blockReferences(b) {
				if !yield(ref) {
					return
				}
			}
		}
	}
}

// address returns what expressions call a block with this kind and these labels.
func address(kind string, labels []string) string {
	switch {
	case kind == "resource" && len(labels) == 2:
		return labels[0] + "." + labels[1]
	case (kind == "data" || kind == "ephemeral") && len(labels) == 2:
		return kind + "." + labels[0] + "." + labels[1]
	case kind == "variable" && len(labels) == 1:
		return "var." + labels[0]
	case (kind == "module" || kind == "output") && len(labels) == 1:
		return kind + "." + labels[0]
	}
	return ""
}

// AddressOf returns what expressions call a top-level block, or "".
func AddressOf(b *syntax.Block) string { return address(b.Kind, b.Labels) }

// wordIndex holds the sections whose header has a word: a type, or a kind of block.
type wordIndex struct {
	sections map[string][]*syntax.Section
	opaque   []*syntax.Section // those that only a parse can tell
	decls    map[string]*Decl
	inOpaque map[*syntax.Section]map[string][]*syntax.Block
}

func (m *Module) index(word string) *wordIndex {
	if index := m.byWord[word]; index != nil {
		return index
	}
	index := &wordIndex{
		sections: map[string][]*syntax.Section{}, decls: map[string]*Decl{},
		inOpaque: map[*syntax.Section]map[string][]*syntax.Block{},
	}
	m.byWord[word] = index
	for _, s := range m.sectionsWith(word, false) {
		if s.Head == nil {
			index.opaque = append(index.opaque, s)
		} else if at := address(s.Head[0], s.Head[1:]); at != "" && slices.Contains(s.Head, word) {
			index.sections[at] = append(index.sections[at], s)
		}
	}
	return index
}

// indexWord returns the word that every declaration of an address holds.
func indexWord(address string) string {
	parts := strings.Split(address, ".")
	switch {
	case parts[0] == "var":
		return "variable"
	case len(parts) == 3:
		return parts[1]
	}
	return parts[0]
}

// Lookup returns the declaration of an address, or nil. Locals have none.
func (m *Module) Lookup(address string) *Decl {
	index := m.index(indexWord(address))
	if d, known := index.decls[address]; known {
		return d
	}
	var blocks []*syntax.Block
	for _, s := range index.sections[address] {
		blocks = append(blocks, m.parse(s)...)
	}
	for _, s := range index.opaque {
		if index.inOpaque[s] == nil && walk.Holds(s.Text(), address[strings.LastIndexByte(address, '.')+1:]) {
			index.inOpaque[s] = map[string][]*syntax.Block{}
			for _, b := range m.parse(s) {
				index.inOpaque[s][AddressOf(b)] = append(index.inOpaque[s][AddressOf(b)], b)
			}
		}
		blocks = append(blocks, index.inOpaque[s][address]...)
	}
	index.decls[address] = m.declare(address, blocks)
	return index.decls[address]
}

func (m *Module) declare(address string, blocks []*syntax.Block) *Decl {
	if len(blocks) == 0 {
		return nil
	}
	d := &Decl{Address: address, All: blocks}
	if len(blocks) > 1 {
		position := func(b *syntax.Block) int { return slices.Index(m.files, m.File(b.File.Path)) }
		slices.SortStableFunc(blocks, func(a, b *syntax.Block) int { return position(a) - position(b) })
		d.Twice = !m.File(blocks[1].File.Path).Override
	}
	d.Block = blocks[0]
	return d
}

// Owner returns the declaration that a top-level block is part of, or nil.
func (m *Module) Owner(b *syntax.Block) *Decl {
	if at := AddressOf(b); at != "" {
		return m.Lookup(at)
	}
	return nil
}

// Resources returns the managed resources of a type whose text holds every word.
func (m *Module) Resources(resourceType string, words ...string) []*Decl {
	var found []*syntax.Block
	for _, s := range m.sectionsWith(resourceType, false) {
		declares := s.Head == nil || len(s.Head) == 3 && s.Head[0] == "resource" && s.Head[1] == resourceType
		if declares && !slices.ContainsFunc(words, func(w string) bool { return !walk.Holds(s.Text(), w) }) {
			found = append(found, m.parse(s)...)
		}
	}
	return slices.DeleteFunc(m.owners(found), func(d *Decl) bool { return d.Kind != "resource" || d.Type() != resourceType })
}

// ResourcesWith returns the managed resources of any type whose text holds every word.
func (m *Module) ResourcesWith(words ...string) []*Decl {
	return m.owners(m.Blocks("resource", words...))
}

func (m *Module) owners(blocks []*syntax.Block) (found []*Decl) {
	seen := map[*Decl]bool{nil: true}
	for _, b := range blocks {
		if d := m.Owner(b); !seen[d] {
			seen[d] = true
			found = append(found, d)
		}
	}
	return found
}

// Addresses returns everything that an expression can refer to.
func (m *Module) Addresses() (all []string) {
	for _, kind := range []string{"resource", "data", "ephemeral", "variable", "module"} {
		for _, b := range m.Blocks(kind) {
			all = append(all, AddressOf(b))
		}
	}
	for _, b := range m.Blocks("locals") {
		for _, arg := range b.Args {
			all = append(all, "local."+arg.Name)
		}
	}
	return all
}

// ResourcesWithAny returns the managed resources whose text holds one of the needles.
func (m *Module) ResourcesWithAny(needles ...string) []*Decl {
	var blocks []*syntax.Block
	for _, needle := range needles {
		blocks = append(blocks, m.Blocks("resource", needle)...)
	}
	return m.owners(blocks)
}
