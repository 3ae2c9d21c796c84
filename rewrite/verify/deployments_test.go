package verify

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest/replay"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/target"
)

const (
	needsVariable = "variable \"v\" {}\nresource \"null_resource\" \"a\" {\n  triggers = { v = var.v }\n}\n"
	unit          = "terraform {\n  source = \"../m\"\n}\n"
)

// driftsInEU applies frozen, and with an input in the workspace eu.
func driftsInEU(t *testing.T, r *replay.Runner) {
	testtree.Files{"main.tf": frozenApplied}.Write(t)
	r.ApplyWorkspace(".", "eu")
	testtree.Files{"main.tf": frozen}.Write(t)
}

func withEU(_ *testing.T, r *replay.Runner) { r.ApplyWorkspace(".", "eu") }

func TestWorkspaces(t *testing.T) {
	only := func(name string) Options { return Options{Selection: target.Selection{Workspaces: []string{name}}} }
	block := func(names string) string { return "-- .tfmend.hcl --\nroot \".\" { workspaces = [" + names + "] }\n" }
	run(t, []testCase{
		{name: "all are proven", input: job, roots: ".", prepare: withEU, verdicts: ".@default=proven .@eu=proven", kept: true},
		{name: "one that is not selected fails", input: frozen, request: thawing, roots: ".", prepare: driftsInEU, verdicts: ".@default=proven .@eu=failed"},
		{name: "one is left out", input: job, roots: ".", prepare: withEU, options: only("eu"), verdicts: ".@eu=proven", says: "(workspace default): left out by --workspace", kept: true},
		{name: "all are left out", input: job, roots: ".", options: only("us"), verdicts: ".=unproven"},
		{name: "the default one is empty", input: job, prepare: func(t *testing.T, r *replay.Runner) { r.Init("."); withEU(t, r) }, verdicts: ".@eu=proven", says: "empty", kept: true},
		{name: "a root block names one", input: job + block(`"eu"`), roots: ".", prepare: withEU, verdicts: ".@eu=proven", says: "no root block names it", kept: true},
		{name: "a root block names one that is missing", input: job + block(`"default", "us"`), roots: ".", verdicts: ".=proven .@us=unproven", says: "none of that name"},
		{name: "a backend lists them", input: job + "terraform {\n  backend \"local\" {}\n}\n", roots: ".", prepare: withEU, verdicts: ".@default=proven .@eu=proven", kept: true},
	})
}

func TestVariableFiles(t *testing.T) {
	const envs = "-- envs/a/main.tf --\n" + needsVariable + "-- envs/a/a.tfvars --\nv = \"a\"\n-- envs/b/main.tf --\n" + needsVariable + "-- envs/b/b.tfvars --\nv = \"b\"\n"
	block := func(files string) string {
		return "-- .tfmend.hcl --\nroot \"envs/*\" { var_files = [" + files + "] }\n"
	}
	apply := func(_ *testing.T, r *replay.Runner) {
		r.Apply("envs/a", "-var-file=a.tfvars")
		r.Apply("envs/b", "-var-file=b.tfvars")
	}
	run(t, []testCase{
		{name: "by name", input: envs + block(`"{name}.tfvars", "{workspace}.tfvars"`), prepare: apply, verdicts: "envs/a=proven envs/b=proven", kept: true},
		{name: "a file without a placeholder is missing", input: envs + block(`"a.tfvars"`), prepare: apply, verdicts: "envs/a=proven envs/b=unproven", says: "a.tfvars, which does not exist"},
		{name: "a block is suggested", input: envs, prepare: apply, verdicts: "envs/a=unproven envs/b=unproven", says: "root \"envs/*\" {\n  var_files = [\"{name}.tfvars\"]\n}\n"},
	})
}

