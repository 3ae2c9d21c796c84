package module

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Moves is what a module's moved and removed blocks say.
type Moves struct {
	named map[addr.Address]bool
	to    map[addr.Address]addr.Address   // where a whole resource moves
	from  map[addr.Address][]addr.Address // the reverse
}

// Moves reads the module's moved and removed blocks.
func (m *Module) Moves() *Moves {
	return m.declarations.moves.Get(func() *Moves {
		moves := &Moves{map[addr.Address]bool{}, map[addr.Address]addr.Address{}, map[addr.Address][]addr.Address{}}
		for _, b := range append(m.Blocks("moved"), m.Blocks("removed")...) {
			from, _ := PathRef(b.Get("from"))
			to, _ := PathRef(b.Get("to"))
			moves.named[from.Address], moves.named[to.Address] = true, true
			if from.Address != to.Address && to.Address.Exists() {
				moves.from[to.Address] = append(moves.from[to.Address], from.Address)
				if len(from.Rest)+len(to.Rest) == 0 {
					moves.to[from.Address] = to.Address
				}
			}
		}
		return moves
	})
}

// IsTaken reports whether a resource address is declared, or may be in a state
// because a moved or removed block names it.
func (m *Module) IsTaken(address addr.Address) bool {
	return m.Moves().named[address] || m.Lookup(address) != nil
}

// Target returns the address that a moved block gives a whole resource, if any does.
func (moves *Moves) Target(address addr.Address) addr.Address { return moves.to[address] }

// Destination returns the address at the end of a whole resource's moves, which is its own if it has none.
func (moves *Moves) Destination(address addr.Address) addr.Address {
	for range len(moves.to) { // they may form a cycle
		if !moves.to[address].Exists() {
			break
		}
		address = moves.to[address]
	}
	return address
}

// Origins returns the addresses from which moved blocks lead to an address, at any distance.
func (moves *Moves) Origins(address addr.Address) []addr.Address {
	found := []addr.Address{address}
	for i := 0; i < len(found); i++ {
		for _, from := range moves.from[found[i]] {
			if !slices.Contains(found, from) {
				found = append(found, from)
			}
		}
	}
	return found[1:]
}

// MovedFrom returns the moves from addresses of a type that are no longer declared, to another type.
func (m *Module) MovedFrom(resourceType string) (moves []addr.Move) {
	for _, b := range m.Blocks("moved", resourceType) {
		from, _ := PathRef(b.Get("from"))
		to, _ := PathRef(b.Get("to"))
		move := addr.Move{From: from.Address, To: to.Address}
		if move.From.IsResourceOf(resourceType) && move.To.IsResource() && move.To.Type != resourceType && m.Lookup(move.From) == nil {
			moves = append(moves, move)
		}
	}
	return slices.Compact(moves)
}
