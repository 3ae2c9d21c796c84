package refactor

import (
	"cmp"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// The engines' support for moved blocks.
var (
	WithinType  = deployment.Feature{Terraform: "1.1", OpenTofu: deployment.AnyOpenTofu}
	AcrossTypes = deployment.Feature{Terraform: "1.9", OpenTofu: "1.10"}
)

// Destination returns the address that a resource gets in another type: the one
// that a moved block already leads to, or else a free one.
func Destination(p *rewrite.Pass, from addr.Address, newType string) addr.Address {
	if to := p.Module.Moves().Target(from); to.IsResourceOf(newType) && p.Module.Lookup(to) == nil {
		return to
	}
	return FreeAddress(p, from, newType)
}

// Move gives resources another type or name, with the moved blocks or the guards that they lack.
// Earlier moved blocks stay, and form a chain with the new ones. A resource
// that is already declared at its new address gets all the rest.
func Move(p *rewrite.Pass, f *rewrite.Finding, moves ...addr.Move) {
	moveAll(p, f, moves, func(move addr.Move) { gradeByScripts(p, f, move.From, move.To) })
}

// Retype is Move for a type that no transform follows in scripts, which it therefore edits itself. It also takes a data source.
func Retype(p *rewrite.Pass, f *rewrite.Finding, from, to addr.Address) {
	r := renaming{p, f, from, to}
	r.addressesThroughCalls()
	if from.IsResource() {
		moveAll(p, f, []addr.Move{{From: from, To: to}}, func(addr.Move) { r.scripts() })
		return
	}
	RenameSymbol(p, f, from, to)
	r.scripts()
	f.Symbols = append(f.Symbols, addr.Move{From: from, To: to})
}

func moveAll(p *rewrite.Pass, f *rewrite.Finding, moves []addr.Move, inScripts func(addr.Move)) {
	var anchors []*syntax.Block // the first resource in each file
	unrecorded := map[*syntax.File][]addr.Move{}
	for _, move := range moves {
		r := cmp.Or(p.Module.Lookup(move.From), p.Module.Lookup(move.To))
		switch target := p.Module.Moves().Target(move.From); {
		case !target.Exists():
			if unrecorded[r.File] == nil {
				anchors = append(anchors, r.Block)
			}
			unrecorded[r.File] = append(unrecorded[r.File], move)
		case target != move.To:
			f.Raise(rewrite.GradeManual, r.Header, "a moved block already moves this resource to "+target.String()+", though it is still declared; remove one of the two")
		}
		RenameSymbol(p, f, move.From, move.To)
		announce(p, f, move, inScripts)
	}
	for _, anchor := range anchors {
		if inFile := unrecorded[anchor.File]; GetsGuard(p, inFile[0]) {
			f.Edit(addGuards(anchor, inFile))
		} else {
			f.Edit(addMovedBlocks(anchor, inFile))
		}
	}
}

func addMovedBlocks(anchor *syntax.Block, moves []addr.Move) edit.Edit {
	var blocks []edit.Block
	for _, move := range moves {
		blocks = append(blocks, edit.Block{Kind: "moved", Args: []edit.Arg{
			{Name: "from", Code: move.From.String(), Static: true},
			{Name: "to", Code: move.To.String(), Static: true},
		}})
	}
	return edit.After(anchor, blocks...)
}

// announce records a move in a finding, and grades it by what lies around the module.
func announce(p *rewrite.Pass, f *rewrite.Finding, move addr.Move, inScripts func(addr.Move)) {
	from, to := move.From, move.To
	f.Moves = append(f.Moves, move)
	RaiseFloor(p, f, FeatureFor(p, move))
	OfferGuard(p, f, move)
	CheckNewResource(p, f, to.Type)
	inScripts(move)
	if GetsGuard(p, move) {
		f.Raise(rewrite.GradeReview, f.At, "plans fail until each state is converted; `tfmend status` gives the commands")
		return
	}
	f.Advise("Apply the move in a change of its own.")
	if provider := from.Provider(); provider != to.Provider() {
		AdviseOnProvider(p, f, provider)
	}
	cautionOnTarget(p, f, from)
}

func cautionOnTarget(p *rewrite.Pass, f *rewrite.Finding, from addr.Address) {
	if place := p.Deployments.Scripts(p.Module.Dir, script.Prefix(from)).FirstTarget; place != "" {
		f.Caution("A script uses -target (" + place + "). Run one full apply first: until then, a plan that leaves out a moved resource fails.")
	}
}

// CheckNewResource grades a fix that gives a module a resource of a type, which every caller must allow.
func CheckNewResource(p *rewrite.Pass, f *rewrite.Finding, newType string) {
	if place := p.Deployments.StacksComponent(p.Module.Dir); place != "" && addr.Resource(newType, "").Provider() == "terraform" {
		f.Raise(rewrite.GradeReview, f.At, "the Stacks component at "+place+" uses this module, and must pass it the built-in terraform provider before it can use "+newType)
	}
}
