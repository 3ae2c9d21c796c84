package verify

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest/replay"
	"github.com/tfmend/tfmend/rewrite/propose"
)

func TestProven(t *testing.T) {
	run(t, []testCase{
		{name: "a move", input: job, roots: ".", verdicts: ".=proven", kept: true},
		{name: "on OpenTofu", input: job, roots: ".", request: propose.Request{Engine: "tofu"}, verdicts: ".=proven", kept: true,
			prepare: func(_ *testing.T, r *replay.Runner) { r.Setup("tofu", ".", "init") }},
		{name: "a pending change", input: job + pending, roots: ".", options: withArgs("-var=v=2"), verdicts: ".=proven", kept: true},
		{name: "a pending replacement that moves", input: job, applied: strings.Replace(job, "1", "2", 1), roots: ".", verdicts: ".=proven", kept: true},
		{name: "a new marker", input: unwatched + pending, roots: ".", request: marking("var.v"), verdicts: ".=proven", kept: true},
		{name: "code that did not plan", input: rejected + pending, applied: unwatched + pending, roots: ".", verdicts: ".=proven", says: "alone", kept: true},
		{name: "two roots outside the path", input: twoRoots, roots: "a b", request: propose.Request{Paths: []string{"m"}}, verdicts: "a=proven b=proven", kept: true},
		{name: "an excluded root", input: twoRoots, roots: "a", request: propose.Request{Exclude: []string{"b"}}, verdicts: "a=proven", kept: true},
		{name: "beside a resource without instances", input: job + `resource "null_resource" "off" { count = 0 }`, roots: ".", verdicts: ".=proven", kept: true},
	})
}

func TestRefuted(t *testing.T) {
	protected := strings.NewReplacer("triggers_replace", "input", "= all", "= all\n    prevent_destroy = true").Replace(frozen)
	run(t, []testCase{
		{name: "drift shows", input: frozen + job, request: thawing, applied: frozenApplied + job, roots: ".",
			verdicts: ".=failed", says: "terraform_data.a: update (input) <- ignore-all:4."},
		{name: "even if unproven is allowed", input: frozen, request: thawing, applied: frozenApplied, roots: ".", options: Options{AllowUnproven: true}, verdicts: ".=failed"},
		{name: "in one root of two", input: "-- a/main.tf --\n" + job + "-- b/main.tf --\n" + frozen, request: thawing, applied: "-- b/main.tf --\n" + frozenApplied, roots: "a b",
			verdicts: "a=proven b=failed"},
		{name: "a trigger that fires at once", input: unwatched + pending, roots: ".", request: marking("terraform_data.other"), options: withArgs("-var=v=2"),
			verdicts: ".=failed", says: "terraform_data.app: replace"},
		{name: "the fix breaks the plan", input: protected + job, applied: frozenApplied + job, roots: ".",
			request: propose.Request{Keep: []string{"terraform_data.a=input"}}, verdicts: ".=failed", says: "<- ignore-all:4."},
		{name: "any change in a plan judged alone", input: rejected + pending, applied: unwatched + pending, roots: ".", options: withArgs("-var=v=2"),
			verdicts: ".=failed", says: "terraform_data.other: update"},
	})
}

func TestUnproven(t *testing.T) {
	const required = "variable \"needed\" {}\n"
	run(t, []testCase{
		{name: "not initialised", input: job, verdicts: ".=unproven", says: "init"},
		{name: "allowed", input: job, options: Options{AllowUnproven: true}, verdicts: ".=unproven", kept: true},
		{name: "a backend that is not initialised", input: job + "terraform {\n  backend \"local\" {}\n}", verdicts: ".=unproven", says: "terraform init"},
		{name: "one root of two", input: twoRoots, roots: "a", verdicts: "a=proven b=unproven"},
		{name: "every root is excluded", input: twoRoots, request: propose.Request{Exclude: []string{"a", "b"}}, verdicts: "m=unproven"},
		{name: "no root, and allowed", input: twoRoots, request: propose.Request{Exclude: []string{"a", "b"}}, options: Options{AllowUnproven: true}, verdicts: "m=unproven", kept: true},
		{name: "no state", input: job, prepare: func(_ *testing.T, r *replay.Runner) { r.Init(".") }, verdicts: ".=unproven", says: "workspace"},
		{name: "no state for one resource", input: job + frozen, request: thawing, applied: job, roots: ".", verdicts: ".=unproven", says: "terraform_data.a"},
		{name: "only a resource without instances", input: pending + `resource "null_resource" "off" { count = 0 }`, roots: ".", verdicts: ".=unproven", says: "terraform_data.off"},
		{name: "a targeted plan", input: frozen + pending, request: thawing, roots: ".", options: withArgs("-target=terraform_data.a"), verdicts: ".=unproven", says: "-target"},
		{name: "a fault that no fix mends", input: job + required, applied: job, roots: ".", verdicts: ".=unproven", says: "No value for required variable"},
		{name: "a fault that a new marker does not mend", input: unwatched + pending + required, applied: unwatched + pending, roots: ".", request: marking("var.v"),
			verdicts: ".=unproven", says: "No value for required variable"},
		{name: "no plan before or after", input: rejected + pending + required, applied: unwatched + pending, roots: ".", verdicts: ".=unproven", says: "No value for required variable"},
		{name: "locked before", input: job, roots: ".", failingPlan: 1, failure: replay.Locked(), verdicts: ".=unproven", says: "-lock-timeout"},
		{name: "locked after", input: job, roots: ".", failingPlan: 2, failure: replay.Locked(), verdicts: ".=unproven", says: "-lock-timeout"},
	})
}

func TestStopped(t *testing.T) {
	allow := Options{AllowUnproven: true}
	run(t, []testCase{
		{name: "before the write", input: job, roots: ".", options: allow, failingPlan: 1, failure: context.Canceled, says: "canceled"},
		{name: "after the write", input: job, roots: ".", options: allow, failingPlan: 2, failure: context.Canceled, says: "canceled"},
		{name: "by a file that cannot be written", input: job + "-- b/main.tf --\n" + job, options: allow, says: "written",
			prepare: func(t *testing.T, _ *replay.Runner) { must(t, os.Chmod("b/main.tf", 0o444)) }},
	})
}

func TestTheWorstOutcomeDecides(t *testing.T) {
	for _, c := range []struct {
		outcomes []Outcome
		want     Verdict
	}{
		{nil, Unproven},
		{[]Outcome{{Verdict: Proven}, {Verdict: Proven}}, Proven},
		{[]Outcome{{Verdict: Proven}, {}}, Unproven},
		{[]Outcome{{Verdict: Unproven}, {Verdict: Refuted}, {Verdict: Proven}}, Refuted},
	} {
		if got := (Proof{Outcomes: c.outcomes}).Verdict(); got != c.want {
			t.Errorf("%v gives %v, want %v", c.outcomes, got, c.want)
		}
	}
}
