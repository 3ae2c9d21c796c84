package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// ScriptAddresses follows the module's moved blocks in the commands of scripts.
//
//	terraform taint null_resource.a  →  terraform taint terraform_data.a
var ScriptAddresses = rewrite.Transform{
	Name:         move.ScriptMender,
	Needles:      []string{move.OldType},
	OptIn:        true,
	Group:        Legacy,
	EditsScripts: true,
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, from := range movedAddresses(p.Module) {
			for _, m := range p.Deployments.ScriptsNaming(p.Module.Dir, from) {
				if f, isOurs := scriptFinding(p, m); isOurs {
					found = append(found, f)
				}
			}
		}
		return found
	},
}

// movedAddresses returns the old addresses whose moved blocks lead to the new type, also by way of a rename.
func movedAddresses(m *module.Module) (addresses []addr.Address) {
	seen := map[addr.Address]bool{}
	for _, moved := range m.MovedFrom(move.OldType) {
		for _, from := range append(m.Moves().Origins(moved.From), moved.From) {
			if !seen[from] && successor(m, from).Exists() {
				seen[from], addresses = true, append(addresses, from)
			}
		}
	}
	return addresses
}

// successor returns the resource of the new type that an old address has become, if any.
func successor(m *module.Module, old addr.Address) addr.Address {
	to := m.Moves().Destination(old)
	if !old.IsResourceOf(move.OldType) || !to.IsResourceOf(move.NewType) || m.Lookup(old) != nil || m.Lookup(to) == nil {
		return addr.Address{}
	}
	return to
}

func scriptFinding(p *rewrite.Pass, m script.Mention) (_ rewrite.Finding, isOurs bool) {
	if m.Role == script.NoArgument {
		return rewrite.Finding{}, false
	}
	dirs, isCertain := p.Deployments.ModulesMeantBy(m)
	file := p.Deployments.ScriptOf(m)
	if file == nil || !slices.Contains(dirs, p.Module.Dir) {
		return rewrite.Finding{}, false
	}
	to := successor(p.Module, m.Address)
	at := file.Range(m.Start, m.Start+len(m.Address.String()))
	f := rewrite.Safe(at, m.Address.String()+" has moved", edit.Replace(at, to.String())).Titled("writes " + to.String())
	f.Script = file
	switch other := slices.IndexFunc(dirs, func(dir string) bool { return successorIn(p, dir, m.Address) != to }); {
	case other >= 0:
		f.Raise(rewrite.GradeManual, at, m.Address.String()+" may mean the resource in "+p.Deployments.Show(p.Module.Dir)+", which is now "+to.String()+", or the one in "+
			p.Deployments.Show(dirs[other])+", which is not; migrate both in one run, or name the directory with -chdir")
	case m.Role == script.MoveOperand && !movesToo(p, m.OtherOperand):
		f.Raise(rewrite.GradeManual, at, m.Address.String()+" is now "+to.String()+", but `state mv` takes two addresses of one type, and the other has not moved; "+
			"remove the command if every state has run it, or change both")
	case m.Role == script.MoveOperand:
		f.Raise(rewrite.GradeReview, at, "a state in which this `state mv` has yet to run must apply the move first")
	case !isCertain:
		f.Raise(rewrite.GradeReview, at, "tfmend cannot tell in which directory the command runs; every module of this repository that it could mean has the same move")
	}
	return f, true
}

func successorIn(p *rewrite.Pass, dir string, old addr.Address) addr.Address {
	if dir == p.Module.Dir {
		return successor(p.Module, old)
	}
	return successor(p.ModuleAfter(NullResource.Name, dir), old)
}

func movesToo(p *rewrite.Pass, operand *script.Mention) bool {
	if operand == nil {
		return false
	}
	dirs, _ := p.Deployments.ModulesMeantBy(*operand)
	return dirs != nil && !slices.ContainsFunc(dirs, func(dir string) bool { return !successorIn(p, dir, operand.Address).Exists() })
}
