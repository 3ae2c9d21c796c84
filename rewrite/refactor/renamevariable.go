package refactor

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// variable follows all that gives a variable its value.
func (r renaming) variable() {
	x, dir := r.Deployments, r.Module.Dir
	r.eachCall(func(_ *flow.Flow, call *module.Decl) {
		for _, b := range call.All {
			r.renameArg(b)
		}
	})
	for _, file := range r.Module.Files() {
		if file.Test {
			r.variableInTest(file)
		}
	}
	isSet := r.varFiles()
	r.gradeByUnseenCallers("sets " + r.from.Name)
	if !x.IsRunDirectly(dir) {
		return
	}
	scripts, inputs := x.ScriptsSetting(dir, r.from.Name), x.UnitInputs(dir, r.from.Name)
	r.review(scripts, "may set "+r.from.Name+" with TF_VAR_ or -var; change the name to "+r.to.Name+" there")
	r.review(inputs, "may be a Terragrunt input for "+r.from.Name+"; change the name to "+r.to.Name+" there")
	r.review(x.ScriptsSettingAny(dir), "builds a name after TF_VAR_; if it can be "+r.from.Name+", make it "+r.to.Name)
	r.review(x.TerratestVars(dir, r.from.Name), "may set "+r.from.Name+" in a Terratest; change the name to "+r.to.Name+" there")
	r.review(x.VarFileSources(dir, r.from.Name), "may set "+r.from.Name+" in what a variable file is made from; change the name to "+r.to.Name+" there")
	r.review(x.UnseenVarFiles(dir), "passes a variable file that tfmend cannot find; if it sets "+r.from.Name+", change the name to "+r.to.Name+" there")
	r.review(slices.Concat(x.ScriptsSetting(dir, r.to.Name), x.UnitInputs(dir, r.to.Name)), "may already set "+r.to.Name+"; check that the renamed variable may take that value")
	switch isDeployed := r.Flow.IsRoot() || x.Units(dir) != nil; {
	case x.PlansRemotely(deployment.At(dir)):
		r.f.Raise(rewrite.GradeReview, r.f.At, "a remote workspace may set "+r.from.Name+"; change the name to "+r.to.Name+" there")
	case isDeployed && !isSet && len(scripts)+len(inputs) == 0 && !r.Module.Lookup(r.from).Get("default").Exists():
		r.f.Raise(rewrite.GradeReview, r.f.At, r.from.String()+" has no default, and nothing in the repository sets it; change the name to "+r.to.Name+" wherever its value comes from")
	}
}

// renameArg renames the argument by which a block sets the variable, if it has one.
func (r renaming) renameArg(b *syntax.Block) {
	if taken := b.Arg(r.to.Name); taken != nil {
		r.refuseSet(b.File, taken.NameRange)
	} else if arg := b.Arg(r.from.Name); arg != nil {
		r.renameKey(b.File, arg.NameRange)
	}
}

func (r renaming) refuseSet(file *syntax.File, at hcl.Range) {
	r.f.RaiseIn(rewrite.GradeManual, file, at, r.to.Name+" is already set here, and the renamed variable would take that value; remove it, or choose another name")
}

// varFiles reports whether any variable file sets the variable.
func (r renaming) varFiles() (isSet bool) {
	x, dir := r.Deployments, r.Module.Dir
	for _, file := range x.VarFilesWith(dir, r.from.Name, r.to.Name) {
		names, isValid := file.Assigned()
		at, setsOld := names[r.from.Name]
		review := func(reason string) { r.f.RaiseIn(rewrite.GradeReview, file.File, at, reason) }
		taken, setsNew := names[r.to.Name]
		isSet = isSet || setsOld
		switch {
		case !isValid || file.Src == nil:
			r.review([]string{x.Show(file.Path)}, "cannot be read as a variable file; if it sets "+r.from.Name+", change the name to "+r.to.Name+" there")
		case setsOld && file.IsForBackend:
			review("a file that seems to be for -backend-config sets " + r.from.Name + "; change the name to " + r.to.Name + " if it is a variable file too")
		case setsNew && file.IsOwn && !file.IsForBackend:
			r.refuseSet(file.File, taken)
		case !setsOld && !setsNew, file.IsForBackend:
		case setsNew:
			r.f.RaiseIn(rewrite.GradeReview, file.File, taken, "a shared variable file already sets "+r.to.Name+"; check that the renamed variable may take that value")
		case !file.IsOwn && x.OtherRootWith(dir, r.from) != "":
			review("a variable file sets " + r.from.Name + ", perhaps for the module in " + x.Show(x.OtherRootWith(dir, r.from)) + "; if this module reads it, set " + r.to.Name + " there as well")
		default:
			r.renameKey(file.File, at)
		}
	}
	return isSet
}

// variableInTest renames what a test file sets. Its top-level values go to every run, whatever module that tests.
func (r renaming) variableInTest(file *module.File) {
	isForUs, isShared := file.Runner == r.Module.Dir, false
	for _, run := range r.testBlocks(file, "run") {
		switch tested := r.Flow.Tested(run); {
		case tested == r.Module.Dir:
			isForUs = true
			for _, b := range run.Nested("variables") {
				r.renameArg(b)
			}
		case !r.setsVariable(run) && (tested == "" || r.Deployments.Module(tested).Declares(r.from)):
			isShared = true
		}
	}
	switch {
	case isForUs && isShared:
		r.copySharedValue(file)
	case isForUs:
		r.renameTopValue(file)
	}
}

func (r renaming) testBlocks(file *module.File, kind string) []*syntax.Block {
	return slices.DeleteFunc(r.Module.TestBlocks(kind), func(b *syntax.Block) bool { return b.File != file.File })
}

func (r renaming) setsVariable(run *syntax.Block) bool {
	return slices.ContainsFunc(run.Nested("variables"), func(b *syntax.Block) bool { return b.Arg(r.from.Name) != nil })
}

// renameTopValue renames a value of the whole file, and with it the references in the runs of other modules.
func (r renaming) renameTopValue(file *module.File) {
	for _, b := range r.testBlocks(file, "variables") {
		r.renameArg(b)
	}
	for _, b := range r.testBlocks(file, "variable") {
		if module.AddressOf(b) == r.from {
			relabel(r.f, b, r.from, r.to)
		}
	}
	for _, ref := range r.Module.TestReferences(r.from.Name) {
		b := ref.Arg.Block
		readsOwnValue := r.setsVariable(b.Top()) && b.Kind != "variables"
		if ref.Address == r.from && b.File == file.File && !readsOwnValue {
			r.renameStep(b.File, ref.Subject[len(ref.Subject)-1])
		}
	}
}

// copySharedValue sets the new name beside the old one, which another module of the file still takes.
func (r renaming) copySharedValue(file *module.File) {
	for _, b := range r.testBlocks(file, "variables") {
		switch old, taken := b.Get(r.from.Name), b.Arg(r.to.Name); {
		case taken != nil && (!old.Exists() || taken.Value.Text() != old.Text()):
			r.refuseSet(b.File, taken.NameRange)
		case taken == nil && old.Exists():
			r.f.Edit(edit.AddArg(b, edit.Arg{Name: r.to.Name, Code: edit.Code(old)}))
		}
	}
	for _, b := range r.testBlocks(file, "variable") {
		if module.AddressOf(b) == r.from {
			r.f.Raise(rewrite.GradeReview, b.Header, "a test declares "+r.from.String()+" for another module too; declare "+r.to.String()+" beside it")
		}
	}
}
