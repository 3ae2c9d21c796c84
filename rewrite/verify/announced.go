package verify

import (
	"slices"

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
			if item.Address.IsResource() && !isNew[item.Address] {
				resource = lastAddress(moves, item.Address)
			}
			for _, call := range calls {
				fixes = append(fixes, placedFix{item, &t.Modules[i], addr.Absolute{Call: call, Address: resource}})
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
	// An announced update must not cover for another fix that lets drift show on the same resource.
	mayDrift := map[addr.Absolute]bool{}
	for _, fix := range fixes {
		if fix.Grade == rewrite.GradeReview && len(fix.Updates)+len(fix.Creates)+len(fix.Ignores) == 0 {
			mayDrift[fix.resource] = true
		}
	}
	allowed := plan.Allowed{}
	for _, fix := range fixes {
		call := fix.resource.Call
		effects := allowed[call]
		effects.Moves = append(effects.Moves, fix.Moves...)
		effects.PrintsAtDestroy = append(effects.PrintsAtDestroy, fix.PrintsAtDestroy...)
		effects.Creates = append(effects.Creates, fix.Creates...)
		for _, rename := range fix.Renames {
			if !slices.Contains(effects.Renames, rename) {
				effects.Renames = append(effects.Renames, rename)
			}
		}
		for _, resource := range fix.Updates {
			if !mayDrift[addr.Absolute{Call: call, Address: resource}] {
				effects.Updates = append(effects.Updates, resource)
			}
		}
		effects.Ignore(fix.resource.Address, fix.Ignores)
		allowed[call] = effects
	}
	return allowed
}