// With its defaults, this root destroys the resource in both plans, which hides what the fix does to it.
func TestVariableFilesThatNothingNames(t *testing.T) {
	const input = "variable \"n\" { default = 0 }\nresource \"null_resource\" \"a\" {\n  count = var.n\n}\n" +
		"-- backend.tfvars --\nbucket = \"b\"\n-- prod.tfvars --\nn = 1\n-- other/main.tf --\n-- other/x.tfvars --\nn = 2\n"
	apply := func(_ *testing.T, r *replay.Runner) { r.Apply(".", "-var-file=prod.tfvars") }
	run(t, []testCase{
		{name: "changes are pending", input: input, prepare: apply, verdicts: ".=unproven", says: "no plan used prod.tfvars"},
		{name: "a block is suggested", input: input, prepare: apply, verdicts: ".=unproven", says: `var_files = ["prod.tfvars"]`},
		{name: "the file is passed", input: input, prepare: apply, options: withArgs("-var-file", "prod.tfvars"), verdicts: ".=proven", kept: true},
		{name: "the root needs none", input: input + "-- .tfmend.hcl --\nroot \".\" { var_files = [] }\n", prepare: apply, verdicts: ".=unproven", says: "[its plans delete terraform_data.a"},
		{name: "nothing is pending", input: strings.Replace(input, "= 0", "= 1", 1), prepare: apply, verdicts: ".=unproven", says: "no plan used prod.tfvars"},
	})
}

func TestPartialBackends(t *testing.T) {
	const partial = job + "terraform {\n  backend \"local\" {}\n}\n"
	// init notes the backend's settings in the data directory, where a replay must find them too.
	initialise := func(t *testing.T, r *replay.Runner, dataDir, state string) {
		t.Setenv("TF_DATA_DIR", dataDir)
		r.Setup("terraform", ".", "init", "-backend-config=path="+state)
		r.Setup("terraform", ".", "apply", "-auto-approve")
		r.Imitate(testtree.Files{dataDir + "/terraform.tfstate": `{"backend": {"type": "local", "config": {"path": "` + state + `"}}}`})
		t.Setenv("TF_DATA_DIR", "")
	}
	run(t, []testCase{
		{name: "one is initialised", input: partial, prepare: func(t *testing.T, r *replay.Runner) { initialise(t, r, ".terraform", "a.state") },
			verdicts: ".=proven", says: "only the initialised backend was planned", kept: true},
		{name: "no root block names the second", input: partial,
			prepare: func(t *testing.T, r *replay.Runner) {
				initialise(t, r, ".terraform", "a.state")
				initialise(t, r, ".b", "b.state")
				initialise(t, r, ".copy", "a.state")
			}, verdicts: ".=proven .[.b]=unproven", says: "no root block has this data_dir"},
		{name: "a data directory is not initialised", input: partial + "-- .tfmend.hcl --\nroot \".\" { data_dir = \".a\" }\n",
			verdicts: ".=unproven", says: "with TF_DATA_DIR set to .a"},
		{name: "each has a data directory", input: partial + "-- .tfmend.hcl --\nroot \".\" { data_dir = \".a\" }\nroot \".\" { data_dir = \".b\" }\n",
			prepare: func(t *testing.T, r *replay.Runner) {
				initialise(t, r, ".a", "a.state")
				initialise(t, r, ".b", "b.state")
			}, verdicts: ".[.a]=proven .[.b]=proven", kept: true},
	})
}

func TestOtherCallers(t *testing.T) {
	const units = "-- one/terragrunt.hcl --\n" + unit + "-- two/terragrunt.hcl --\n" + unit
	run(t, []testCase{
		{name: "two units", input: units + "-- m/main.tf --\n" + job, verdicts: "one=proven two=proven", kept: true,
			prepare: func(_ *testing.T, r *replay.Runner) { r.ApplyUnit("one"); r.ApplyUnit("two") }},
		{name: "a unit that fails", input: units + "-- m/main.tf --\n" + frozen, request: thawing, verdicts: "one=proven two=failed", says: "terraform_data.a: update (input)",
			prepare: func(t *testing.T, r *replay.Runner) {
				r.ApplyUnit("one")
				testtree.Files{"m/main.tf": frozenApplied}.Write(t)
				r.ApplyUnit("two")
				testtree.Files{"m/main.tf": frozen}.Write(t)
			}},
		{name: "a unit with a file of its own", input: "-- one/terragrunt.hcl --\n" + unit + "-- one/own.tf --\n" + job + "-- m/main.tf --\n" + pending,
			prepare: func(_ *testing.T, r *replay.Runner) { r.ApplyUnit("one") }, verdicts: "one=proven", kept: true, settled: 1},
		{name: "a computed source", input: twoRoots + "-- c/main.tf --\nmodule \"m\" { source = \"${var.base}/m\" }\n", roots: "a b", verdicts: "a=proven b=proven c=unproven"},
	})
}

