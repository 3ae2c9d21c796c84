package narrow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/enginetest/replay"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Every root is applied on monday, and planned on tuesday.
const day = "variable \"day\" { default = \"tuesday\" }\n"

func data(name, arguments, lifecycle string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q {\n  %s\n  lifecycle {\n    %s\n  }\n}\n", name, arguments, lifecycle)
}

const all = "ignore_changes = all"

var (
	drifts   = day + data("a", "input = { day = var.day, still = 1 }", all)
	twoRoots = "-- m/main.tf --\nvariable \"values\" {}\n" + data("a", `input = merge({ x = "", y = "", z = "" }, var.values)`, all) +
		"-- one/main.tf --\n" + day + "module \"m\" {\n  source = \"../m\"\n  values = { x = var.day }\n}\n" +
		"-- two/main.tf --\n" + day + "module \"m\" {\n  source = \"../m\"\n  values = { y = var.day }\n}\n"
)

type testCase struct {
	name    string
	input   string
	applied string // the files that were different when the roots were applied
	roots   string // those that were applied
	locked  string // a file that is read-only
	request propose.Request
	options Options

	failingPlan int32
	failure     error

	grades    string // of the findings, in order
	rules     string // the lifecycle rules in the files that change, in order
	says      string // in a finding or an engine's error; or in the error, if there are no grades
	lacksPlan bool
}

