package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/target"
)

// sight is what plans have shown of the value that a review fix is in doubt about. Of several, the last one here counts.
type sight int

const (
	absent sight = iota // a resource without instances, which has no state to lose
	shown
	hidden
)

// fixKey is the same for one fix in all deployments. Modules may share a file.
type fixKey struct {
	dir string
	id  rewrite.ItemID
}

// sights returns what two plans that agree have shown for each fix that is in doubt.
func sights(t *target.Target, after *plan.Plan, fixes []placedFix) map[fixKey]sight {
	found := map[fixKey]sight{}
	for _, fix := range fixes {
		if key := (fixKey{fix.module.Dir, fix.ID}); fix.Doubt != rewrite.NoDoubtForPlans {
			found[key] = max(found[key], sightOf(t, after, fix))
		}
	}
	return found
}

func sightOf(t *target.Target, after *plan.Plan, fix placedFix) sight {
	switch {
	case fix.Doubt == rewrite.DoubtOfResult && (t.Before.Plan == nil || !plan.Shows(t.Before.Plan, after, fix.original(), resultsOf(fix.Address), fix.sinks)):
		return hidden
	case fix.Doubt == rewrite.DoubtOfInstances && fix.resource.Exists() && !after.HasState(fix.resource):
		return absent
	case fix.Doubt == rewrite.DoubtOfInstances && (engine.SkipsRefresh(t.Args) || engine.ForcesReplacement(t.Args)):
		return hidden
	}
	return shown
}

// resultsOf returns the attributes of which each stands for all that a data source gives.
func resultsOf(source addr.Address) []string {
	return append(slices.Clone(schema.ComputationOf(source).Results), "rendered")
}

// doubtsAbout says why plans that agree still prove nothing.
func doubtsAbout(t *target.Target, after *plan.Plan, fixes []placedFix, hasState bool) (doubts []string) {
	doubts = t.Doubts()
	if after.Incomplete() || t.Before.Plan != nil && t.Before.Plan.Incomplete() {
		doubts = append(doubts, incompletePlan)
	}
	for _, result := range t.Modules {
		if t.CallsOf(after, result.Dir) == nil {
			doubts = append(doubts, "its plan does not include the module in "+result.Dir)
		}
	}
	if !hasState {
		return append(doubts, "it has no state. Check the workspace and the backend, or apply first")
	}
	if names := stateless(after, fixes); names != nil {
		doubts = append(doubts, fmt.Sprintf("it has no state for %s: never applied, or without instances", listed(names)))
	}
	if names := dropped(after, fixes); names != nil && !after.Incomplete() {
		doubts = append(doubts, fmt.Sprintf("its plans delete %s, which hides what the fix does there. Check its variables, or apply that change first", listed(names)))
	}
	return doubts
}

func listed(names []string) string {
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// stateless returns the fixed resources that the state should hold, and does not.
func stateless(after *plan.Plan, fixes []placedFix) (names []string) {
	var switchedOff []string
	planned, anyInState := after.Planned(), false
	for _, fix := range fixes {
		switch {
		case !fix.resource.Exists():
		case after.HasState(fix.resource):
			anyInState = true
		case planned[fix.resource]:
			names = append(names, fix.resource.String())
		default:
			switchedOff = append(switchedOff, fix.resource.String())
		}
	}
	// A resource with count = 0 has nothing to lose here, but alone it proves nothing.
	if !anyInState {
		names = append(names, switchedOff...)
	}
	return names
}

// dropped returns the fixed resources, and the users of fixed data sources, that lose an instance.
// The plans agree, so the second speaks for both.
func dropped(after *plan.Plan, fixes []placedFix) (names []string) {
	deleted, lastOf := after.Deleted(), map[addr.Absolute]addr.Absolute{}
	for _, fix := range fixes {
		lastOf[fix.original()] = fix.resource
	}
	for _, fix := range fixes {
		concerned := []addr.Absolute{fix.resource, fix.original()}
		for _, sink := range fix.sinks {
			if fix.Address.Kind == addr.KindData {
				concerned = append(concerned, sink.Of, lastOf[sink.Of])
			}
		}
		for _, resource := range concerned {
			if deleted[resource] {
				names = append(names, resource.String())
			}
		}
	}
	return names
}
