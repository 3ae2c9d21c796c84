package refactor

import (
	"fmt"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

// RaiseFloor raises the module's required_version for a feature. It makes the finding
// manual if a pin rules the feature out, or if the engines that have it cannot
// load the code. Of several features, the newest counts.
func RaiseFloor(p *rewrite.Pass, f *rewrite.Finding, feature deployment.Feature) {
	if f.Needs.Terraform != "" && constraint.Requires(f.Needs.Terraform, feature.Terraform) {
		return
	}
	support := p.Deployments.Supports(p.Module.Dir, feature)
	if support.Obstacle != "" {
		f.Raise(rewrite.GradeManual, f.At, support.Obstacle+", which this fix needs; raise that version and run again")
	}
	for _, doubt := range support.Doubts {
		f.Raise(rewrite.GradeReview, f.At, doubt)
	}
	f.Faults = append(f.Faults, support.Faults...)
	f.Needs = rewrite.Engines(feature)
	f.Optional = raisedConstraints(p.Module, support)
	if f.Optional != nil {
		f.Advise("The fix raises required_version. If others use the module, that is a breaking release.")
	}
	if constraint.Requires(feature.Terraform, analysis.Duplicate.RejectedFrom()) {
		requireLoadable(p, f, feature)
	}
}

// raisedConstraints returns no edit if one of the constraints asks for the floor already.
func raisedConstraints(m *module.Module, support deployment.Support) (edits []rewrite.OptionalEdit) {
	for _, value := range m.RequiredVersions() {
		floor := support.FloorIn(m.File(value.File().Path))
		text, _ := value.StringLiteral()
		if floor == "" {
			continue
		}
		if constraint.Requires(text, floor) {
			return nil
		}
		if raised := constraint.Raise(text, floor); raised != text {
			edits = append(edits, rewrite.OptionalEdit{Edit: edit.Replace(value.Range(), `"`+raised+`"`), IfLeftOut: "required_version is not raised"})
		}
	}
	return edits
}

// requireLoadable mends the rejected code in resources that are being moved, and
// makes the finding manual for any other.
func requireLoadable(p *rewrite.Pass, f *rewrite.Finding, feature deployment.Feature) {
	cannotLoad := func(r analysis.Rejected, place string) string {
		next := "mend that first, and run again"
		switch {
		case MendRejected(r) == nil:
			next = HowToMend(r) + ", and run again"
		case p.Runs(Renamer):
			next = "run `tfmend fix --only " + OldSyntaxMender + "` on that module first"
		case !p.Runs(OldSyntaxMender):
			next = "add --with " + OldSyntaxMender + " to mend that too"
		case !p.Deployments.IsInScope(r.Dir):
			next = "add " + p.Deployments.Show(r.Dir) + " to the paths to mend that too"
		}
		return fmt.Sprintf("this fix needs Terraform %s, which rejects %s%s; %s", feature.Terraform, r, place, next)
	}
	for _, rejected := range rejectedFor(feature, p.OldSyntax.Rejected()) {
		mend := MendRejected(rejected)
		if len(f.Moves) == 0 || module.AddressOf(rejected.Block.Top()).Type != f.Moves[0].From.Type || mend == nil {
			f.Raise(rewrite.GradeManual, rejected.Range(), cannotLoad(rejected, ""))
			return
		}
		f.Edit(mend)
		if rejected.Kind == analysis.FlatmapEntry && module.AddressOf(rejected.Block) == f.Moves[0].From {
			f.Raise(rewrite.GradeReview, rejected.Range(), "the fix removes "+rejected.String()+", which current engines reject, so adding or removing a key replaces the resource")
		}
	}
	if doubtful := rejectedFor(feature, p.OldSyntax.Doubtful()); len(doubtful) > 0 {
		f.Raise(rewrite.GradeReview, f.At, fmt.Sprintf("Terraform %s rejects %s (%s), whenever its resource exists; set sensitive = true there",
			feature.Terraform, doubtful[0], p.Deployments.PlaceOfBlock(doubtful[0].Block)))
	}
	if around := rejectedAround(p, feature); len(around) > 0 {
		file := around[0].Block.File
		start, _ := file.Span(around[0].Range())
		f.Raise(rewrite.GradeManual, f.At, cannotLoad(around[0], fmt.Sprintf(" at %s:%d", p.Deployments.Show(file.Path), file.Line(start))))
	}
}
