package autoscaler

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/instances"
)

// suspensions are the switches that together stop an aws_appautoscaling_target.
var suspensions = []string{"dynamic_scaling_in_suspended", "dynamic_scaling_out_suspended", "scheduled_scaling_suspended"}

// runs says whether an autoscaler is at work: in all its instances, behind a switch, or never.
func (f *finder) runs(scaler *module.Decl) instances.Presence {
	var suspended []syntax.Expr
	for _, name := range suspensions {
		suspended = append(suspended, f.Flow.Definition(at(scaler, "suspended_state[0]."+name)))
	}
	isOff := func(e syntax.Expr) bool { return !e.Exists() || e.IsNull() || e.Is(false) }
	isUnsure := func(e syntax.Expr) bool { return !e.Is(true) || e.Arg.Block.Kind == "content" }
	switch enabled := f.Flow.Definition(scaler.Get("enabled")); {
	case enabled.Is(false), instances.Of(f.Pass, scaler) == instances.None, !slices.ContainsFunc(suspended, isUnsure):
		return instances.None
	case !isOff(enabled) && !enabled.Is(true), !slices.ContainsFunc(suspended, isOff):
		return instances.Optional
	}
	return instances.Some
}

// coversAll reports whether every instance of a resource is sure to have the autoscaler.
func (f *finder) coversAll(scaler, r *module.Decl) bool {
	return instances.Mirrors(f.Pass, scaler, r) || instances.Of(f.Pass, scaler) == instances.Some && instances.AtMostOne(f.Pass, r)
}

// setsBounds is false only for the -1 by which a schedule leaves a size alone. An absent size is 0.
func (f *finder) setsBounds(schedule *module.Decl) bool {
	return spell(f.Flow, schedule.Get("min_size")) != "-1" || spell(f.Flow, schedule.Get("max_size")) != "-1"
}

// isFixed reports whether the ends of a range are sure to be one number: here, or in every call of the module.
func (f *finder) isFixed(bounds []syntax.Expr) bool {
	if !slices.ContainsFunc(bounds, syntax.Expr.Exists) {
		return false
	}
	if areEqual(bounds, func(bound syntax.Expr) string { return spell(f.Flow, bound) }) || f.areEqualInTable(f.Flow, bounds) {
		return true
	}
	calls := f.Flow.Callers()
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(call flow.Call) bool {
		return !areEqual(bounds, func(bound syntax.Expr) string { return f.spellIn(call, bound) }) &&
			!f.areEqualInTable(f.Flow.About(call.Scope), f.passedIn(call, bounds))
	})
}

// areEqual takes an absent end for 1, as Kubernetes does.
func areEqual(bounds []syntax.Expr, spelling func(syntax.Expr) string) bool {
	spelled := make([]string, len(bounds))
	for i, bound := range bounds {
		spelled[i] = "1"
		if bound.Exists() {
			spelled[i] = spelling(bound)
		}
	}
	return len(slices.Compact(spelled)) == 1
}

// passedIn returns what a call passes for some values, or nil unless each is a variable that it sets.
func (f *finder) passedIn(call flow.Call, values []syntax.Expr) (passed []syntax.Expr) {
	for _, value := range values {
		ref, _ := module.PathRef(f.Flow.Definition(value))
		if ref.Address.Kind != addr.KindVariable || len(ref.Rest) > 0 || !call.Get(ref.Address.Name).Exists() {
			return nil
		}
		passed = append(passed, call.Get(ref.Address.Name))
	}
	return passed
}

// spellIn spells a variable by the value that it has in a call.
func (f *finder) spellIn(call flow.Call, value syntax.Expr) string {
	ref, _ := module.PathRef(f.Flow.Definition(value))
	variable := f.Module.Lookup(ref.Address)
	switch {
	case ref.Address.Kind != addr.KindVariable || len(ref.Rest) > 0 || variable == nil:
		return spell(f.Flow, value)
	case call.Get(ref.Address.Name).Exists():
		return spell(f.Flow.About(call.Scope), call.Get(ref.Address.Name))
	case variable.Get("default").Exists():
		return spell(f.Flow, variable.Get("default"))
	}
	return spell(f.Flow, value)
}
