// Package move makes a resource that was a null_resource, and all that uses it,
// right for the state that a move to terraform_data leaves: the triggers are
// then an object of strings, where they were a map.
package move

import (
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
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

// mover adds one resource's edits and concerns to a finding.
type mover struct {
	*rewrite.Finding
	pass      *rewrite.Pass
	r         *module.Decl
	to        addr.Address
	triggers  syntax.Expr // the value in force
	argument  string      // that holds the triggers: triggers, or triggers_replace where a person has renamed it
	isGuarded bool        // tfmend state converts it, and no engine moves it
}

// Convert adds the edits for r's triggers and for every use of r, which ends up at
// move.To. References to move.From, if there is such an address, count as uses too.
func Convert(p *rewrite.Pass, f *rewrite.Finding, r *module.Decl, move addr.Move) {
	mv := &mover{Finding: f, pass: p, r: r, to: move.To, triggers: r.Map("triggers"), argument: "triggers"}
	mv.isGuarded = r.Address == move.From && refactor.GetsGuard(p, move)
	if r.DeclaredTwice {
		mv.Raise(rewrite.GradeManual, r.All[1].Header, "it is declared twice; remove one of the blocks")
	}
	for _, b := range r.All {
		mv.retypeTriggers(b)
	}
	references := p.Flow.Uses(r.Address)
	if move.From.Exists() && move.From != r.Address {
		references = append(references, p.Flow.Uses(move.From)...)
	}
	attribute := refactor.FindAttribute(p, r, "triggers", references)
	mv.ignored(attribute.Ignored)
	mv.imports(references)
	attribute.Watched = mv.watched(attribute.Watched)
	refactor.RenameAttribute(f, attribute, "triggers_replace")
	for _, use := range attribute.Uses {
		mv.use(use)
	}
	mv.secrets()
	mv.oldProvider()
	understood.Body(f, r, "triggers", "dynamic", "input")
}

// Check is Convert for a resource that a person has made a terraform_data, with triggers_replace.
// It mends and grades only what the moved state would trip over, and leaves the uses as that person wrote them.
func Check(p *rewrite.Pass, f *rewrite.Finding, r *module.Decl) {
	mv := &mover{Finding: f, pass: p, r: r, to: r.Address, triggers: r.Get("triggers_replace"), argument: "triggers_replace"}
	if mv.triggers.Exists() {
		mv.toObjectOfStrings(mv.triggers)
	}
	attribute := refactor.FindAttribute(p, r, mv.argument, p.Flow.Uses(r.Address))
	mv.ignored(attribute.Ignored)
	mv.watched(attribute.Watched)
	mv.secrets()
	mv.oldProvider()
}

func (mv *mover) isByHand() bool { return mv.argument == "triggers_replace" }

// Finish moves resources that Convert has made right.
func Finish(p *rewrite.Pass, f *rewrite.Finding, moves ...addr.Move) {
	f.Renames = Renames
	refactor.Move(p, f, moves...)
	for _, move := range moves {
		if strings.HasPrefix(move.From.Name, "sam_metadata_") {
			f.Raise(rewrite.GradeManual, f.At, "the AWS SAM CLI finds "+move.From.String()+" by its type, and would not find a terraform_data; leave it, with a tfmend:ignore comment")
		}
	}
}

// HasTriggers reports whether a block sets triggers, in any form.
func HasTriggers(b *syntax.Block) bool {
	return b.Arg("triggers") != nil || len(b.Nested("triggers")) > 0
}

func (mv *mover) imports(references []module.Ref) {
	for _, ref := range references {
		if ref.Arg.Block.Top().Kind == "import" && ref.Arg.Name == "to" {
			mv.Raise(rewrite.GradeManual, ref.Range(), "an import block targets it, which null_resource does not support; remove that block")
		}
	}
}
