package module

import (
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Departure is a moved or removed block that takes something away from a resource or a module call.
type Departure struct {
	From, To addr.Address // To is zero for a removed block
	Inside   addr.Address // what it names in the module call To, if anything
	// IsWhole is false if the block names an instance, or something inside a module, at either end.
	IsWhole bool
	Code    string // the same for blocks that say the same
}

// Departures leaves out the moves that stay within one address, such as from one key to another.
func (m *Module) Departures() (found []Departure) {
	for _, b := range append(m.Blocks("moved"), m.Blocks("removed")...) {
		from, _ := PathRef(b.Get("from"))
		to, _ := PathRef(b.Get("to"))
		if !from.Address.Exists() || from.Address == to.Address {
			continue
		}
		code := b.Get("from").Text()
		if to.Address.Exists() {
			code += " => " + b.Get("to").Text()
		}
		inside, _, _ := syntax.AddressIn(to.Attribute())
		found = append(found, Departure{from.Address, to.Address, inside, len(from.Rest)+len(to.Rest) == 0, syntax.Canonical(code)})
	}
	return found
}
