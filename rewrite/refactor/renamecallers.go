package refactor

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
)

// eachCall visits the module blocks that call the module, as each engine sees their caller with its tests.
func (r renaming) eachCall(visit func(in *flow.Flow, call *module.Decl)) {
	x, dir := r.Deployments, r.Module.Dir
	r.f.Faults = append(r.f.Faults, x.CallFaults(dir)...)
	for _, callerDir := range x.PossibleCallers(dir) {
		caller := x.Load(callerDir)
		views := caller.Views()
		for _, view := range views {
			for _, address := range view.Declared("module") {
				if call := view.Lookup(address); x.CalleeDir(view, address) == dir && call != nil {
					visit(r.Flow.About(r.Flow.In(view)), call)
					if slices.ContainsFunc(views, func(other *module.Module) bool { return other.Declares(address) && x.CalleeDir(other, address) != dir }) {
						r.f.RaiseIn(rewrite.GradeManual, call.File, call.Header, "Terraform and OpenTofu call different modules as "+address.String()+"; make the .tf and .tofu files agree, and run again")
					}
					r.f.Faults = append(r.f.Faults, caller.Faults()...)
				}
			}
		}
	}
}

// gradeByUnseenCallers names what may use the module's variables and outputs, and cannot be edited. does says what they would do.
func (r renaming) gradeByUnseenCallers(does string) {
	x, dir := r.Deployments, r.Module.Dir
	review := func(reason string) { r.f.Raise(rewrite.GradeReview, r.f.At, reason) }
	for _, caller := range x.UnresolvedCallers(dir) {
		review(caller.Why + "; check whether it " + does)
	}
	joined, references := x.JoinedCalls(dir)
	r.review(joined, "has a call of this module that Terragrunt adds to another; check whether it "+does)
	if r.from.Kind == addr.KindOutput {
		r.review(references, "has code that Terragrunt adds to a caller of this module; check whether it "+does)
	}
	if place := x.StacksComponent(dir); place != "" {
		review("the Stacks component at " + place + " uses this module; check whether it " + does)
	}
	if r.Flow.IsRoot() && x.Units(dir) == nil {
		return
	}
	r.review(x.RemoteCalls(dir), "may call a release of this module; check whether it "+does+" when it gets this change")
	roots := x.Roots(dir)
	switch {
	case len(roots) == 0 || slices.ContainsFunc(roots, func(root deployment.Root) bool { return !x.IsDeployed(root) }):
		review("this module may have callers outside the repository, since not all that use it here keep a state; any that " + does + " must change too")
	case slices.ContainsFunc(roots, func(root deployment.Root) bool { return x.NeighboursAreUnseen(dir, root.Dir) }):
		review("no git repository holds this module, so it may have callers that tfmend has not seen; any that " + does + " must change too")
	}
}
