package proof

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/enginetest"
)

// matchesWant compares each file with its copy under want/, whose name ends in .txt.
func (tr *tree) matchesWant() {
	tr.t.Helper()
	for name, want := range tr.laid {
		if file, ok := strings.CutPrefix(strings.TrimSuffix(name, ".txt"), "want/"); ok {
			if diff := cmp.Diff(want, tr.read(file)); diff != "" {
				tr.t.Errorf("%s (-want +got):\n%s", file, diff)
			}
		}
	}
}

func TestNarrowFindsOnlyWhatDrifts(t *testing.T) {
	onEngines(t, "narrow", func(tr *tree) {
		tr.apply(".", "-var=day=monday")
		tr.edit("main.tf", "all # old", `["*"]`)
		tr.run(0, "narrow --yes").lacks("monday", "warning", "Manual", "Review")
		tr.matchesWant()
		tr.plans(".", enginetest.Changes{})
		tr.run(0, "narrow --yes").lacks("Planning", "Wrote", "warning")
		tr.run(0, "undo --yes")
		tr.isUntouched()
	})
}

func TestNarrowTakesTheUnionOfRoots(t *testing.T) {
	onEngines(t, "narrow-roots", func(tr *tree) {
		tr.apply("one", "-var=day=monday")
		tr.apply("two", "-var=day=monday")
		tr.run(0, "narrow --yes --keep terraform_data=input.kept shared").says("Review", "example was not planned")
		tr.has("shared/main.tf", "[input.kept, input.a, input.b, input.c]")
		tr.plans("one", enginetest.Changes{})
		tr.plans("two", enginetest.Changes{})
	})
}

func TestNarrowPrunesAListAndKeepsPendingChanges(t *testing.T) {
	onEngines(t, "narrow-prune", func(tr *tree) {
		tr.apply(".", "-var=day=monday")
		tr.run(1, "narrow --resource terraform_data.a").says("+    ignore_changes = [input.drifts]", "--yes")
		tr.isUntouched()
		tr.run(0, "narrow --yes --resource terraform_data.a")
		tr.has("main.tf", "[input.drifts]", "ignore_changes = all")
		tr.plans(".", enginetest.Changes{"terraform_data.a": "update"})
		tr.run(0, "narrow --yes --resource terraform_data.a").says("Nothing to change")
	})
}

func TestNarrowLeavesWhatPlansCannotShow(t *testing.T) {
	onEngines(t, "one-root", func(tr *tree) {
		tr.run(1, "narrow --yes").says("Manual", "not initialised")
		tr.apply(".", "-var=v=a")
		tr.run(1, "narrow --yes").says("Manual", "| Error: No value for required variable")
		tr.put("new.tf", "resource \"terraform_data\" \"new\" {\n  lifecycle {\n    ignore_changes = all\n  }\n}\n")
		tr.run(0, "narrow --yes -- -var=v=a -replace=terraform_data.a").says("about to be replaced", "has a state for it")
		tr.isUntouched()
	})
}
