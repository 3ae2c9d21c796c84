package driver

import (
	"fmt"

	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/report"
)

// VerifyOptions are the flags of verify.
type VerifyOptions struct {
	JSON         bool
	AllowUpdates []string // addresses of resources
}

// Verify compares two plans that were made elsewhere.
func Verify(c Console, beforePath, afterPath string, options VerifyOptions) (Status, error) {
	before, err := plan.Load(beforePath)
	if err != nil {
		return Failed, err
	}
	after, err := plan.Load(afterPath)
	if err != nil {
		return Failed, err
	}
	allowed := plan.Infer(before, after)
	for _, address := range options.AllowUpdates {
		if err := allowed.AllowUpdate(after, address); err != nil {
			return Failed, fmt.Errorf("%s: --allow-update: %w", afterPath, err)
		}
	}
	var comparison report.Comparison
	if comparison.Differences, err = plan.Compare(before, after, allowed); err != nil {
		return Failed, fmt.Errorf("%s: %w", afterPath, err)
	}
	comparison.Warnings = limitsOf(before, after)
	if options.JSON {
		err = comparison.WriteJSON(c.Out)
	} else {
		err = c.Out.printer().Comparison(comparison)
	}
	if len(comparison.Differences) > 0 {
		return Unmet, err
	}
	return Done, err
}

// limitsOf says what a comparison of two plans cannot show.
func limitsOf(before, after *plan.Plan) (warnings []report.Warning) {
	if before.Errored() {
		warnings = append(warnings, report.Warning{Code: "judged_alone", Message: "the first plan ended in an error, so the second is judged alone"})
	}
	if after.Incomplete() || before.Incomplete() && !before.Errored() {
		warnings = append(warnings, report.Warning{Code: "incomplete", Message: incompletePlan})
	}
	if !after.HasAnyState() {
		warnings = append(warnings, report.Warning{Code: "no_state", Message: "the state is empty, so the plans prove nothing about resources that exist"})
	}
	return warnings
}
