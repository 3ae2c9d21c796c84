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
	for _, m := range p.Deployments.ScriptsNaming(p.Module.Dir, from) {
		if !p.Runs(ScriptMender) || !isTakenCareOf(p, m) {
			f.Raise(rewrite.GradeReview, f.At, p.Deployments.PlaceOfMention(m)+" names "+from.String()+
				", and a command such as -target does nothing with an address that has moved; "+scriptAdvice(p, m, to))
			return
		}
	}
}

// isTakenCareOf reports whether a mention gets a safe fix, or turns out to mean another module.
func isTakenCareOf(p *rewrite.Pass, m script.Mention) bool {
	dirs, isCertain := p.Deployments.ModulesMeantBy(m)
	if dirs != nil && !m.NameIsOpen && !slices.Contains(dirs, p.Module.Dir) {
		return true
	}
	file := p.Deployments.ScriptOf(m)
	return isCertain && m.Role == script.Argument && file != nil && p.MayEdit(file)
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
