package engine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tfmend/tfmend/golden/enginetest"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/transforms"
)

// lay writes one stage of a scenario in testdata into dir.
func lay(t *testing.T, dir, scenario, stage string) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", scenario+".txtar"))
	must(t, err)
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, stage+"/"); ok {
			put(t, dir, name, string(file.Data))
		}
	}
}

func applied(t *testing.T, e enginetest.Engine, scenario string) string {
	t.Helper()
	dir := t.TempDir()
	lay(t, dir, scenario, "applied")
	e.Run(t, dir, "init")
	e.Run(t, dir, "apply", "-auto-approve")
	return dir
}

func planStage(t *testing.T, e enginetest.Engine, dir, scenario, stage string, args ...string) *plan.Plan {
	t.Helper()
	lay(t, dir, scenario, stage)
	p, err := Plan(t.Context(), Program{}, in(e.Name, dir, args...))
	must(t, err)
	return p
}

func TestCompareRealPlans(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e enginetest.Engine) {
		dir := applied(t, e, "compare")
		state, err := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
		must(t, err)
		before := planStage(t, e, dir, "compare", "before")
		good := planStage(t, e, dir, "compare", "good")
		bad := planStage(t, e, dir, "compare", "bad", "-refresh=false")

		announced := plan.NewAllowed()
		announced.Renames, announced.Creates[at("terraform_data.marker")] = transforms.Expected.Renames, true
		move := func(from, to string) {
			announced.Origins[at(to)] = []addr.Address{addr.Resource("null_resource", from)}
		}
		move("clash", "terraform_data.other")
		move("n", "module.child.terraform_data.n")
		for _, name := range []string{"always", "planned", "secret", "renamed", "fresh", "pending"} {
			move(name, "terraform_data."+name)
		}
		wantDifferences(t, before, good, announced)
		wantDifferences(t, before, good, plan.Infer(before, good, transforms.Expected))

		for _, allowed := range []plan.Allowed{announced, plan.Infer(good, bad, transforms.Expected)} {
			wantDifferences(t, good, bad, allowed,
				`module.child["a.b"].terraform_data.n[0]: replace (triggers_replace.v)`,
				"output.o: update (value)",
				"terraform_data.pending: the pending replace is different (triggers_replace.v)",
				"terraform_data.runs: create")
		}

		wantEqual(t, "modules", good.Modules(), []plan.Module{{Dir: "."}, {Path: "module.child", Dir: "child"}, {Path: "module.child.module.leaf", Dir: "leaf"}})
		wantEqual(t, "has state", []bool{
			before.HasState(at("module.child.null_resource.n")), good.HasState(at("module.child.terraform_data.n")),
			good.HasState(at("terraform_data.n")), good.HasState(at("terraform_data.fresh")),
		}, []bool{true, true, false, false})

		now, err := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
		must(t, err)
		wantEqual(t, "state", string(now), string(state))
	})
}

func TestDriftInRealPlans(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e enginetest.Engine) {
		dir := applied(t, e, "drift")
		lifted := planStage(t, e, dir, "drift", "lifted")
		types, err := Types(t.Context(), Program{}, in(e.Name, dir))
		must(t, err)
		narrowed := planStage(t, e, dir, "drift", "narrowed")
		drift := func(p *plan.Plan, resource string) plan.Drift {
			d, err := p.Drift(types, at(resource))
			must(t, err)
			return d
		}
		for resource, want := range map[string]plan.Drift{
			"random_id.keys":         {Paths: paths(`keepers["a"]`, `keepers["b"]`)},
			"random_id.unset":        {Paths: paths(`keepers["gone"]`, "prefix")},
			"terraform_data.object":  {Paths: paths("input.list[1]", `input.map["k"]`, "input.odd", "input.owner", "input.set")},
			"terraform_data.map":     {Paths: paths(`input["k"]`)},
			"terraform_data.follows": {Doubtful: paths("input")},
		} {
			want.Changing = true
			wantEqual(t, resource, drift(lifted, resource), want)
			wantEqual(t, resource+", narrowed", drift(narrowed, resource), plan.Drift{})
		}

		lay(t, dir, "drift", "lifted")
		lay(t, dir, "drift", "protected")
		_, err = Plan(t.Context(), Program{}, in(e.Name, dir))
		failure, ok := errors.AsType[*Failure](err)
		if !ok || failure.NotInitialised || failure.Partial == nil || !failure.Partial.Errored() {
			t.Fatalf("got %#v, want a partial plan", err)
		}
		wantError(t, err, "prevent_destroy")
		wantEqual(t, "protected", drift(failure.Partial, "random_id.unset"), drift(lifted, "random_id.unset"))
		wantEqual(t, "its dependent", drift(failure.Partial, "terraform_data.follows"), plan.Drift{Incomplete: true})
	})
}

func TestEngineFailures(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e enginetest.Engine) {
		temp := t.TempDir()
		t.Setenv("TMPDIR", temp)
		for source, needsInit := range map[string]bool{
			`resource "null_resource" "a" {}`:                    true,
			`module "m" { source = "./m" }`:                      true,
			"terraform {\nbackend \"local\" {}\n}":               true,
			`output "o" { value = "run terraform init ${x.y}" }`: false,
		} {
			dir := t.TempDir()
			put(t, dir, "main.tf", source)
			_, err := Plan(t.Context(), Program{}, in(e.Name, dir))
			if failure, ok := errors.AsType[*Failure](err); !ok || failure.NotInitialised != needsInit {
				t.Errorf("%s: got %#v, want NotInitialised = %v", source, err, needsInit)
			}
		}
		left, _ := filepath.Glob(filepath.Join(temp, "tfmend-*"))
		wantEqual(t, "plan files", left, nil)
	})
}

func TestRootWithoutState(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, e enginetest.Engine) {
		dir := t.TempDir()
		put(t, dir, "main.tf", `resource "terraform_data" "a" {}`)
		p, err := Plan(t.Context(), Program{}, in(e.Name, dir, "-detailed-exitcode"))
		must(t, err)
		types, err := Types(t.Context(), Program{}, in(e.Name, dir))
		must(t, err)
		drift, err := p.Drift(types, at("terraform_data.a"))
		must(t, err)
		wantEqual(t, "drift", drift, plan.Drift{})
		wantEqual(t, "has state", p.HasState(at("terraform_data.a")), false)
	})
}

func TestPlanRefusals(t *testing.T) {
	_, err := Plan(t.Context(), Program{}, in("terraform", t.TempDir(), "--out=mine"))
	wantError(t, err, "-out", "private")
	_, err = Plan(t.Context(), Program{}, in(filepath.Join(t.TempDir(), "absent"), t.TempDir()))
	wantError(t, err, "absent", "--engine")
}
