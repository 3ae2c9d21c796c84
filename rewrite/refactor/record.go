package refactor

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

// RecordMove adds the moved block, or the guard, for a resource or a module call that the code
// already has at its new address. old is its block as it was. It allows for a count that came or went.
func RecordMove(p *rewrite.Pass, f *rewrite.Finding, old, now *module.Decl, move addr.Move) {
	from, to := move.From.String(), move.To.String()
	switch before, after := repetitionOf(old), repetitionOf(now); {
	case before == after:
	case before == "" && after == "count" && !GetsGuard(p, move):
		to += "[0]"
	case before == "count" && after == "" && !GetsGuard(p, move):
		from += "[0]"
	default:
		f.Raise(rewrite.GradeManual, f.At, "its instances have other keys than before, which only a plan shows; write a moved block for each instance")
	}
	if target := p.Module.Moves().Target(now.Address); target.Exists() {
		f.Raise(rewrite.GradeManual, f.At, "a moved block leads from "+now.Address.String()+" to "+target.String()+", and one back would make a cycle; turn that block round")
	}
	if GetsGuard(p, move) {
		f.Edit(addGuards(now.Block, []addr.Move{move}))
	} else {
		f.Edit(edit.After(now.Block, edit.Block{Kind: "moved", Args: []edit.Arg{{Name: "from", Code: from, Static: true}, {Name: "to", Code: to, Static: true}}}))
	}
	announce(p, f, move, func(addr.Move) { gradeByScripts(p, f, move.From, move.To) })
}

// repetitionOf returns "count", "for_each" or "".
func repetitionOf(d *module.Decl) string {
	if arg := d.Repetition(); arg != nil {
		return arg.Name
	}
	return ""
}
