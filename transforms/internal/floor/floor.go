// Package floor makes a fix ask for the engine version that its result needs.
package floor

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

// Require raises the module's required_version for a feature, or makes the
// finding manual if a pin rules the feature out. Of several features, the newest counts.
func Require(p *rewrite.Pass, f *rewrite.Finding, feature deployment.Feature) {
	if f.Needs.Terraform != "" && constraint.Requires(f.Needs.Terraform, feature.Terraform) {
		return
	}
	support := p.Deployments.Supports(p.Module.Dir, feature)
	if support.Obstacle != "" {
		f.Raise(rewrite.GradeManual, f.At, support.Obstacle+", which this fix needs; lift that limit and run again")
	}
	f.Faults = append(f.Faults, support.Faults...)
	f.Needs = rewrite.Engines(feature)
	f.Optional = raise(p.Module, support.Floor)
}

// raise returns no edit if one of the constraints asks for the floor already.
func raise(m *module.Module, floor string) (edits []rewrite.OptionalEdit) {
	for _, value := range m.RequiredVersions() {
		text, _ := value.StringLiteral()
		if constraint.Requires(text, floor) {
			return nil
		}
		if raised := constraint.Raise(text, floor); raised != text {
			edits = append(edits, rewrite.OptionalEdit{Edit: edit.Replace(value.Range(), `"`+raised+`"`), IfLeftOut: "required_version is not raised"})
		}
	}
	return edits
}
