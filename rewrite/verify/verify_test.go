package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/enginetest/replay"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/transforms"
)

const (
	job = "resource \"null_resource\" \"a\" {\n  triggers = { n = 1 }\n}\n"
	// frozen was applied with an input, which narrowing all to its one argument brings to light.
	frozen        = "resource \"terraform_data\" \"a\" {\n  triggers_replace = 1\n  lifecycle {\n    ignore_changes = all\n  }\n}\n"
	frozenApplied = "resource \"terraform_data\" \"a\" {\n  triggers_replace = 1\n  input = 1\n}\n"
	pending       = "variable \"v\" { default = 1 }\nresource \"terraform_data\" \"other\" { input = var.v }\n"
	unwatched     = "resource \"terraform_data\" \"app\" {\n  lifecycle {\n  }\n}\n"
	rejected      = "resource \"terraform_data\" \"app\" {\n  lifecycle {\n    replace_triggered_by = [var.v]\n  }\n}\n"
	twoRoots      = "-- a/main.tf --\nmodule \"m\" { source = \"../m\" }\n-- b/main.tf --\nmodule \"m\" {\n  source = \"../m\"\n  count  = 2\n}\n-- m/main.tf --\n" + job
)

type testCase struct {
	name    string
	input   string
	applied string // the files that were different when the roots were applied
	roots   string // those that were applied
	prepare func(*testing.T, *replay.Runner)
	request propose.Request
	options Options

	failingPlan int32
	failure     error

	verdicts string // NAME=VERDICT for each outcome
	says     string // in a note, a difference or a suspect; or in the error, if there are no verdicts
	kept     bool
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, cases []testCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("TFMEND_CACHE_DIR", t.TempDir())
			input := testtree.Parse(c.input)
			runner := replay.Enter(t, input)
			testtree.Parse(c.applied).Write(t)
			for root := range strings.FieldsSeq(c.roots) {
				runner.Apply(root)
			}
			input.Write(t)
			if c.prepare != nil {
				c.prepare(t, runner)
			}
			proposer, err := propose.New(t.Context(), c.request)
			must(t, err)
			proposal, err := proposer.Propose(t.Context(), nil)
			must(t, err)
			if rewrite.ChangedFiles(proposal.Modules()) == 0 {
				t.Fatalf("there is nothing to verify: %+v", proposal.Results())
			}
			files, err := store.Lock("fix", ".")
			must(t, err)
			planner := target.Planner{Runner: runner.FailingPlan(c.failingPlan, c.failure), Say: func(string) {}}
			result, err := Write(t.Context(), planner, proposer, proposal, files, c.options)
			files.Unlock()

			c.expectVerdicts(t, result.Proof, err)
			c.expectFiles(t, result, input, proposal)
		})
	}
}

func (c testCase) expectVerdicts(t *testing.T, proof *Proof, err error) {
	t.Helper()
	if proof == nil {
		if c.verdicts != "" || err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got no proof and the error %v; want %q and %q", err, c.verdicts, c.says)
		}
		return
	}
	must(t, err)
	var verdicts []string
	var said string
	for _, o := range proof.Outcomes {
		verdicts = append(verdicts, fmt.Sprintf("%s=%s", filepath.ToSlash(o.Name), o.Verdict))
		said += fmt.Sprintln(o.Notes, o.EngineOutput)
		for _, d := range o.Differences {
			said += d.String() + blamed(d.Suspects) + "\n"
		}
		said += blamed(o.Suspects)
	}
	if !slices.Equal(verdicts, strings.Fields(c.verdicts)) || !strings.Contains(said, c.says) {
		t.Errorf("got %v, want %s with %q:\n%s", verdicts, c.verdicts, c.says, said)
	}
}

func blamed(suspects []Fix) (text string) {
	for _, s := range suspects {
		text += fmt.Sprintf(" <- %s:%d", s.Transform, s.Line)
	}
	return text + "."
}

// expectFiles checks the disk, and that a run can be undone if and only if it was kept.
func (c testCase) expectFiles(t *testing.T, result Result, input testtree.Files, proposal propose.Proposal) {
	t.Helper()
	if result.Kept != c.kept {
		t.Errorf("Kept = %v", result.Kept)
	}
	got := input.Reread(t)
	if c.kept {
		for _, r := range proposal.Results() {
			for _, change := range r.Changes {
				input[filepath.ToSlash(change.Path)] = string(change.After)
			}
		}
	}
	if diff := cmp.Diff(input, got); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
	unfinished, err := store.Unfinished(".")
	if err != nil || len(unfinished) > 0 {
		t.Errorf("unfinished runs: %v, %v", unfinished, err)
	}
	undo, err := store.LastRun(".")
	if err == nil {
		undo.Close()
	}
	if errors.Is(err, store.ErrNoRun) == c.kept {
		t.Errorf("the search for a run to undo gives %v", err)
	}
}

func marking(value string) propose.Request {
	return propose.Request{CustomTransform: new(transforms.Mark{Address: "terraform_data.app", On: []string{value}}.Transform())}
}

func withArgs(args ...string) Options { return Options{Selection: target.Selection{PlanArgs: args}} }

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
		{name: "drift shows", input: frozen + job, applied: frozenApplied + job, roots: ".",
			verdicts: ".=failed", says: "terraform_data.a: update (input) <- ignore-all:4."},
		{name: "even if unproven is allowed", input: frozen, applied: frozenApplied, roots: ".", options: Options{AllowUnproven: true}, verdicts: ".=failed"},
		{name: "in one root of two", input: "-- a/main.tf --\n" + job + "-- b/main.tf --\n" + frozen, applied: "-- b/main.tf --\n" + frozenApplied, roots: "a b",
			verdicts: "a=proven b=failed"},
		{name: "a trigger that fires at once", input: unwatched + pending, roots: ".", request: marking("terraform_data.other"), options: withArgs("-var=v=2"),
			verdicts: ".=failed", says: "terraform_data.app: replace"},
		{name: "the fix breaks the plan", input: protected + job, applied: frozenApplied + job, roots: ".", verdicts: ".=failed", says: "<- ignore-all:4."},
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
		{name: "no state", input: job, prepare: func(_ *testing.T, r *replay.Runner) { r.Init(".") }, verdicts: ".=unproven", says: "workspace"},
		{name: "no state for one resource", input: job + frozen, applied: job, roots: ".", verdicts: ".=unproven", says: "terraform_data.a"},
		{name: "only a resource without instances", input: pending + `resource "null_resource" "off" { count = 0 }`, roots: ".", verdicts: ".=unproven", says: "terraform_data.off"},
		{name: "a targeted plan", input: frozen + pending, roots: ".", options: withArgs("-target=terraform_data.a"), verdicts: ".=unproven", says: "-target"},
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
