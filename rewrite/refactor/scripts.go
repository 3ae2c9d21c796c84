package refactor

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/script"
)

// ScriptMender is the name of the transform that rewrites addresses in scripts.
const ScriptMender = "script-addresses"

// gradeByScripts makes a move review if a script would be left with the old address.
func gradeByScripts(p *rewrite.Pass, f *rewrite.Finding, from, to addr.Address) {
	for _, group := range p.Deployments.ScriptsNaming(p.Module.Dir, from) {
		dirs, isCertain := p.Deployments.ModulesMeantBy(group[0])
		if _, isMeant := slices.BinarySearch(dirs, p.Module.Dir); p.Runs(ScriptMender) && len(dirs) > 0 && !isMeant && !group[0].NameIsOpen {
			continue
		}
		for _, m := range group {
			if !isCertain || !isMendable(p, m) {
				f.Raise(rewrite.GradeReview, f.At, p.Deployments.PlaceOfMention(m)+" names "+from.String()+
					", and a command such as -target does nothing with an address that has moved; "+scriptAdvice(p, m, to))
				return
			}
		}
	}
}

func isMendable(p *rewrite.Pass, m script.Mention) bool {
	file := p.Deployments.ScriptOf(m)
	return p.Runs(ScriptMender) && m.Role == script.Argument && file != nil && p.MayEdit(file)
}

func scriptAdvice(p *rewrite.Pass, m script.Mention, to addr.Address) string {
	switch {
	case m.Role == script.NoArgument:
		return "change it to " + to.String()
	case p.Runs(ScriptMender):
		return "see the finding on that line"
	}
	return "change it to " + to.String() + ", or add --with " + ScriptMender
}
