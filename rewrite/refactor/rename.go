package refactor

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Renamer is the name of the transform behind the rename command, beside which no other can run.
const Renamer = "rename"

// renaming is the work of one Rename.
type renaming struct {
	*rewrite.Pass
	f        *rewrite.Finding
	from, to addr.Address
}

// Rename is RenameSymbol for a new name of the same type, with all that lies around the module: its moved
// blocks, its callers, its variable files and its scripts. Ask Obstacle first.
func Rename(p *rewrite.Pass, f *rewrite.Finding, from, to addr.Address) {
	r := renaming{p, f, from, to}
	RenameSymbol(p, f, from, to)
	if d := p.Module.ScopedData(from); d != nil {
		relabel(f, d.Block, from, to)
	}
	switch from.Kind {
	case addr.KindResource, addr.KindModule:
		r.addressesThroughCalls()
		r.scripts()
		r.record()
		return
	case addr.KindData:
		r.addressesThroughCalls()
		r.scripts()
	case addr.KindVariable:
		r.variable()
	case addr.KindOutput:
		r.output()
	}
	if from.Kind == addr.KindVariable || from.Kind == addr.KindLocal { // the others are found as they are in a script
		r.review(p.Deployments.Queries(p.Module.Dir, from), "names "+from.String()+" in a query; change it to "+to.String())
	}
	f.Symbols = append(f.Symbols, addr.Move{From: from, To: to})
}

// Declaration returns the file and the place at which a module declares an address, or a nil file.
func Declaration(m *module.Module, address addr.Address) (*syntax.File, hcl.Range) {
	if d := m.Lookup(address); d != nil {
		return d.File, d.Header
	}
	if address.Kind == addr.KindLocal && m.Declares(address) {
		arg := m.Local(address.Name)[0]
		return arg.Block.File, arg.NameRange
	}
	if d := m.ScopedData(address); d != nil {
		return d.File, d.Header
	}
	return nil, hcl.Range{}
}

// Obstacle says why a new name is taken, as a sentence with the next step, or returns "".
func Obstacle(p *rewrite.Pass, from, to addr.Address) string {
	if file, at := Declaration(p.Deployments.Module(p.Module.Dir), to); file != nil {
		return fmt.Sprintf("%s is already declared at %s:%d. Choose another name", to, p.Deployments.Show(file.Path), file.Line(at.Start.Byte))
	}
	if from.IsResource() || from.Kind == addr.KindModule {
		return renaming{Pass: p, from: from, to: to}.moveInTheWay()
	}
	return ""
}

// addressesThroughCalls follows the addresses that are not history: imports, the targets in tests, and what is removed
// from within a renamed call, which the engines look for only after they have moved it.
func (r renaming) addressesThroughCalls() {
	for _, a := range r.Flow.Addressing(r.from) {
		if kind := a.Arg.Block.Kind; kind != "moved" && (kind != "removed" || !a.IsEnd()) {
			r.renameStep(a.File(), a.Subject[len(a.Subject)-1])
			if r.from.Type != r.to.Type {
				r.f.EditIn(a.File(), edit.Rename(a.File(), a.Subject[len(a.Subject)-2], r.to.Type))
			}
		}
	}
}

func (r renaming) renameStep(file *syntax.File, step syntax.Step) {
	r.f.EditIn(file, edit.Rename(file, step, r.to.Name))
}

func (r renaming) renameKey(file *syntax.File, at hcl.Range) {
	r.f.EditIn(file, edit.Relabel(file, at, r.to.Name))
}

// maxPlaces keeps a common name from burying the other reasons.
const maxPlaces = 10

// review gives a reason for each of some places, which it follows.
func (r renaming) review(places []string, reason string) {
	for _, place := range places[:min(len(places), maxPlaces)] {
		r.f.Raise(rewrite.GradeReview, r.f.At, place+" "+reason)
	}
	if more := len(places) - maxPlaces; more > 0 {
		r.f.Raise(rewrite.GradeReview, r.f.At, fmt.Sprintf("there are more such places (%d); search for %s", more, r.from.Name))
	}
}
