package transforms

import (
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/redeploy"
)

// timestampsForLocalModules mends a timestamp() that goes into a called module, where only the triggers of ECS services take it.
func timestampsForLocalModules(p *rewrite.Pass) (found []rewrite.Finding) {
	for _, b := range p.Module.BlocksCalling("timestamp", "uuid") {
		for arg := range b.AllArgs() {
			for e := range arg.Value.All() {
				if (b.Kind == "module" || b.Kind == "locals") && isStampForCallee(p.Flow.Value(e)) {
					f := toPlanTimestamp(e)
					refactor.RaiseFloor(p, &f, redeploy.PlanTimestamp)
					found = append(found, f)
				}
			}
		}
	}
	return found
}

// isStampForCallee reports whether a value is a call that no plan knows, and ends up in nothing but the triggers of services in other modules.
func isStampForCallee(call flow.Value) (reaches bool) {
	if _, args := call.Call(); !analysis.IsApplyTimeCall(call.Expr) || len(args) > 0 {
		return false
	}
	for v := range flow.Walk([]flow.Value{call}, func(v flow.Value) []flow.Value {
		on := v.Onward()
		return slices.Concat(on.Next, on.Decided)
	}) {
		owner := v.Scope.Module.Owner(v.Arg.Block.Top())
		switch {
		case v.Onward().Argument == nil, v.Arg.Block.Kind == "locals", v.Arg.Name == "for_each" && !v.Path.IsEmpty(), v.Arg.Block.Top().Kind == "variable":
		case owner == nil:
			return false
		case v.Scope.Callee(owner.Address) != nil, owner.Kind == "output" && v.Scope != call.Scope:
		case v.Scope != call.Scope && owner.Address.IsResourceOf(redeploy.Service) && v.Arg.Name == "triggers" && redeploy.Forces(owner):
			reaches = true
		default:
			return false
		}
	}
	return reaches
}

// isMendedAtCaller reports whether this run mends a call that stands in another module.
func isMendedAtCaller(p *rewrite.Pass, call syntax.Expr) bool {
	caller := p.Deployments.Module(filepath.Dir(call.File().Path))
	return caller.Dir != p.Module.Dir && p.Deployments.IsInScope(caller.Dir) && p.MayEdit(call.File()) && isStampForCallee(p.Flow.In(caller).Value(call))
}
