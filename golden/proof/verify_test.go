package proof

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func (tr *tree) savePlan(name string, flags ...string) {
	tr.t.Helper()
	tr.engine.Run(tr.t, tr.dir, append([]string{"plan", "-out=tfplan"}, flags...)...)
	tr.put(name, tr.engine.Run(tr.t, tr.dir, "show", "-json", "tfplan"))
}

func TestVerifyComparesSavedPlans(t *testing.T) {
	onEngines(t, "trigger", func(tr *tree) {
		tr.apply(".")
		tr.savePlan("before.json")
		tr.run(0, "mark terraform_data.app --on var.release --yes")
		tr.savePlan("after.json")
		tr.savePlan("update.json", "-var=other=hunter2")

		tr.run(0, "verify before.json after.json").says("The plans are the same").lacks("warning")
		tr.run(1, "verify before.json update.json").says("terraform_data.other: update (input)").lacks("hunter2")
		tr.run(1, "verify update.json after.json").says("terraform_data.other: the pending update is gone (input)")
		tr.run(0, "verify before.json update.json --allow-update terraform_data.other")
		tr.run(2, "verify before.json update.json --allow-update terraform_data.typo").says("no resource terraform_data.typo")
		tr.run(2, "verify before.json tfplan").says("binary plan", "terraform show -json")
		tr.run(2, "verify terraform.tfstate after.json").says("is a state")

		type difference struct {
			Address, Before, After string
			Attributes             []string
		}
		type comparison struct {
			Version     int
			Same        bool
			Differences []difference
			Warnings    []struct{ Code string }
		}
		var got comparison
		must(tr.t, json.Unmarshal([]byte(tr.run(1, "verify --format json before.json update.json").text), &got))
		want := comparison{1, false, []difference{{"terraform_data.other", "no change", "update", []string{"input"}}}, []struct{ Code string }{}}
		if diff := cmp.Diff(want, got); diff != "" {
			tr.t.Errorf("JSON (-want +got):\n%s", diff)
		}
	})
}

func TestVerifyWarnsOfAnEmptyState(t *testing.T) {
	onEngines(t, "trigger", func(tr *tree) {
		tr.savePlan("plan.json")
		tr.run(0, "verify --format json plan.json plan.json").says(`"code": "no_state"`)
	})
}
