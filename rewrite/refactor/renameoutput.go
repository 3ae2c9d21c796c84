package refactor

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// output follows all that reads an output, or stands in for it.
func (r renaming) output() {
	x, dir := r.Deployments, r.Module.Dir
	r.eachCall(func(in *flow.Flow, call *module.Decl) {
		for _, ref := range in.Uses(call.Address) {
			if !ref.Arg.IsStatic() || ref.Arg.Name == "depends_on" {
				r.reads(call.Address, in.Follow(ref, flow.ShapeOf(call)))
			}
		}
		for _, a := range in.Addressing(call.Address) {
			if a.Arg.Block.Kind == "override_module" && a.IsEnd() {
				r.overriddenOutputs(a.Arg.Block.Get("outputs"))
			}
		}
	})
	r.readsOfRuns()
	r.gradeByUnseenCallers("reads " + r.from.Name)
	if r.Flow.IsRoot() || x.Units(dir) != nil {
		r.f.Raise(rewrite.GradeReview, r.f.At, "this is an output of a root module, which remote state or a script may read; the next apply takes "+r.from.Name+" out of the state")
	}
	if x.IsRunDirectly(dir) {
		r.review(x.OutputReaders(dir, r.from.Name), "reads an output "+r.from.Name+"; if it is this one, change the name to "+r.to.Name+" there once this is applied")
	}
}

// reads renames the reads of the output among the uses of an object that holds it, and names those that cannot be followed.
func (r renaming) reads(holder addr.Address, uses []flow.Use) {
	for _, use := range uses {
		file := use.Expr.File()
		key := lookupKey(use)
		name, _ := key.StringLiteral()
		switch {
		case use.Kind == flow.Read && use.Step.Name == r.to.Name, name == r.to.Name: // as try, can and lookup allow
			r.f.RaiseIn(rewrite.GradeReview, file, use.Expr.Range(), r.to.Name+" is already read from "+holder.String()+", where it has been missing; check that this may now get the output's value")
		case use.Kind == flow.Read:
			if use.Step.Name == r.from.Name {
				r.renameStep(file, use.Step)
			}
		case key.Exists():
			if name == r.from.Name {
				r.renameKey(file, key.Inner().Range())
			}
		default:
			r.f.RaiseIn(rewrite.GradeReview, file, use.Expr.Range(),
				holder.String()+" is used whole, so its attribute "+r.from.Name+" becomes "+r.to.Name+" wherever that value goes")
		}
	}
}

// lookupKey returns the literal key, if a use is lookup(INSTANCE, "KEY").
func lookupKey(use flow.Use) syntax.Expr {
	if use.Kind != flow.Escape || !use.Shape.IsInstance() {
		return syntax.Expr{}
	}
	if function, args := use.Expr.Outer().Parent().Call(); function == "lookup" && len(args) > 1 && args[0] == use.Expr.Outer() {
		if _, isLiteral := args[1].StringLiteral(); isLiteral && args[1].Inner().Text()[0] == '"' {
			return args[1]
		}
	}
	return syntax.Expr{}
}

// overriddenOutputs renames the key by which a test stands in for the output.
func (r renaming) overriddenOutputs(outputs syntax.Expr) {
	items, isLiteral := outputs.Object()
	if outputs.Exists() && (!isLiteral || outputs.ComputedKeys() != nil) {
		r.f.RaiseIn(rewrite.GradeReview, outputs.File(), outputs.Range(), "a test computes the outputs that stand in for this module's; change "+r.from.Name+" to "+r.to.Name+" in them")
	}
	for _, item := range items {
		if item.Name == r.from.Name {
			r.renameKey(outputs.File(), item.Key.Range())
		}
	}
}

// readsOfRuns follows run.NAME.OUTPUT, by which a test reads what an earlier run of the module gave.
func (r renaming) readsOfRuns() {
	for _, run := range r.Module.TestBlocks("run") {
		if len(run.Labels) != 1 || r.Flow.Tested(run) != r.Module.Dir {
			continue
		}
		result := addr.Resource("run", run.Labels[0]) // it is written as a resource is
		for _, ref := range r.Module.TestReferences(result.Name) {
			if ref.Address == result && ref.File() == run.File {
				r.reads(result, r.Flow.Follow(ref, flow.Shape{}))
			}
		}
	}
}
