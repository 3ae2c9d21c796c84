package move

import (
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/transforms/internal/floor"
	"github.com/tfmend/tfmend/transforms/internal/understood"
)

// keepsNulls is the first null provider that stores empty triggers, and keys whose value is null.
var keepsNulls = deployment.ProviderVersion{Name: "null", Version: "3.2.0"}

// Announce records a move in a finding, grades it by what lies around the
// module, and returns its moved block.
func Announce(p *rewrite.Pass, f *rewrite.Finding, from, to addr.Address) edit.Block {
	f.Moves = append(f.Moves, addr.Move{From: from, To: to})
	f.Renames = Renames
	floor.Require(p, f, AcrossTypes)
	understood.BuiltInProvider(p, f)
	understood.WholeModule(p, f, from.Type, to.Type)
	if strings.HasPrefix(from.Name, "sam_metadata_") {
		f.Raise(rewrite.GradeManual, f.At, "the AWS SAM CLI finds "+from.String()+" by its type, and would not find a terraform_data; leave it, with a tfmend:ignore comment")
	}
	gradeByScripts(p, f, from, to)
	f.Advise("Apply the move in a change of its own.")
	if entries, blocks := p.Module.ProviderDeclarations("null"); len(entries)+len(blocks) > 0 {
		f.Advise("Keep the null provider declared until every state has applied the move.")
	} else {
		f.Advise("Where the null provider was never declared, run `init` once the move is applied and commit the lock file, or `init -lockfile=readonly` fails.")
	}
	if place := p.Deployments.Scripts(p.Module.Dir, from.Type).FirstTarget; place != "" {
		f.Advise("A script uses -target (" + place + "). Run one full apply first: until then, a plan that leaves out a moved resource fails.")
	}
	return edit.Block{Kind: "moved", Args: []edit.Arg{{Name: "from", Code: from.String(), Static: true}, {Name: "to", Code: to.String(), Static: true}}}
}

// oldProvider grades triggers that an old provider may have stored otherwise than they are written.
func (mv *mover) oldProvider() {
	if mv.r.Ignores("triggers") || !mv.triggers.isSet() || mv.triggers.value.IsNull() {
		return
	}
	if !mv.triggers.mayBeEmpty() && !mv.triggers.mayHoldNull() || mv.isAlwaysReplaced() {
		return
	}
	if older := mv.pass.Deployments.OlderProvider(mv.pass.Module.Dir, keepsNulls); older != "" {
		mv.RaiseUntilPlanned(mv.r.Header, "the null provider is held at "+older+", and before "+keepsNulls.Version+
			" it stores neither empty triggers nor a null value. If these have either, the move replaces the resource. Upgrade the provider and apply first, or run with --verify to find out")
	}
}
