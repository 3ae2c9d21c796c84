package deployment

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Guard stands in for a moved block where the engine cannot move between types. It is a resource at
// the old address that has no instances and prevents destroy, so a state that still holds one fails to plan.
// Its depends_on names the new address, which a later rename thus keeps right.
type Guard struct {
	addr.Move
	Block *syntax.Block
}

// GuardAt returns the guard that a module has at an address, if it has one.
func GuardAt(m *module.Module, address addr.Address) (_ Guard, found bool) {
	r := m.Lookup(address)
	if r == nil || !address.IsResource() || len(r.All) != 1 || len(r.Args) != 2 || len(r.Blocks) != len(r.Nested("lifecycle")) {
		return Guard{}, false
	}
	count, prevents := r.Get("count"), r.Lifecycle("prevent_destroy")
	successors, _ := r.Get("depends_on").List()
	if !count.Exists() || strings.Trim(count.Text(), `"`) != "0" || len(prevents) != 1 || !prevents[0].Value.Is(true) || len(successors) != 1 {
		return Guard{}, false
	}
	to, _ := module.PathRef(successors[0])
	if !to.Address.IsResource() || to.Address.Type == address.Type {
		return Guard{}, false
	}
	return Guard{addr.Move{From: address, To: to.Address}, r.Block}, true
}

// Guards returns a module's guards of a type.
func Guards(m *module.Module, oldType string) (guards []Guard) {
	for _, r := range m.Resources(oldType, "prevent_destroy", "depends_on") {
		if guard, found := GuardAt(m, r.Address); found {
			guards = append(guards, guard)
		}
	}
	return guards
}

// Unguarded leaves the guards out of some top-level blocks.
func Unguarded(m *module.Module, blocks []*syntax.Block) []*syntax.Block {
	return slices.DeleteFunc(blocks, func(b *syntax.Block) bool {
		_, isGuard := GuardAt(m, module.AddressOf(b))
		return isGuard
	})
}

// Retyped returns the moves of a module from a type to another, by moved blocks and by guards.
func Retyped(m *module.Module, oldType string) []addr.Move {
	moves := m.MovedFrom(oldType)
	for _, guard := range Guards(m, oldType) {
		moves = append(moves, guard.Move)
	}
	return moves
}

// Successor returns the address at the end of a resource's moves and its guard, which is its own if it has neither.
func Successor(m *module.Module, address addr.Address) addr.Address {
	address = m.Moves().Destination(address)
	if guard, found := GuardAt(m, address); found {
		return guard.To
	}
	return address
}
