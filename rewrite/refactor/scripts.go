package refactor

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/script"
)

// ScriptMender is the name of the transform that rewrites addresses in scripts.
const ScriptMender = "script-addresses"

// canMend reports whether ScriptMender follows a move. It leaves those within one type.
func canMend(move addr.Move) bool { return move.From.Type != move.To.Type }

// gradeByScripts makes a move review unless every script that may mean the resource is known to work after it.
func gradeByScripts(p *rewrite.Pass, f *rewrite.Finding, from, to addr.Address) {
	for _, group := range p.Deployments.ScriptsNaming(p.Module.Dir, from) {
		dirs, isCertain := p.Deployments.ModulesMeantBy(p.Module.Dir, group[0])
		_, isMeant := slices.BinarySearch(dirs, p.Module.Dir)
		if p.Runs(ScriptMender) && len(dirs) > 0 && !isMeant && !group[0].NameIsOpen && p.Deployments.IsInRepoOf(p.Module.Dir, group[0]) {
			continue
		}
		for _, m := range group {
			if doubt := scriptDoubt(p, m, addr.Move{From: from, To: to}, isCertain); doubt != "" {
				f.Raise(rewrite.GradeReview, f.At, p.Deployments.PlaceOfMention(m)+" "+doubt)
				return
			}
		}
	}
}

// scriptDoubt says what a mention does that a move may break, or returns "".
func scriptDoubt(p *rewrite.Pass, m script.Mention, move addr.Move, isCertain bool) string {
	names := "names " + move.From.String()
	switch {
	case m.IsType && m.Covers(move.To.Type):
		return ""
	case m.IsType:
		return "names the type " + move.From.Type + ", and would no longer match this resource; make that line match " + move.To.Type + " too"
	case !p.Deployments.IsInRepoOf(p.Module.Dir, m):
		return names + ", and lies outside this module's repository; change it to " + move.To.String() + " when it gets this change"
	case !isCertain || !canMend(move) || !isMendable(p, m):
		return names + ", and a command such as -target does nothing with an address that has moved; " + scriptAdvice(p, m, move)
	case m.Role == script.StateOperand:
		return names + " in a command that ignores moved blocks; apply the move in every state before that command runs again"
	}
	return ""
}

func isMendable(p *rewrite.Pass, m script.Mention) bool {
	file := p.Deployments.ScriptOf(m)
	return p.Runs(ScriptMender) && (m.Role == script.Argument || m.Role == script.StateOperand) && file != nil && p.MayEdit(file)
}

func scriptAdvice(p *rewrite.Pass, m script.Mention, move addr.Move) string {
	switch {
	case m.Role == script.NoArgument || !canMend(move):
		return "change it to " + move.To.String()
	case p.Runs(ScriptMender):
		return "see the finding on that line"
	}
	return "change it to " + move.To.String() + ", or add --with " + ScriptMender
}
