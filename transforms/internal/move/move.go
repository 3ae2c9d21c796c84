// Package move makes a resource that was a null_resource, and all that uses it,
// right for the state that a move to terraform_data leaves: the triggers are
// then an object of strings, where they were a map.
package move

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// AcrossTypes is the engines' support for moving a resource to another type.
var AcrossTypes = module.Feature{Terraform: "1.9", OpenTofu: "1.10"}

// mover adds one resource's edits and concerns to a finding.
type mover struct {
	*rewrite.Finding
	m        *module.Module
	r        *module.Decl
	to       string
	triggers triggers
}

// Convert adds the edits for r's triggers and for every use of r. References to
// the address from, if there is one, become references to the address to.
func Convert(m *module.Module, f *rewrite.Finding, r *module.Decl, from, to string) {
	mv := &mover{Finding: f, m: m, r: r, to: to, triggers: triggersOf(m, r)}
	if r.Twice {
		mv.Raise(rewrite.GradeManual, r.All[1].Header, "it is declared twice; remove one of the blocks")
	}
	for _, b := range r.All {
		mv.retypeTriggers(b)
	}
	mv.ignored()
	for ref := range r.References() {
		if ref.Address == "self" {
			mv.reach(ref.Expr, ref.Rest, shape{})
		}
	}
	for _, address := range slices.Compact([]string{r.Address, from}) {
		if address != "" {
			for _, use := range m.Uses(address) {
				mv.use(use)
			}
		}
	}
	mv.dataSources()
}

// Announce records a move in a finding, and returns its moved block.
func Announce(f *rewrite.Finding, from, to string) edit.Block {
	f.Moves = append(f.Moves, rewrite.Move{From: from, To: to})
	f.Advice = "Apply the move in a change of its own, and keep the null provider declared until every state has applied it."
	return edit.Block{Kind: "moved", Args: []edit.Arg{{Name: "from", Code: from, Static: true}, {Name: "to", Code: to, Static: true}}}
}

// HasTriggers reports whether a block sets triggers, in any form.
func HasTriggers(b *syntax.Block) bool {
	return b.Arg("triggers") != nil || len(b.Nested("triggers")) > 0
}

func (mv *mover) use(ref module.Ref) {
	if ref.Address != mv.to {
		to := module.Ref{Address: mv.to}
		mv.Edit(edit.Rename(ref.File(), ref.Subject[0], to.Root()))
		if ref.Name() != to.Name() {
			mv.Edit(edit.Rename(ref.File(), ref.Subject[1], to.Name()))
		}
	}
	if ref.Arg.Block.Top().Kind == "import" && ref.Arg.Name == "to" {
		mv.Raise(rewrite.GradeManual, ref.Range(), "an import block targets it, which null_resource does not support; remove that block")
	}
	if entry, ok := watcher(ref); ok {
		mv.watch(entry)
		return
	}
	var whole shape
	if repetition := mv.r.Repetition(); repetition != nil {
		whole = whole.in(repetition.Name == "for_each")
	}
	mv.reach(ref.Expr, ref.Rest, whole)
}
