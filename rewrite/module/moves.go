package module

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// moveIndex holds the resources that moved and removed blocks name.
type moveIndex struct {
	named map[string]bool
	to    map[string]string   // where a whole resource moves
	from  map[string][]string // the reverse
}

func (m *Module) moves() *moveIndex {
	if m.derived.moves != nil {
		return m.derived.moves
	}
	index := &moveIndex{map[string]bool{}, map[string]string{}, map[string][]string{}}
	m.derived.moves = index
	for _, b := range append(m.Blocks("moved"), m.Blocks("removed")...) {
		from, _ := PathRef(b.Get("from"))
		to, _ := PathRef(b.Get("to"))
		index.named[from.Address], index.named[to.Address] = true, true
		if from.Address != to.Address && to.Address != "" {
			index.from[to.Address] = append(index.from[to.Address], from.Address)
			if len(from.Rest)+len(to.Rest) == 0 {
				index.to[from.Address] = to.Address
			}
		}
	}
	return index
}

// IsTaken reports whether a resource address is declared, or may be in a state
// because a moved or removed block names it.
func (m *Module) IsTaken(address string) bool {
	return m.moves().named[address] || m.Lookup(address) != nil
}

// MovesTo returns the address that a moved block gives a whole resource, or "".
func (m *Module) MovesTo(address string) string { return m.moves().to[address] }

// WasOfType reports whether moved blocks lead to an address from a resource of a type.
func (m *Module) WasOfType(address, resourceType string) bool {
	for queue, i := []string{address}, 0; i < len(queue); i++ {
		for _, from := range m.moves().from[queue[i]] {
			if indexWord(from) == resourceType {
				return true
			}
			if !slices.Contains(queue, from) {
				queue = append(queue, from)
			}
		}
	}
	return false
}

// IsImported reports whether an import block, here or in a caller, targets a resource.
func (m *Module) IsImported(d *Decl) bool {
	targets := func(in *Module, viaModule bool) bool {
		return slices.ContainsFunc(in.Blocks("import", d.Name()), func(b *syntax.Block) bool {
			_, steps := b.Get("to").Path()
			steps = slices.DeleteFunc(steps, func(s syntax.Step) bool { return s.Bracket })
			n := len(steps)
			return n >= 2 && n > 2 == viaModule && steps[n-2].Name+"."+steps[n-1].Name == d.Address
		})
	}
	imported := targets(m, false)
	ancestors := m.ancestors()
	m.visit(func(neighbour func(string) *Module) {
		imported = imported || slices.ContainsFunc(ancestors, func(dir string) bool { return targets(neighbour(dir), true) })
	})
	return imported
}
