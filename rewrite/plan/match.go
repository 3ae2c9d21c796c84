package plan

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Allowed holds what the fixes announced, by resource. The zero value allows nothing.
type Allowed struct {
	Renames         []addr.Rename
	Origins         map[addr.Absolute][]addr.Address  // what moves to it, or is renamed to it
	Ignores         map[addr.Absolute][]addr.Path     // the attributes whose pending changes may vanish
	Creates         map[addr.Absolute]bool            // markers, whose creation is allowed
	Updates         map[addr.Absolute][]addr.Path     // it may be updated in place, with new values at these paths alone
	Echoes          map[addr.Absolute][]addr.Absolute // the outputs that read a resource with ignored attributes
	PrintsAtDestroy map[addr.Absolute]bool            // its destroy provisioners print its values
}

// NewAllowed returns an Allowed that can be filled.
func NewAllowed() Allowed {
	type set = map[addr.Absolute]bool
	type paths = map[addr.Absolute][]addr.Path
	return Allowed{
		Origins: map[addr.Absolute][]addr.Address{}, Echoes: map[addr.Absolute][]addr.Absolute{},
		Ignores: paths{}, Updates: paths{}, Creates: set{}, PrintsAtDestroy: set{},
	}
}

// AllowUpdate accepts any update in place of the resource at an address in a plan.
func (a Allowed) AllowUpdate(in *Plan, address string) error {
	if bare := addr.WithoutKeys(address); bare != address {
		return fmt.Errorf("%s names an instance; give its resource, %s", address, bare)
	}
	resource, _ := addr.ParseAbsolute(address)
	if resource.Kind == addr.KindOutput || !in.Planned()[resource] || resource.String() != address {
		return fmt.Errorf("the plan has no resource %s; give its full address, such as module.app.aws_ecs_service.main", address)
	}
	a.Updates[resource] = []addr.Path{{}}
	return nil
}

// formerNames returns a resource's name, then those that it had along a chain of moves.
func (a Allowed) formerNames(resource addr.Absolute) []addr.Address {
	names := []addr.Address{resource.Address}
	for i := 0; i < len(names); i++ {
		for _, from := range a.Origins[addr.Absolute{Call: resource.Call, Address: names[i]}] {
			if !slices.Contains(names, from) {
				names = append(names, from)
			}
		}
	}
	return names
}

// A pair is one object in both plans. Either side may be nil.
type pair struct{ before, after *change }

// match pairs the changes of two plans. An object that exists is known by its
// place in the stored state, whatever moves either plan makes. Any other is
// known by its address, traced back through the announced moves.
func match(before, after []*change, allowed Allowed) []pair {
	type key struct{ address, deposed string }
	byOrigin, byAddress := map[key]*change{}, map[key]*change{}
	for _, c := range before {
		byAddress[key{c.address, c.deposed}] = c
		if c.prior.kind != kindNull {
			byOrigin[key{c.origin, c.deposed}] = c
		}
	}
	pairs := make([]pair, len(after))
	taken := map[*change]bool{}
	take := func(p *pair, c *change) {
		if c != nil && p.before == nil && !taken[c] {
			p.before, taken[c] = c, true
		}
	}
	for i, c := range after {
		pairs[i].after = c
		if c.prior.kind != kindNull {
			take(&pairs[i], byOrigin[key{c.origin, c.deposed}])
		}
	}
	for i, c := range after {
		take(&pairs[i], byAddress[key{c.address, c.deposed}])
	}
	for i, c := range after {
		if pairs[i].before == nil {
			take(&pairs[i], byAddress[key{c.addressInFormerCalls(allowed), c.deposed}])
			for _, name := range allowed.formerNames(c.id)[1:] {
				take(&pairs[i], byAddress[key{c.addressAs(name), c.deposed}])
			}
		}
	}
	for _, c := range before {
		if !taken[c] {
			pairs = append(pairs, pair{before: c})
		}
	}
	return pairs
}
