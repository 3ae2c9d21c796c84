// Package refactor holds the operations that transforms are made of. Each adds
// its edits to a finding, and grades it by what it cannot reach. None knows a resource type.
package refactor

import (
	"fmt"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// RenameSymbol gives another address to a resource, a data source, a module call, a variable,
// a local or an output. It edits the declaration, its overrides, and every reference in the module and its tests.
func RenameSymbol(p *rewrite.Pass, f *rewrite.Finding, from, to addr.Address) {
	if d := p.Module.Lookup(from); d != nil {
		for _, b := range d.All {
			relabel(f, b, from, to)
		}
	} else if from.Kind == addr.KindLocal {
		for _, arg := range p.Module.Local(from.Name) {
			f.Edit(edit.Relabel(arg.Block.File, arg.NameRange, to.Name))
		}
	}
	for _, ref := range p.Flow.Uses(from) {
		name := len(ref.Subject) - 1
		if from.Type != to.Type {
			f.Edit(edit.Rename(ref.File(), ref.Subject[name-1], to.Type))
		}
		if from.Name != to.Name {
			f.Edit(edit.Rename(ref.File(), ref.Subject[name], to.Name))
		}
	}
}

func relabel(f *rewrite.Finding, b *syntax.Block, from, to addr.Address) {
	if from.Type != to.Type {
		f.Edit(edit.Retype(b, to.Type))
	}
	if from.Name != to.Name {
		f.Edit(edit.Relabel(b.File, b.LabelRanges[len(b.Labels)-1], to.Name))
	}
	// The argument chooses a configuration of the old type's provider.
	if provider := b.Arg("provider"); provider != nil && from.Provider() != to.Provider() {
		f.Edit(edit.RemoveArg(provider))
	}
}

// FreeAddress returns an address of another type for a resource or a data source. The
// name stays unless it is taken. It then gets a number, but never the name of a sibling that may follow.
func FreeAddress(p *rewrite.Pass, from addr.Address, newType string) addr.Address {
	to, sibling := from, from
	to.Type = newType
	for n := 2; p.Deployments.IsTaken(p.Module, to) || sibling != from && p.Module.Lookup(sibling) != nil; n++ {
		to.Name = fmt.Sprintf("%s_%d", from.Name, n)
		sibling.Name = to.Name
	}
	return to
}
