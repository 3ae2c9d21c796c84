package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// ScriptAddresses follows the module's moved blocks in the commands of scripts.
//
//	terraform taint null_resource.a  →  terraform taint terraform_data.a
var ScriptAddresses = followInScripts(NullResource)

// followInScripts makes the transform for the moves that another declares.
func followInScripts(mover rewrite.Transform) rewrite.Transform {
	t := rewrite.Transform{Name: refactor.ScriptMender, OptIn: true, Group: Legacy, EditsScripts: true, Moves: mover.Moves}
	for _, types := range mover.Moves {
		t.Needles = append(t.Needles, syntax.Needle{Word: types.From})
	}
	t.Run = func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, types := range mover.Moves {
			found = append(found, scriptFollower{p, mover.Name, types}.findings()...)
		}
		return found
	}
	return t
}

// scriptFollower finds the mentions of one type's moves in one module.
type scriptFollower struct {
	*rewrite.Pass
	mover string // the transform that makes these moves
	types rewrite.TypeMove
}

// findings covers the old addresses whose moved blocks lead to the new type, also by way of a rename.
func (p scriptFollower) findings() (found []rewrite.Finding) {
	seen := map[addr.Address]bool{}
	for _, moved := range deployment.Retyped(p.Module, p.types.From) {
		for _, from := range append(p.Module.Moves().Origins(moved.From), moved.From) {
			if seen[from] || !p.successor(p.Module.Dir, from).Exists() {
				continue
			}
			seen[from] = true
			for _, group := range p.Deployments.ScriptsNaming(p.Module.Dir, from) {
				found = append(found, p.findingsAt(group)...)
			}
		}
	}
	return found
}

// successor returns the resource of the new type that an old address has become in a module, if any.
func (p scriptFollower) successor(dir string, old addr.Address) addr.Address {
	m := p.Module
	if dir != m.Dir {
		m = p.ModuleAfter(p.mover, dir)
	}
	to := deployment.Successor(m, old)
	_, isGuard := deployment.GuardAt(m, old)
	if !old.IsResourceOf(p.types.From) || !to.IsResourceOf(p.types.To) || m.Lookup(old) != nil && !isGuard || m.Lookup(to) == nil {
		return addr.Address{}
	}
	return to
}

// findingsAt returns the findings on mentions that may mean the same modules. Of those, the first that can reports them.
func (p scriptFollower) findingsAt(mentions []script.Mention) (found []rewrite.Finding) {
	from := mentions[0].Address
	dirs, isCertain := p.Deployments.ModulesMeantBy(p.Module.Dir, mentions[0])
	own, isMeant := slices.BinarySearch(dirs, p.Module.Dir)
	if !isMeant || !p.Deployments.IsInRepoOf(p.Module.Dir, mentions[0]) {
		return nil
	}
	for _, dir := range slices.Backward(dirs[:own]) {
		if p.RunsIn(refactor.ScriptMender, dir) && p.successor(dir, from).Exists() {
			return nil
		}
	}
	to := p.successor(p.Module.Dir, from)
	other := slices.IndexFunc(dirs, func(dir string) bool { return p.successor(dir, from) != to })
	for _, m := range mentions {
		file := p.Deployments.ScriptOf(m)
		if m.Role == script.NoArgument || file == nil {
			continue
		}
		at := file.Range(m.Start, m.Start+len(from.String()))
		f := rewrite.Safe(at, from.String()+" has moved", edit.Replace(at, to.String())).Titled("writes " + to.String())
		f.Script = file
		switch outside := p.Deployments.DirOutside(m); {
		case outside.IsModule:
			f.Raise(rewrite.GradeManual, at, "the command may run in "+outside.Dir+", which is outside this repository; write "+to.String()+" if it means the resource in "+p.Deployments.Show(p.Module.Dir))
		case other >= 0:
			f.Raise(rewrite.GradeManual, at, from.String()+" may mean the resource in "+p.Deployments.Show(p.Module.Dir)+", which is now "+to.String()+", or the one in "+
				p.Deployments.Show(dirs[other])+", which is not; migrate both in one run, or name the directory with -chdir")
		case m.Role == script.MoveOperand && !p.movesToo(m.OtherOperand):
			f.Raise(rewrite.GradeManual, at, from.String()+" is now "+to.String()+", but `state mv` takes two addresses of one type, and the other has not moved; "+
				"remove the command if every state has run it, or change both")
		case m.Role == script.MoveOperand:
			f.Raise(rewrite.GradeReview, at, "a state in which this `state mv` has yet to run must apply the move first")
		case outside.Dir != "":
			f.Raise(rewrite.GradeReview, at, "the command may run in "+outside.Dir+", which is no directory of this repository; check that the configuration there has the move")
		case !isCertain:
			f.Raise(rewrite.GradeReview, at, "tfmend cannot tell in which directory the command runs; every module of this repository that it could mean has the same move")
		}
		if m.Role == script.StateOperand {
			f.Raise(rewrite.GradeReview, at, "this command ignores moved blocks, so it fails with the new address until the move is applied; apply it in every state first")
		}
		found = append(found, f)
	}
	return found
}

func (p scriptFollower) movesToo(operand *script.Mention) bool {
	if operand == nil {
		return false
	}
	dirs, _ := p.Deployments.ModulesMeantBy(p.Module.Dir, *operand)
	return len(dirs) > 0 && !slices.ContainsFunc(dirs, func(dir string) bool { return !p.successor(dir, operand.Address).Exists() })
}
