package module

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Ref is a use of something that the module declares or the language provides.
type Ref struct {
	syntax.Expr // the whole traversal
	Address     addr.Address
	Subject     []syntax.Step // the steps that spell Address
	Rest        []syntax.Step
}

// Attribute returns the steps of a reference to a resource or a module call that follow its instance key.
func (r Ref) Attribute() []syntax.Step {
	if len(r.Rest) > 0 && r.Rest[0].Bracket {
		return r.Rest[1:]
	}
	return r.Rest
}

// ByPlace orders references by their file and argument.
func ByPlace(a, b Ref) int {
	return cmp.Or(cmp.Compare(a.File().Path, b.File().Path), cmp.Compare(a.Arg.Range.Start.Byte, b.Arg.Range.Start.Byte))
}

// RefAt reads a traversal as a reference. A for variable is none.
func RefAt(e syntax.Expr) (Ref, bool) {
	traversal, ok := e.Node.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return Ref{}, false
	}
	if _, shadowed := e.Binding(); shadowed {
		return Ref{}, false
	}
	return RefFrom(e, syntax.Steps(traversal.Traversal))
}

// PathRef reads an expression that is one reference, computed indexes included.
func PathRef(e syntax.Expr) (Ref, bool) {
	root, steps := e.Path()
	if _, ok := RefAt(root); !ok {
		return Ref{}, false
	}
	return RefFrom(e.Inner(), steps)
}

// RefFrom reads some steps of the expression e as a reference.
func RefFrom(e syntax.Expr, steps []syntax.Step) (Ref, bool) {
	address, subject, rest := syntax.AddressIn(steps)
	if !address.Exists() {
		return Ref{}, false
	}
	return Ref{Expr: e, Address: address, Subject: subject, Rest: rest}, true
}

// References yields the references in an expression.
func References(e syntax.Expr) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for inner := range e.All() {
			if ref, ok := RefAt(inner); ok && !yield(ref) {
				return
			}
		}
	}
}

// namesNoValue reports whether an argument's traversals are no references:
// attribute names, provider names, types, and the addresses of old objects.
func namesNoValue(arg *syntax.Arg) bool {
	switch arg.Name {
	case "ignore_changes", "provider", "providers", "type", "iterator", "from":
		return arg.IsStatic()
	}
	return arg.Block.Kind == "moved" || arg.Block.Kind == "required_providers"
}

// BlockReferences yields the references in some blocks and in those inside them.
func BlockReferences(blocks ...*syntax.Block) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for _, b := range blocks {
			for arg := range b.AllArgs() {
				for ref := range References(arg.Value) {
					if !namesNoValue(arg) && !yield(ref) {
						return
					}
				}
			}
		}
	}
}

// SearchWord returns a word that every reference to an address holds.
func SearchWord(address addr.Address) string { return cmp.Or(address.Type, address.Name) }

// Uses returns the references to an address in the configuration, ordered by place.
func (m *Module) Uses(address addr.Address) []Ref {
	return m.usesIn(address, func(*syntax.Section) bool { return true })
}

func (m *Module) usesIn(address addr.Address, wanted func(*syntax.Section) bool) (uses []Ref) {
	var last *syntax.Section
	for _, user := range m.entriesUsing(address) {
		if user.section != last && wanted(user.section) {
			uses = append(uses, m.referencesIn(user.section)[address]...)
		}
		last = user.section
	}
	slices.SortStableFunc(uses, ByPlace)
	return uses
}

func (m *Module) referencesIn(s *syntax.Section) map[addr.Address][]Ref {
	return m.references.Get(s, func() map[addr.Address][]Ref {
		byAddress := map[addr.Address][]Ref{}
		for ref := range BlockReferences(parse(s)...) {
			byAddress[ref.Address] = append(byAddress[ref.Address], ref)
		}
		return byAddress
	})
}

// TestReferences returns the references in those blocks of the test files that
// hold a word. They may be about another module.
func (m *Module) TestReferences(word string) (found []Ref) {
	for _, s := range m.sectionsWith(word, true) {
		found = slices.AppendSeq(found, BlockReferences(parse(s)...))
	}
	return found
}
