package verify

import (
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/target"
)

// placedFix is an applied fix at one call of its module.
type placedFix struct {
	rewrite.Item
	module *rewrite.Result
	// resource is the call, and the address that the fixed resource has after all
	// fixes. It has no address if the fix is about no existing resource.
	resource addr.Absolute
	sinks    []plan.Sink // of a data source's result, or of a resource with newly ignored attributes
}

// original returns the address that the fixed block has in the first plan.
func (fix placedFix) original() addr.Absolute {
	return addr.Absolute{Call: fix.resource.Call, Address: fix.Address}
}

// withSinks follows the values that the judge must know the way of.
func (j judge) withSinks(t *target.Target, made *plan.Plan, fixes []placedFix) []placedFix {
	code := sync.OnceValue(func() configuration { return j.configurationOf(t, made) })
	for i, fix := range fixes {
		if fix.Address.Kind == addr.KindData || fix.Ignores != nil {
			fixes[i].sinks = code().sinksOf(fix.original())
		}
	}
	return fixes
}

// fixesIn returns the fixes that a plan of the target covers.
func fixesIn(t *target.Target, made *plan.Plan) (fixes []placedFix) {
	for i, result := range t.Modules {
		items, calls := rewrite.Applied(result.Items), t.CallsOf(made, result.Dir)
		moves, isNew := map[addr.Address]addr.Address{}, map[addr.Address]bool{}
		for _, item := range items {
			for _, move := range item.Moves {
				moves[move.From] = move.To
			}
			for _, marker := range item.Creates {
				isNew[marker] = true
			}
		}
		for _, item := range items {
			var resource addr.Address
			if item.Address.IsResource() && !isNew[item.Address] && !item.RemovesGuard {
				resource = lastAddress(moves, item.Address)
			}
			for _, call := range calls {
				fixes = append(fixes, placedFix{Item: item, module: &t.Modules[i], resource: addr.Absolute{Call: call, Address: resource}})
			}
		}
	}
	return fixes
}

func lastAddress(moves map[addr.Address]addr.Address, address addr.Address) addr.Address {
	for range len(moves) {
		to, moved := moves[address]
		if !moved {
			break
		}
		address = to
	}
	return address
}

// announced gathers what the fixes said that the next plan would do.
func announced(fixes []placedFix) plan.Allowed {
	allowed := plan.NewAllowed()
	for _, fix := range fixes {
		at := func(resource addr.Address) addr.Absolute {
			return addr.Absolute{Call: fix.resource.Call, Address: resource}
		}
		for _, move := range slices.Concat(fix.Moves, fix.Symbols) {
			allowed.Origins[at(move.To)] = append(allowed.Origins[at(move.To)], move.From)
		}
		for _, resource := range fix.PrintsAtDestroy {
			allowed.PrintsAtDestroy[at(resource)] = true
		}
		for _, marker := range fix.Creates {
			allowed.Creates[at(marker)] = true
		}
		for _, resource := range fix.Updates {
			allowed.Updates[at(resource)] = append(allowed.Updates[at(resource)], fix.Sets...)
		}
		for _, rename := range fix.Renames {
			if !slices.Contains(allowed.Renames, rename) {
				allowed.Renames = append(allowed.Renames, rename)
			}
		}
		allowed.Ignores[fix.resource] = append(allowed.Ignores[fix.resource], fix.Ignores...)
		for _, sink := range fix.sinks {
			if sink.Of.Kind == addr.KindOutput {
				allowed.Echoes[fix.resource] = append(allowed.Echoes[fix.resource], sink.Of)
			}
		}
	}
	return allowed
}