func TestSearch(t *testing.T) {
	onlyA := Options{Resource: addr.Resource("terraform_data", "a")}
	for _, c := range []testCase{
		{name: "one key drifts", input: drifts, roots: ".", grades: "safe", rules: "[input.day]"},
		{name: "nothing drifts", input: day + data("a", "input = 1", all), roots: ".", grades: "safe"},
		{name: "a map takes brackets", input: day + data("a", "input = tomap({ day = var.day })", all), roots: ".", grades: "safe", rules: `[input["day"]]`},
		{name: "kept", input: drifts, roots: ".", request: propose.Request{Keep: []string{"terraform_data=triggers_replace"}}, grades: "safe", rules: "[triggers_replace, input.day]"},
		{name: "an echo is no drift", input: drifts + data("echo", "input = terraform_data.a.input.day", all), roots: ".", grades: "safe safe", rules: "[input.day]"},
		{name: "prevent_destroy stops a trial", roots: ".", grades: "safe", rules: "[triggers_replace] true true", input: day +
			data("a", "triggers_replace = var.day", all+"\n    prevent_destroy = true") + data("b", "triggers_replace = terraform_data.a.id", "prevent_destroy = true")},
		{name: "the union of two roots", input: twoRoots, roots: "one two", grades: "safe", rules: "[input.x, input.y]"},
		{name: "a root that is not planned", input: twoRoots, roots: "one", grades: "review", rules: "[input.x]", says: "two"},
		{name: "an excluded root", input: twoRoots, roots: "one", request: propose.Request{Exclude: []string{"two"}}, grades: "safe", rules: "[input.x]"},
		{name: "code that does not plan", input: strings.Replace(drifts, "= all", `= ["*"]`, 1), applied: drifts, roots: ".", grades: "safe", rules: "[input.day]"},
		{name: "a list shrinks and a pending change stays", roots: ".", options: onlyA, grades: "safe", rules: "[input.day] all", input: day +
			data("a", "input = { day = var.day, still = 1, pending = var.day }", "ignore_changes = [input.still, input.day]") + data("b", "", all)},

		{name: "not initialised", input: drifts, grades: "manual", says: "init", lacksPlan: true},
		{name: "a plan fails", input: drifts + `variable "needed" {}`, applied: drifts, roots: ".", grades: "manual", says: "No value for required variable", lacksPlan: true},
		{name: "locked in a trial", input: drifts, roots: ".", failingPlan: 2, failure: replay.Locked(), grades: "manual", says: "-lock-timeout", lacksPlan: true},
		{name: "left out by -target", input: drifts + data("b", "", ""), roots: ".", options: Options{Selection: target.Selection{PlanArgs: []string{"-target=terraform_data.b"}}},
			grades: "manual", says: "-target", lacksPlan: true},
		{name: "never applied", input: drifts + data("new", "", all), applied: drifts, roots: ".", grades: "safe manual", rules: "[input.day] all", says: "state"},
		{name: "about to be replaced", input: drifts, roots: ".", options: Options{Selection: target.Selection{PlanArgs: []string{"-replace=terraform_data.a"}}}, grades: "manual", says: "replaced"},

		{name: "interrupted in a trial", input: drifts, roots: ".", failingPlan: 2, failure: context.Canceled, says: "canceled"},
		{name: "a file cannot be written", input: drifts + "-- b/main.tf --\n" + drifts, roots: ".", locked: "b/main.tf", says: "read-only"},
		{name: "no such resource", input: data("b", "", all), options: onlyA, says: "terraform_data.a"},
		{name: "two such resources", input: drifts + "-- b/main.tf --\n" + drifts, options: onlyA, says: "PATH"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := c.search(t)
			if c.grades != "" {
				must(t, err)
				c.expect(t, result)
			} else if err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got the error %v, want %q", err, c.says)
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// search also checks that, however it ends, it leaves no trace.
func (c testCase) search(t *testing.T) (Result, error) {
	t.Helper()
	t.Setenv("TFMEND_CACHE_DIR", t.TempDir())
	input := testtree.Parse(c.input)
	runner := replay.Enter(t, input)
	testtree.Parse(c.applied).Write(t)
	for root := range strings.FieldsSeq(c.roots) {
		runner.Apply(root, "-var=day=monday")
	}
	input.Write(t)
	if c.locked != "" {
		must(t, os.Chmod(c.locked, 0o444))
	}
	proposer, err := propose.New(t.Context(), Request(c.request, c.options))
	must(t, err)
	first, err := proposer.Propose(t.Context(), nil)
	must(t, err)
	files, err := store.Lock("narrow", ".")
	must(t, err)
	planner := target.Planner{Runner: runner.FailingPlan(c.failingPlan, c.failure), Say: func(string) {}}
	result, failure := Search(t.Context(), planner, proposer, first, files, c.options)
	files.Unlock()

	if diff := cmp.Diff(input, input.Reread(t)); diff != "" {
		t.Errorf("the files have changed (-want +got):\n%s", diff)
	}
	undo, err := store.LastRun(".", walk.HasConfig)
	if err == nil {
		undo.Close()
	}
	if !errors.Is(err, store.ErrNoRun) {
		t.Errorf("a run is left to undo: %v", err)
	}
	return result, failure
}

var lifecycleRule = regexp.MustCompile(`(?:ignore_changes|prevent_destroy) += (.*)`)

func (c testCase) expect(t *testing.T, result Result) {
	t.Helper()
	var grades, rules []string
	said := fmt.Sprint(result.EngineErrors)
	for _, r := range result.Proposal.Results() {
		for _, item := range r.Items {
			grades = append(grades, item.Grade.String())
			said += fmt.Sprintln(item.Message, item.Notes)
		}
		for _, change := range r.Changes {
			for _, match := range lifecycleRule.FindAllSubmatch(change.After, -1) {
				rules = append(rules, string(match[1]))
			}
		}
	}
	if !slices.Equal(grades, strings.Fields(c.grades)) || !strings.Contains(said, c.says) {
		t.Errorf("got %v, want %s with %q:\n%s", grades, c.grades, c.says, said)
	}
	if got := strings.Join(rules, " "); got != c.rules {
		t.Errorf("got the rules %s, want %s", got, c.rules)
	}
	if result.LacksPlan != c.lacksPlan {
		t.Errorf("LacksPlan = %v", result.LacksPlan)
	}
}
