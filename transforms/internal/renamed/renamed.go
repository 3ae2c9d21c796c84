// Package renamed compares two versions of a module, and pairs the resources and
// module calls that left with the like ones that came, where no block records the move.
package renamed

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
)

// Pair is a block that left, and one that is like it and came.
type Pair struct {
	Old, New *module.Decl
	Call     *module.Decl // the new module call behind which New lies, or nil if it is in the module itself
	// Move is what a moved block must say. It differs from the blocks' addresses where other moved blocks lead part of the way.
	Move addr.Move
	// Differences names the arguments and nested blocks that are not the same in both.
	Differences []string
	// Rivals are other blocks that fit one of the two as well. IsTie says that not even the names speak for this pair.
	Rivals []addr.Absolute
	IsTie  bool
	// RestsOn is a block that it refers to, and whose own pairing is in doubt.
	RestsOn addr.Address
	IsBare  bool // neither block has an argument to tell it by
}

// NewAddress returns the address of the new block, as the module sees it.
func (p Pair) NewAddress() addr.Absolute { return side{Decl: p.New, call: p.Call}.absolute() }

// side is a block that left or came.
type side struct {
	*module.Decl
	end  addr.Address // of the moved blocks that lead from an old block, or to a new one
	call *module.Decl // as in Pair
}

func (s side) absolute() addr.Absolute {
	if s.call == nil {
		return addr.Absolute{Address: s.Address}
	}
	return addr.Absolute{Call: addr.CallPath("").Child(s.call.Address.Name), Address: s.Address}
}

// versions is a module before and after a change.
type versions struct {
	index       *deployment.Index
	before, now *module.Module
	left, came  []side
}

// Find returns the pairs within the module, and then those that lead into a module which it now calls. No block is in two.
func Find(index *deployment.Index, before, now *module.Module) []Pair {
	v := &versions{index: index, before: before, now: now}
	if v.left = v.leftUnrecorded(); v.left == nil {
		return nil
	}
	v.came = v.cameUnrecorded()
	pairs := v.pairs()
	v.came = v.behindNewCalls()
	return append(pairs, v.pairs()...)
}

// behindNewCalls returns the resources of the local modules that the unpaired new calls bring, unless a moved block leads to them.
func (v *versions) behindNewCalls() (came []side) {
	departures := v.now.Departures()
	for _, call := range v.came {
		callee := v.index.Callee(v.now, call.Address)
		if callee == nil || v.left == nil {
			continue
		}
		for _, address := range callee.Declared("resource") {
			isTarget := slices.ContainsFunc(departures, func(d module.Departure) bool { return d.To == call.Address && d.Inside == address })
			if d := callee.Lookup(address); d != nil && !isTarget {
				came = append(came, side{d, address, call.Decl})
			}
		}
	}
	return came
}

// onlyIn returns the resources and module calls that one version has and the other lacks. A guard stands for no object.
func onlyIn(m, other *module.Module) (found []*module.Decl) {
	inOther := map[addr.Address]bool{}
	for _, address := range withState(other) {
		inOther[address] = true
	}
	for _, address := range withState(m) {
		if inOther[address] {
			continue
		}
		if _, isGuard := deployment.GuardAt(m, address); !isGuard && m.Lookup(address) != nil {
			found = append(found, m.Lookup(address))
		}
	}
	return found
}

func withState(m *module.Module) []addr.Address {
	return slices.Concat(m.Declared("resource"), m.Declared("module"))
}

// departures returns the moved and removed blocks that count. One that was there before and names
// only a part, such as a resource that was once taken out of a module call, says nothing about the rest.
func (v *versions) departures() []module.Departure {
	earlier := v.before.Departures()
	return slices.DeleteFunc(v.now.Departures(), func(d module.Departure) bool { return !d.IsWhole && slices.Contains(earlier, d) })
}

func (v *versions) leftUnrecorded() (left []side) {
	gone := onlyIn(v.before, v.now)
	if gone == nil {
		return nil
	}
	departs := map[addr.Address]bool{}
	for _, d := range v.departures() {
		departs[d.From] = true
	}
	for _, d := range gone {
		end := v.now.Moves().Destination(d.Address)
		isRecordedElsewhere := !v.now.IsTaken(end) && v.index.IsTaken(v.now, end)
		if !v.now.Declares(end) && !departs[end] && !isRecordedElsewhere {
			left = append(left, side{Decl: d, end: end})
		}
	}
	return left
}

func (v *versions) cameUnrecorded() (came []side) {
	departures := v.departures()
	for _, d := range onlyIn(v.now, v.before) {
		if !slices.ContainsFunc(v.now.Moves().Origins(d.Address), v.before.Declares) || v.onlyGainsParts(d.Address, departures) {
			came = append(came, side{Decl: d, end: start(d.Address, departures)})
		}
	}
	return came
}

// onlyGainsParts holds for a module call into which single resources move. The rest of it may still have had another name.
func (v *versions) onlyGainsParts(call addr.Address, departures []module.Departure) bool {
	return call.Kind == addr.KindModule && !slices.ContainsFunc(departures, func(d module.Departure) bool { return d.To == call && d.From.Kind == addr.KindModule })
}

// start follows moved blocks back from an address. The engines allow only one move to each, so a new one must lead there.
func start(address addr.Address, departures []module.Departure) addr.Address {
	for range departures { // they may form a cycle
		at := slices.IndexFunc(departures, func(d module.Departure) bool { return d.IsWhole && d.To == address })
		if at < 0 {
			break
		}
		address = departures[at].From
	}
	return address
}
