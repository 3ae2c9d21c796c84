package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/oldsyntax"
	"github.com/tfmend/tfmend/transforms/internal/providerversion"
)

// OldSyntax mends what Terraform 0.12 to 0.14 loaded, and current engines reject or warn of.
// It has no needles, since list( and map( are in nearly every module, as types.
//
//	type = "map"  →  type = map(any)
var OldSyntax = rewrite.Transform{
	Name:  refactor.OldSyntaxMender,
	OptIn: true,
	Group: Legacy,
	Signs: append(syntax.Words(`"string"`, `"list"`, `"map"`, `list("`, `map("`, "list(var.", "map(var.", `"destroy"`),
		syntax.Needle{Word: "depends_on", Form: syntax.Quoted}),
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, rejected := range p.OldSyntax.Rejected() {
			found = append(found, rejectedFinding(rejected))
		}
		found = append(found, oldsyntax.Quoted(p)...)
		// Each example that stands alone needs its own pin, and a directory takes only one required_providers.
		if !slices.ContainsFunc(p.OldSyntax.Rejected(), func(r analysis.Rejected) bool { return r.Kind == analysis.Duplicate }) {
			found = append(found, providerversion.Findings(p)...)
		}
		for i := range found {
			if found[i].Grade != rewrite.GradeManual {
				refactor.RaiseFloor(p, &found[i], firstClassExpressions)
			}
		}
		return found
	},
}

var firstClassExpressions = deployment.Feature{Terraform: "0.12", OpenTofu: deployment.AnyOpenTofu}

func rejectedFinding(r analysis.Rejected) rewrite.Finding {
	rejects, mend := "current engines reject "+r.String(), refactor.MendRejected(r)
	switch {
	case mend == nil:
		return rewrite.Manual(r.Range(), rejects+"; "+refactor.HowToMend(r))
	case r.Kind == analysis.SecretOutput:
		return rewrite.Review(r.Range(), rejects, mend).Titled("marks it, so the next plan updates the output, and a list of all outputs no longer shows its value")
	case r.Kind == analysis.FlatmapEntry:
		return rewrite.Review(r.Range(), rejects, mend).Titled("removes it, so adding or removing an element then shows in the plan")
	}
	return rewrite.Safe(r.Range(), rejects, mend).Titled("writes it in the current syntax")
}
