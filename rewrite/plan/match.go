package plan

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Allowed holds what the fixes announced, by module call path.
type Allowed map[addr.CallPath]Effects

// Effects is what the fixes in one module announced.
type Effects struct {
	Moves           []addr.Move
	Renames         []addr.Rename
	PrintsAtDestroy []addr.Address // resources whose destroy provisioners print their values
	Creates         []addr.Address // markers, whose creation is allowed
	Updates         []addr.Address // resources that may be updated in place
	// Ignores holds, by resource, the attributes whose pending changes may vanish.
	Ignores map[addr.Address][]addr.Path
}

// AllowUpdate announces an update in place of the resource at an address in a plan.
func (a Allowed) AllowUpdate(in *Plan, address string) error {
	if bare := addr.WithoutKeys(address); bare != address {
		return fmt.Errorf("%s names an instance; give its resource, %s", address, bare)
	}
	resource, _ := addr.ParseAbsolute(address)
	if resource.Kind == addr.KindOutput || !in.Planned()[resource] || resource.String() != address {
		return fmt.Errorf("the plan has no resource %s; give its full address, such as module.app.aws_ecs_service.main", address)
	}
	effects := a[resource.Call]
	effects.Updates = append(effects.Updates, resource.Address)
	a[resource.Call] = effects
	return nil
}

// expectations are the lists of Allowed as sets.
type expectations struct{ creates, updates, printsAtDestroy map[addr.Absolute]bool }

func (a Allowed) index() expectations {
	setOf := func(list func(Effects) []addr.Address) map[addr.Absolute]bool {
		set := map[addr.Absolute]bool{}
		for call, effects := range a {
			for _, address := range list(effects) {
				set[addr.Absolute{Call: call, Address: address}] = true
			}
		}
		return set
	}
	return expectations{
		creates:         setOf(func(e Effects) []addr.Address { return e.Creates }),
		updates:         setOf(func(e Effects) []addr.Address { return e.Updates }),
		printsAtDestroy: setOf(func(e Effects) []addr.Address { return e.PrintsAtDestroy }),
	}
}

// origins holds, for each resource, those that the fixes move to it.
type origins map[addr.Absolute][]addr.Address

func (a Allowed) origins() origins {
	all := origins{}
	for call, effects := range a {
		for _, move := range effects.Moves {
			to := addr.Absolute{Call: call, Address: move.To}
			all[to] = append(all[to], move.From)
		}
	}
	return all
}

// formerNames returns a resource's name, then those that it had along a chain of moves.
func (o origins) formerNames(resource addr.Absolute) []addr.Address {
	names := []addr.Address{resource.Address}
	for i := 0; i < len(names); i++ {
		for _, from := range o[addr.Absolute{Call: resource.Call, Address: names[i]}] {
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
	origins := allowed.origins()
	for i, c := range after {
		if pairs[i].before == nil {
			for _, name := range origins.formerNames(c.id)[1:] {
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
