package verify

import (
	"errors"
	"fmt"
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
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
)

const (
	job = "resource \"null_resource\" \"a\" {\n  triggers = { n = 1 }\n}\n"
	// frozen was applied with an input, which thawing brings to light.
	frozen        = "resource \"terraform_data\" \"a\" {\n  triggers_replace = 1\n  lifecycle {\n    ignore_changes = all\n  }\n}\n"
	frozenApplied = "resource \"terraform_data\" \"a\" {\n  triggers_replace = 1\n  input = 1\n}\n"
	pending       = "variable \"v\" { default = 1 }\nresource \"terraform_data\" \"other\" { input = var.v }\n"
	unwatched     = "resource \"terraform_data\" \"app\" {\n  lifecycle {\n  }\n}\n"
	rejected      = "resource \"terraform_data\" \"app\" {\n  lifecycle {\n    replace_triggered_by = [var.v]\n  }\n}\n"
	twoRoots      = "-- a/main.tf --\nmodule \"m\" { source = \"../m\" }\n-- b/main.tf --\nmodule \"m\" {\n  source = \"../m\"\n  count  = 2\n}\n-- m/main.tf --\n" + job
)

// thawing keeps only the argument that frozen sets. Left to itself, ignore-all would list input too.
var thawing = propose.Request{Keep: []string{"terraform_data.a=triggers_replace"}}

type testCase struct {
	name    string
	input   string
	env     map[string]string
	applied string // the files that were different when the roots were applied
	roots   string // those that were applied
	prepare func(*testing.T, *replay.Runner)
	request propose.Request
	options Options

	failingPlan int32
	failure     error

	verdicts string // NAME=VERDICT or NAME@WORKSPACE=VERDICT for each outcome
	says     string // in a note, a difference or a suspect; or in the error, if there are no verdicts
	kept     bool
	dropped  []string // the modules that go back while the others are kept
	settled  int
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
			for name, value := range c.env {
				t.Setenv(name, value)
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
		verdicts = append(verdicts, fmt.Sprintf("%s=%s", strings.NewReplacer(" (workspace ", "@", ")", "", " ", "").Replace(filepath.ToSlash(o.Name)), o.Verdict))
		said += fmt.Sprintln(o.Notes, o.EngineOutput)
		for _, d := range o.Differences {
			said += d.String() + blamed(d.Suspects) + "\n"
		}
		said += blamed(o.Suspects)
	}
	for _, leftOut := range proof.LeftOut {
		said += leftOut.Name + ": " + leftOut.Why + "\n"
	}
	said += strings.Join(proof.Suggestions, "")
	if len(proof.Settled) != c.settled {
		t.Errorf("settled: %v", proof.Settled)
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
	if result.Kept != c.kept || !slices.Equal(result.Dropped, c.dropped) {
		t.Errorf("Kept = %v, Dropped = %v", result.Kept, result.Dropped)
	}
	got := input.Reread(t)
	if c.kept {
		for _, r := range proposal.Results() {
			for _, change := range r.Changes {
				if !slices.Contains(c.dropped, r.Dir) {
					input[filepath.ToSlash(change.Path)] = string(change.After)
				}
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
	undo, err := store.LastRun(".", walk.HasConfig)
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
