package refactor

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// history returns the addresses in moved and removed blocks that lead to or through an address, in the module and its callers.
func (r renaming) history(address addr.Address) []flow.Addressed {
	return slices.DeleteFunc(r.Flow.Addressing(address), func(a flow.Addressed) bool {
		return a.Arg.Block.Kind != "moved" && a.Arg.Block.Kind != "removed"
	})
}

// goesBack reports whether the new name is one that moved blocks have led away from.
func (r renaming) goesBack() bool { return r.Module.Moves().Destination(r.to) == r.from }

// isRecorded reports whether the user has written the moved block ahead of the rename.
func (r renaming) isRecorded() bool { return r.Module.Moves().Target(r.from) == r.to }

// movesWhole reports whether an address is the start of one of the module's own moves of all instances to all instances.
func movesWhole(a flow.Addressed) bool {
	to, _ := module.PathRef(a.Arg.Block.Get("to"))
	return a.IsOwn && a.Arg.Name == "from" && to.Address.Exists() && len(a.Rest)+len(to.Rest) == 0
}

// staysWithin reports whether both ends of a move are among some addresses, as when it changes an instance key.
func staysWithin(a flow.Addressed, all []flow.Addressed) bool {
	return slices.ContainsFunc(all, func(other flow.Addressed) bool { return other.Arg.Block == a.Arg.Block && other.Arg != a.Arg })
}

// moveInTheWay names a block by which a state may hold something else under the new name.
func (r renaming) moveInTheWay() string {
	history := r.history(r.to)
	for _, a := range history {
		from, _ := module.PathRef(a.Arg.Block.Get("from"))
		switch {
		case r.isRecorded() && a.IsOwn && from.Address == r.from:
		case r.goesBack() && (a.Arg.Name == "to" || !a.IsEnd() || movesWhole(a) || staysWithin(a, history)):
		default:
			return r.to.String() + " is taken by the " + a.Arg.Block.Kind + " block at " + r.Deployments.PlaceOfBlock(a.Arg.Block) +
				". Choose another name, or delete that block once every state has applied it"
		}
	}
	return ""
}

// record writes the moved block, and grades the fix by what a move needs.
func (r renaming) record() {
	move := addr.Move{From: r.from, To: r.to}
	switch target := r.Module.Moves().Target(r.from); {
	case r.isRecorded():
	case target.Exists():
		r.f.Raise(rewrite.GradeManual, r.f.At, "a moved block already moves this to "+target.String()+", though it is still declared; remove one of the two")
	case r.goesBack():
		r.turnBack()
	default:
		r.f.Edit(addMovedBlocks(r.anchor(), []addr.Move{move}))
	}
	RaiseFloor(r.Pass, r.f, WithinType)
	r.f.Moves = append(r.f.Moves, move)
	cautionOnTarget(r.Pass, r.f, r.from)
	if r.from.Kind == addr.KindModule {
		r.f.Caution("Run init before the next plan, since modules are installed under the names of their calls.")
		r.gradeByVersion()
	}
}

// gradeByVersion allows for init, which fetches a renamed call anew, while no lock file holds modules.
func (r renaming) gradeByVersion() {
	call := r.Module.Lookup(r.from)
	version, _ := call.Get("version").StringLiteral()
	if call.Get("version").Exists() && !exactVersion.MatchString(version) {
		r.f.Note("init installs the newest version that the call allows, which may be newer than the one that is installed now")
	}
}

var exactVersion = regexp.MustCompile(`^\s*=?\s*v?\d[\w.+-]*\s*$`)

// turnBack takes the new name out of the middle of its chain and puts it at the end, so that a state at any
// point of the chain still arrives. The engines reject a cycle, a move from what is declared, and two moves to one address.
//
//	x → b → c → a   becomes   x → c → a → b
func (r renaming) turnBack() {
	next, history := r.Module.Moves().Target(r.to), r.history(r.to)
	for _, a := range history {
		switch b := a.Arg.Block; {
		case !a.IsEnd() || staysWithin(a, history):
		case movesWhole(a):
			r.f.Edit(edit.Set(b.Get("from"), r.from.String()), edit.Set(b.Get("to"), r.to.String()))
		default:
			if next.Type != r.to.Type {
				r.f.EditIn(a.File(), edit.Rename(a.File(), a.Subject[0], next.Type))
			}
			r.f.EditIn(a.File(), edit.Rename(a.File(), a.Subject[len(a.Subject)-1], next.Name))
		}
	}
}

// anchor returns the block that a new moved block follows: the last move of its chain, or the last
// in a file that is kept for moved blocks, or else the declaration.
func (r renaming) anchor() *syntax.Block {
	anchor := r.Module.Lookup(r.from).Block
	if r.Deployments.Module(r.Module.Dir).HasTwins() { // only the declaration is sure to be seen by the same engines
		return anchor
	}
	fits := func(b *syntax.Block) bool {
		return filepath.Dir(b.File.Path) == r.Module.Dir && !r.Module.File(b.File.Path).IsGenerated() && r.MayEdit(b.File)
	}
	for _, b := range r.Module.Blocks("moved") {
		if fits(b) && holdsOnlyMoves(b.File) {
			anchor = b
		}
	}
	for _, a := range r.history(r.from) {
		if a.IsOwn && a.IsEnd() && a.Arg.Name == "to" && fits(a.Arg.Block) {
			anchor = a.Arg.Block
		}
	}
	return anchor
}

func holdsOnlyMoves(f *syntax.File) bool {
	return !slices.ContainsFunc(f.Sections(), func(s *syntax.Section) bool { return s.Head == nil || s.Head[0] != "moved" })
}
