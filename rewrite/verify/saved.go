package verify

import (
	"fmt"

	"github.com/tfmend/tfmend/rewrite/plan"
)

// Comparison is the verdict on two plans that were made elsewhere.
type Comparison struct {
	Differences []plan.Difference
	Warnings    []Warning
}

// Warning is something that a comparison cannot show.
type Warning struct{ Code, Message string }

// CompareFiles compares two saved plans. It accepts an update in place of the resources in allowedUpdates.
func CompareFiles(beforePath, afterPath string, expected plan.Expected, allowedUpdates []string) (Comparison, error) {
	before, err := plan.Load(beforePath)
	if err != nil {
		return Comparison{}, err
	}
	after, err := plan.Load(afterPath)
	if err != nil {
		return Comparison{}, err
	}
	allowed := plan.Infer(before, after, expected)
	for _, address := range allowedUpdates {
		if err := allowed.AllowUpdate(after, address); err != nil {
			return Comparison{}, fmt.Errorf("%s: --allow-update: %w", afterPath, err)
		}
	}
	differences, err := plan.Compare(before, after, allowed)
	if err != nil {
		return Comparison{}, fmt.Errorf("%s: %w", afterPath, err)
	}
	return Comparison{differences, limitsOf(before, after)}, nil
}

// limitsOf says what a comparison of two plans cannot show.
func limitsOf(before, after *plan.Plan) (warnings []Warning) {
	if before.Errored() {
		warnings = append(warnings, Warning{"judged_alone", "the first plan ended in an error, so the second is judged alone"})
	}
	if after.Incomplete() || before.Incomplete() && !before.Errored() {
		warnings = append(warnings, Warning{"incomplete", incompletePlan})
	}
	if !after.HasAnyState() {
		warnings = append(warnings, Warning{"no_state", "the state is empty, so the plans prove nothing about resources that exist"})
	}
	return warnings
}
