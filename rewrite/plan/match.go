package plan

import (
	"fmt"
	"slices"
	"strings"
)

// Allowed holds what the fixes announced, by module call path.
type Allowed map[string]Effects

// Effects is what the fixes in one module announced. All names are resources within it.
type Effects struct {
	Moves   []Move
	Creates []string // markers, whose creation is allowed
	Updates []string // resources that may be updated in place
}

// AllowUpdate announces an update in place of the resource at an address in a plan.
func (a Allowed) AllowUpdate(in *Plan, address string) error {
	if bare := withoutKeys(address); bare != address {
		return fmt.Errorf("%s names an instance; give its resource, %s", address, bare)
	}
	for _, c := range in.changes {
		if c.id.resource != "" && Address(c.id.module, c.id.resource) == address {
			effects := a[c.id.module]
			effects.Updates = append(effects.Updates, c.id.resource)
			a[c.id.module] = effects
			return nil
		}
	}
	return fmt.Errorf("the plan has no resource %s; give its full address, such as module.app.aws_ecs_service.main", address)
}

// Move is a change of a resource's address within its module.
type Move struct{ From, To string }

// formerNames returns a resource's name, then those that it had along a chain of moves.
func (e Effects) formerNames(resource string) []string {
	names := []string{resource}
	for i := 0; i < len(names); i++ {
		for _, move := range e.Moves {
			if move.To == names[i] && !slices.Contains(names, move.From) {
				names = append(names, move.From)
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
			for _, name := range allowed[c.id.module].formerNames(c.id.resource)[1:] {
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

// Infer stands in for the announcements when there are only the plans. A
// terraform_data that is new to the configuration is the successor of a
// null_resource that left it, or else, if it has no provisioners, a marker.
// No update is ever inferred.
func Infer(before, after *Plan) Allowed {
	if before == nil {
		before = &Plan{}
	}
	allowed := Allowed{}
	successors := inferMoves(before, after)
	for id, config := range after.resources {
		if config.Type != "terraform_data" || before.resources[id] != nil {
			continue
		}
		effects := allowed[id.module]
		if from, moved := successors[id]; moved {
			effects.Moves = append(effects.Moves, Move{From: from, To: id.resource})
		} else if len(config.Provisioners) == 0 {
			effects.Creates = append(effects.Creates, id.resource)
		}
		allowed[id.module] = effects
	}
	return allowed
}

// inferMoves returns the former name of each terraform_data that has one.
func inferMoves(before, after *Plan) map[resourceID]string {
	former := map[resourceID]string{}
	succeeded := map[resourceID]bool{}
	link := func(from, to resourceID) {
		left := strings.HasPrefix(from.resource, "null_resource.") && before.resources[from] != nil && after.resources[from] == nil
		arrived := strings.HasPrefix(to.resource, "terraform_data.") && before.resources[to] == nil
		if left && arrived && from.module == to.module && !succeeded[from] && former[to] == "" {
			former[to], succeeded[from] = from.resource, true
		}
	}
	// The evidence, strongest first: the state, the name, the planned values.
	var gone, added []*change
	for _, p := range match(before.changes, after.changes, nil) {
		switch {
		case p.before != nil && p.after != nil:
			link(p.before.id, p.after.id)
		case p.before != nil && p.before.resourceType == "null_resource":
			gone = append(gone, p.before)
		case p.after != nil && p.after.resourceType == "terraform_data":
			added = append(added, p.after)
		}
	}
	for _, c := range added {
		link(resourceID{c.id.module, "null_resource." + strings.TrimPrefix(c.id.resource, "terraform_data.")}, c.id)
	}
	values := differ{before.clock, after.clock}
	for _, old := range gone {
		for _, c := range added {
			if !succeeded[old.id] && c.addressAs(old.id.resource) == old.address && len(values.between(old.asTypeOf(c), c)) == 0 &&
				provisioners(before, old.id) == provisioners(after, c.id) {
				link(old.id, c.id)
			}
		}
	}
	return former
}

func provisioners(p *Plan, id resourceID) int {
	if config := p.resources[id]; config != nil {
		return len(config.Provisioners)
	}
	return 0
}
