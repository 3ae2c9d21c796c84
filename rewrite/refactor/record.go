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
	if target := p.Module.Moves().Target(now.Address); target.Exists() {
		f.Raise(rewrite.GradeManual, f.At, "a moved block leads from "+now.Address.String()+" to "+target.String()+", and one back would make a cycle; turn that block round")
	}
	switch {
	case !GetsGuard(p, move):
		f.Edit(edit.After(now.Block, movedBlock(f, old, now, move.From.String(), move.To.String())))
	case repetitionOf(old) == repetitionOf(now):
		f.Edit(addGuards(now.Block, []addr.Move{move}))
	default:
		f.Raise(rewrite.GradeManual, f.At, otherKeys)
	}
	announce(p, f, move, func(addr.Move) { gradeByScripts(p, f, move.From, move.To) })
}

// RecordMoveInto is RecordMove for a resource that the code now has in the module behind a call.
func RecordMoveInto(p *rewrite.Pass, f *rewrite.Finding, call, old, now *module.Decl, from addr.Address) {
	to := call.Address.String() + "." + now.Address.String()
	if call.Repetition() != nil {
		f.Raise(rewrite.GradeManual, f.At, "the call has "+repetitionOf(call)+", so the moved block must name one of its instances; write it by hand")
	}
	f.Edit(edit.After(call.Block, movedBlock(f, old, now, from.String(), to)))
	RaiseFloor(p, f, WithinType)
	for _, group := range p.Deployments.ScriptsNaming(p.Module.Dir, from) {
		if !group[0].IsType {
			f.Raise(rewrite.GradeReview, f.At, p.Deployments.PlaceOfMention(group[0])+" names "+from.String()+"; change it to "+to)
		}
	}
}

const otherKeys = "its instances have other keys than before, which only a plan shows; write a moved block for each instance"

func movedBlock(f *rewrite.Finding, old, now *module.Decl, from, to string) edit.Block {
	switch before, after := repetitionOf(old), repetitionOf(now); {
	case before == after:
	case before == "" && after == "count":
		to += "[0]"
	case before == "count" && after == "":
		from += "[0]"
	default:
		f.Raise(rewrite.GradeManual, f.At, otherKeys)
	}
	return edit.Block{Kind: "moved", Args: []edit.Arg{{Name: "from", Code: from, Static: true}, {Name: "to", Code: to, Static: true}}}
}

// repetitionOf returns "count", "for_each" or "".
func repetitionOf(d *module.Decl) string {
	if arg := d.Repetition(); arg != nil {
		return arg.Name
	}
	return ""
}
