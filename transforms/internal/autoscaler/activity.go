package autoscaler

import (
	"cmp"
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

func (f *finder) has(scaler *module.Decl, s setting) bool {
	if value := f.Flow.Definition(at(scaler, s.path)); value.Exists() && !value.IsNull() {
		return spell(f.Flow, value) == s.value
	}
	return s.isDefault && (s.block == "" || scaler.Setting(addr.MustParsePath(s.block)).Exists())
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
	calls := f.Flow.Callers()
	for call := range calls {
		if !f.areEqual(f.valuesIn(call, bounds)) {
			calls = nil
		}
	}
	return calls != nil || f.areEqual(f.Flow.Values(bounds))
}

// areEqual takes an absent end for 1, as Kubernetes does.
func (f *finder) areEqual(bounds []flow.Value) bool {
	spelled := make([]string, len(bounds))
	for i, bound := range bounds {
		spelled[i] = cmp.Or(spell(f.Flow.About(bound.Scope), bound.Expr), "1")
	}
	return len(slices.Compact(spelled)) == 1 || f.areEqualInTable(bounds)
}

// valuesIn returns what some values are in the call at a position among Callers: a variable gives way to its argument or its default.
func (f *finder) valuesIn(call int, values []syntax.Expr) (found []flow.Value) {
	for _, e := range values {
		v := f.Flow.Value(f.Flow.Definition(e))
		if source := v.Source(); source.Kind == flow.Variable && source.Rest.IsEmpty() {
			choices := []flow.Value{source.Parts()[call], f.Flow.Value(source.Decl.Get("default")), v}
			v = choices[slices.IndexFunc(choices, flow.Value.Exists)]
		}
		found = append(found, v)
	}
	return found
}
