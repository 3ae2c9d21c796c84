package driver

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/plan"
)

// placedFix is an applied fix at one call of its module.
type placedFix struct {
	rewrite.Item
	dir, call string
	resource  string // its resource's address after all fixes; "" if it is about no existing resource
}

// fixesIn returns the fixes that a plan of the root covers.
func (r *root) fixesIn(made *plan.Plan) (fixes []placedFix) {
	for _, result := range r.reaches {
		items, calls := appliedIn(result), r.callsOf(made, result.Dir)
		moves, isNew := map[string]string{}, map[string]bool{}
		for _, item := range items {
			for _, move := range item.Moves {
				moves[move.From] = move.To
			}
			for _, marker := range item.Creates {
				isNew[marker] = true
			}
		}
		for _, item := range items {
			resource := ""
			if isResource(item.Address) && !isNew[item.Address] {
				resource = lastAddress(moves, item.Address)
			}
			for _, call := range calls {
				fixes = append(fixes, placedFix{item, result.Dir, call, resource})
			}
		}
	}
	return fixes
}

func isResource(address string) bool {
	first, _, dotted := strings.Cut(address, ".")
	return dotted && !slices.Contains([]string{"data", "ephemeral", "var", "module", "output"}, first)
}

func lastAddress(moves map[string]string, address string) string {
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
	mayDrift := map[string]bool{}
	for _, fix := range fixes {
		if fix.Grade == rewrite.GradeReview && len(fix.Updates)+len(fix.Creates) == 0 {
			mayDrift[plan.Address(fix.call, fix.resource)] = true
		}
	}
	allowed := plan.Allowed{}
	for _, fix := range fixes {
		effects := allowed[fix.call]
		for _, move := range fix.Moves {
			effects.Moves = append(effects.Moves, plan.Move(move))
		}
		effects.Creates = append(effects.Creates, fix.Creates...)
		for _, resource := range fix.Updates {
			if !mayDrift[plan.Address(fix.call, resource)] {
				effects.Updates = append(effects.Updates, resource)
			}
		}
		allowed[fix.call] = effects
	}
	return allowed
}