func TestKeepProven(t *testing.T) {
	calls := func(root string, modules ...string) string {
		text := "-- " + root + "/main.tf --\n"
		for _, name := range modules {
			text += "module \"" + name + "\" { source = \"../" + name + "\" }\n"
		}
		return text
	}
	const modules = "-- good/main.tf --\n" + job + "-- shared/main.tf --\n" + job
	keep := Options{KeepProven: true}
	run(t, []testCase{
		{name: "a root that is unproven shares a module", input: calls("a", "good", "shared") + calls("b", "shared") + modules, roots: "a", options: keep,
			verdicts: "a=proven b=unproven", kept: true, dropped: []string{"shared"}},
		{name: "a root fails", input: "-- a/main.tf --\n" + job + "-- b/main.tf --\n" + frozen, request: thawing, applied: "-- b/main.tf --\n" + frozenApplied, roots: "a b", options: keep,
			verdicts: "a=proven b=failed", kept: true, dropped: []string{"b"}},
		{name: "nothing is left", input: twoRoots, roots: "a", options: keep, verdicts: "a=proven b=unproven"},
	})
}

func TestFlagsFromTheEnvironment(t *testing.T) {
	var cases []testCase
	for _, flag := range []string{"-refresh-only", "-destroy", "-target=terraform_data.a"} {
		for _, program := range []string{"terraform", "tofu"} {
			cases = append(cases, testCase{
				name: program + strings.Split(flag, "=")[0], input: frozen + pending, roots: ".", env: map[string]string{"TF_CLI_ARGS_plan": flag},
				request: propose.Request{Engine: program, Keep: thawing.Keep}, verdicts: ".=unproven", says: "leaves resources out",
			})
		}
	}
	run(t, append(cases, testCase{
		name: "a move is not targeted", input: job + pending, roots: ".", env: map[string]string{"TF_CLI_ARGS_plan": "-target=terraform_data.other"},
		verdicts: ".=unproven", says: "leaves resources out",
	}))
}

func TestProviderRemoval(t *testing.T) {
	const (
		declared = "terraform {\n  required_providers {\n    null = { source = \"hashicorp/null\" }\n  }\n}\n"
		moved    = declared + "resource \"terraform_data\" \"a\" {}\nmoved {\n  from = null_resource.a\n  to   = terraform_data.a\n}\n"
		old      = declared + "resource \"null_resource\" \"a\" {}\n"
	)
	request := propose.Request{Only: []string{"null-provider"}}
	run(t, []testCase{
		{name: "the move is not applied", input: moved, applied: old, roots: ".", request: request, verdicts: ".=failed", says: "still needs the null provider, for null_resource.a"},
		{name: "the move is applied", input: moved, roots: ".", request: request, verdicts: ".=proven", kept: true, settled: 1},
	})
}

func TestSettled(t *testing.T) {
	// tfmend does not work out whether the variable is sensitive. If it is, the data source is read again.
	const watched = "variable \"v\" {\n  default   = \"a\"\n  sensitive = 1 > 2\n}\nresource \"null_resource\" \"a\" {\n  triggers = { v = var.v }\n}\n" +
		"data \"local_file\" \"f\" {\n  filename   = \"main.tf\"\n  depends_on = [null_resource.a]\n}\n"
	run(t, []testCase{
		{name: "by the plans", input: watched, roots: ".", verdicts: ".=proven", kept: true, settled: 1},
		{name: "not while a workspace is left out", input: watched, roots: ".", prepare: withEU, options: Options{Selection: target.Selection{Workspaces: []string{"eu"}}},
			verdicts: ".@eu=proven", kept: true},
		{name: "not if a script names the address", input: job + "-- run.sh --\nterraform taint null_resource.a\n", roots: ".", verdicts: ".=proven", kept: true},
	})
}
