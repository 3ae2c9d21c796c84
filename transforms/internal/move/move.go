// Package move makes a resource that was a null_resource, and all that uses it,
// right for the state that a move to terraform_data leaves: the triggers are
// then an object of strings, where they were a map.
package move

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/understood"
)

// The resource types before and after the move.
const (
	OldType = "null_resource"
	NewType = "terraform_data"
)

// Renames lists the attributes that the move renames.
var Renames = []addr.Rename{{FromType: OldType, ToType: NewType, From: "triggers", To: "triggers_replace"}}

// AcrossTypes is the engines' support for moving a resource to another type.
var AcrossTypes = deployment.Feature{Terraform: "1.9", OpenTofu: "1.10"}

// mover adds one resource's edits and concerns to a finding.
type mover struct {
	*rewrite.Finding
	pass     *rewrite.Pass
	r        *module.Decl
	to       addr.Address
	triggers triggers
}

// Convert adds the edits for r's triggers and for every use of r. References to
// the address from, if there is one, become references to the address to.
func Convert(p *rewrite.Pass, f *rewrite.Finding, r *module.Decl, from, to addr.Address) {
	mv := &mover{Finding: f, pass: p, r: r, to: to, triggers: triggersOf(p, r)}
	if r.DeclaredTwice {
		mv.Raise(rewrite.GradeManual, r.All[1].Header, "it is declared twice; remove one of the blocks")
	}
	for _, b := range r.All {
		mv.retypeTriggers(b)
	}
	mv.ignored()
	for ref := range r.References() {
		if ref.Address == addr.Self {
			mv.follow(ref, analysis.Shape{})
		}
	}
	for _, address := range slices.Compact([]addr.Address{r.Address, from}) {
		if address.Exists() {
			for _, use := range p.Flow.Uses(address) {
				mv.use(use)
			}
		}
	}
	mv.secrets()
	mv.oldProvider()
	understood.Body(f, r, "triggers", "dynamic", "input")
}

// HasTriggers reports whether a block sets triggers, in any form.
func HasTriggers(b *syntax.Block) bool {
	return b.Arg("triggers") != nil || len(b.Nested("triggers")) > 0
}

func (mv *mover) use(ref module.Ref) {
	if ref.Address != mv.to {
		mv.Edit(edit.Rename(ref.File(), ref.Subject[0], mv.to.Type))
		if ref.Address.Name != mv.to.Name {
			mv.Edit(edit.Rename(ref.File(), ref.Subject[1], mv.to.Name))
		}
	}
	if ref.Arg.Block.Top().Kind == "import" && ref.Arg.Name == "to" {
		mv.Raise(rewrite.GradeManual, ref.Range(), "an import block targets it, which null_resource does not support; remove that block")
	}
	if entry, ok := watcher(ref); ok {
		mv.watch(entry)
		return
	}
	mv.follow(ref, analysis.ShapeOf(mv.r))
}
