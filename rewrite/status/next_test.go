package status

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest/stub"
	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/target"
)

func TestNextStep(t *testing.T) {
	const (
		remote    = "module \"r\" { source = \"a/b/c\" }\n"
		cloudInit = "data \"cloudinit_config\" \"c\" {}\n"
		pinned    = "-- .terraform-version --\n1.5.7\n"
		guarded   = "resource \"terraform_data\" \"b\" {}\nresource \"null_resource\" \"a\" {\n  count = 0\n  depends_on = [terraform_data.b]\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n"
		needsInit = "Error: Backend initialization required"
		unit      = "-- unit/terragrunt.hcl --\nterraform {\n  source = \"../m\"\n}\n"
		module    = "-- m/main.tf --\n"
	)
	app, lockFile := stub.Root("app"), strings.Replace(locked, "-- ", "-- app/", 1)
	holding := func(addresses ...string) stub.Runner {
		return stub.Runner{"state": stub.State(addresses...), "workspace": "* default\n"}
	}
	unmoved := holding("null_resource.a")
	for _, c := range []struct {
		name, input string
		answers     stub.Runner
		request     propose.Request
		selection   target.Selection
		command     string
		says        string // in the reason for the step, or in what describe gives
		omits       string
	}{
		{name: "an old engine", input: app + old + pinned, answers: unmoved, command: "tfmend fix --without-moved --only null-resource"},
		{name: "an old engine, and JSON", input: app + pinned + "-- app/a.tf.json --\n" + `{"resource":{"null_resource":{"a":{},"b":{"count":2}}}}`, answers: unmoved, command: "tfmend fix --without-moved --only null-resource"},
		{name: "an engine that has no terraform_data", input: app + old + strings.Replace(pinned, "1.5.7", "1.3.9", 1), answers: unmoved, command: "tfmend check --only null-resource,legacy,null-provider,template-provider"},
		{name: "a state to convert", input: app + guarded, answers: unmoved, says: "moves=[{null_resource.a terraform_data.b}", command: "(set -C; terraform -chdir=app state pull > app/tfmend-default.tfstate.backup) && " +
			"tfmend state app < app/tfmend-default.tfstate.backup | terraform -chdir=app state push -"},
		{name: "an earlier backup", input: app + guarded + "-- app/tfmend-default.tfstate.backup --\n", answers: unmoved, command: "(set -C; terraform -chdir=app state pull > app/tfmend-default.2.tfstate.backup) && " +
			"tfmend state app < app/tfmend-default.2.tfstate.backup | terraform -chdir=app state push -"},
		{name: "a converted state", input: app + guarded, answers: holding("terraform_data.b"), selection: target.Selection{PlanArgs: []string{"-lock=false"}}, command: "tfmend fix --verify --only null-provider -- -lock=false"},
		{name: "arguments for the proof", input: app + old, answers: unmoved, selection: target.Selection{Workspaces: []string{"default"}, PlanArgs: []string{"-var-file=a b.tfvars", "-var", "b=2"}},
			command: "tfmend fix --verify --only null-resource --workspace default -- '-var-file=a b.tfvars'", says: "Add your -var options"},
		{name: "a move to apply", input: app + moved, answers: unmoved, command: "terraform -chdir=app apply", says: "of its own. app: unknown=false moves=[{", omits: "is empty"},
		{name: "variables stay out of the command", input: app + moved, answers: unmoved, selection: target.Selection{PlanArgs: []string{"-lock=false", "-var=a=1", "-var", "b=2", "-compact-warnings"}},
			command: "terraform -chdir=app apply -lock=false -compact-warnings", says: "Add your -var options"},
		{name: "variable files", input: app + moved + "variable \"v\" {}\n-- app/prod.tfvars --\nv = 1\n", answers: unmoved, command: "terraform -chdir=app apply", says: "needs prod.tfvars"},
		{name: "a data directory", input: app + moved + "-- .tfmend.hcl --\nroot \"app\" {\n  data_dir = \".terraform\"\n}\n", answers: unmoved, command: "TF_DATA_DIR=.terraform terraform -chdir=app apply"},
		{name: "a resource that was deleted", input: app, answers: holding("null_resource.a"), command: "terraform -chdir=app apply", says: "moves=[]"},
		{name: "a call that was deleted", input: app, answers: holding("module.gone.null_resource.a"), command: "terraform -chdir=app apply"},
		{name: "one of two was deleted", input: app + "resource \"null_resource\" \"sam_metadata_a\" {}\n", answers: holding("null_resource.a", "null_resource.sam_metadata_a"), command: "terraform -chdir=app apply"},
		{name: "a remote module", input: app + remote, answers: holding("module.r.null_resource.a"), says: "Upgrade module.r"},
		{name: "a lock file", input: app + lockFile, answers: stub.Runner{"workspace": "* default\n  eu\n", "state": stub.State("t.a")}, command: "terraform -chdir=app init", omits: "If it stays"},
		{name: "a remote module that declares it", answers: holding("t.a"), command: "terraform -chdir=app providers", input: app + remote + lockFile +
			"-- app/.terraform/modules/modules.json --\n" + `{"Modules":[{"Key":"r","Source":"a/b/c","Dir":".terraform/modules/r"}]}` + "\n-- app/.terraform/modules/r/main.tf --\n" + declared},
		{name: "a lock file and manual work", input: app + "resource \"null_resource\" \"sam_metadata_a\" {}\n" + lockFile, command: "tfmend check --only null-resource,legacy,null-provider,template-provider", says: "is empty"},
		{name: "a new provider", input: app + cloudInit, command: "terraform -chdir=app init", says: "Install the provider"},
		{name: "a new provider that is installed", input: app + cloudInit + strings.ReplaceAll(lockFile, "null", "cloudinit")},
		{name: "a fix that needs a new provider", input: app + "data \"template_cloudinit_config\" \"c\" {}\n", command: "tfmend fix --only null-resource,legacy"},
		{name: "not initialised", input: app + moved, answers: stub.Runner{"state": needsInit}, command: "terraform -chdir=app init", says: "it is not initialised", omits: "is empty"},
		{name: "a state that cannot be read", input: app + moved, answers: stub.Runner{"state": "Error: Denied"}, command: "terraform -chdir=app state list", says: "cannot be read: Denied"},
		{name: "no state can be read", input: app + old, answers: stub.Runner{"state": "Error: Denied"}, command: "tfmend fix --only null-resource"},
		{name: "one state can be read", input: app + old + stub.Root("b"), answers: stub.Runner{"app state": "Error: Denied"}, command: "tfmend fix --verify --allow-unproven --only null-resource"},
		{name: "a workspace that is not there", input: app + "-- .tfmend.hcl --\nroot \"app\" {\n  workspaces = [\"us\"]\n}\n", says: "Check its state yourself"},
		{name: "every workspace is left out", input: app, selection: target.Selection{Workspaces: []string{"us"}}, says: "Every deployment is left out"},
		{name: "one workspace is left out", input: app, answers: stub.Runner{"workspace": "* default\n  eu\n"}, selection: target.Selection{Workspaces: []string{"eu"}}, omits: "left out"},
		{name: "no deployment", input: "-- README.md --\n", omits: "left out"},
		{name: "the user's flags, and a module outside the paths", input: app + "module \"m\" { source = \"../m\" }\n" + module + old, request: propose.Request{Paths: []string{"app"}, Engine: "tofu"},
			command: "tfmend fix --verify --only null-resource --engine tofu app m"},
		{name: "an excluded module", input: app + "module \"m\" { source = \"../m\" }\n" + module + old, request: propose.Request{Exclude: []string{"m"}},
			command: "tfmend check --only null-resource,legacy,null-provider,template-provider --exclude m"},
		{name: "a script that no fix mends", input: app + moved + "-- app/run.sh --\necho null_resource.a\n", says: "cannot tell how these lines"},
		{name: "a unit", input: unit + module + moved, answers: unmoved, command: "terragrunt run --working-dir unit -- apply", says: "moves=[{null_resource.a"},
		{name: "a unit and an engine", input: unit + module + moved, answers: unmoved, request: propose.Request{Engine: "tofu", Paths: []string{"unit"}}, command: "terragrunt run --tf-path tofu --working-dir unit -- apply"},
		{name: "a unit's own files", input: unit + "-- unit/own.tf --\n" + moved + module, answers: unmoved, command: "terragrunt run --working-dir unit -- apply", says: "moves=[{null_resource.a"},
		{name: "a unit's own call", input: unit + "-- unit/own.tf --\n" + remote + module, answers: holding("module.r.null_resource.a"), says: "Upgrade module.r"},
		{name: "a unit's lock file", input: unit + strings.Replace(locked, "-- ", "-- unit/", 1) + module + cloudInit, answers: holding("t.a"), command: "terragrunt run --working-dir unit -- init", says: "If it stays"},
		{name: "a generated declaration", input: unit + generates(`provider \"template\" {}`) + module + moved, answers: holding("t.a"), says: "what Terragrunt generates at unit/terragrunt.hcl:6"},
		{name: "a generated resource", input: unit + generates(`resource \"null_resource\" \"g\" {}`) + module + moved, answers: holding("null_resource.g"), says: "what Terragrunt generates at"},
		{name: "a stack that is not generated", input: unit + module + moved + "-- live/terragrunt.stack.hcl --\nunit \"u\" {\n  source = \"../unit\"\n  path = \"u\"\n}\n",
			command: "terragrunt stack generate --working-dir live"},
		{name: "a unit with a remote source", input: strings.Replace(unit, "../m", "git::https://example.com/m.git", 1), answers: unmoved, says: "Upgrade the source of unit"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testtree.Parse(c.input).Enter(t)
			proposer, err := propose.New(t.Context(), Request(c.request))
			must(t, err)
			report, err := Read(t.Context(), target.Planner{Runner: c.answers, Say: func(string) {}}, proposer, c.selection)
			must(t, err)
			said := report.Next.Why + " " + describe(report)
			for _, d := range report.Deployments {
				said += fmt.Sprint(d.Unknown, d.Notes)
			}
			if report.Next.Command != c.command || !strings.Contains(said, c.says) || c.omits != "" && strings.Contains(said, c.omits) {
				t.Errorf("got %q, and %s", report.Next.Command, said)
			}
		})
	}
}

func TestChecklistHasEveryStep(t *testing.T) {
	testtree.Parse(stub.Root("a") + old + declared + strings.Replace(locked, "-- ", "-- a/", 1) + stub.Root("b") + old + "-- b/.terraform-version --\n1.5.7\n").Enter(t)
	proposer, err := propose.New(t.Context(), Request(propose.Request{}))
	must(t, err)
	runner := stub.Runner{"state": stub.State("null_resource.a"), "workspace": "* default\n"}
	report, err := Read(t.Context(), target.Planner{Runner: runner, Say: func(string) {}}, proposer, target.Selection{})
	must(t, err)
	var got []string
	for _, step := range report.Checklist {
		command, _, _ := strings.Cut(step.Command, " > ")
		got = append(got, command)
	}
	want := []string{
		"tfmend fix --verify --only null-resource", "tfmend fix --without-moved --only null-resource", "(set -C; terraform -chdir=b state pull",
		"terraform -chdir=a apply", "tfmend fix --verify --only null-provider", "terraform -chdir=a init",
	}
	if !slices.Equal(got, want) || report.Checklist[0] != report.Next {
		t.Errorf("got %q, and the next step %v", got, report.Next)
	}
}

func generates(code string) string {
	return "generate \"g\" {\n  path = \"g.tf\"\n  contents = \"" + code + "\"\n}\n"
}

func TestCompleteCoversEveryState(t *testing.T) {
	const unit, stored = "-- unit/main.tf --\n-- unit/terragrunt.hcl --\n", `{"resources":[{"instances":[]}]}`
	app := stub.Root("app")
	initialised := func(config string) string {
		return strings.Replace(app, "{}", `{"backend":{"type":"s3","config":{"bucket":"b",`+config+`}}}`, 1)
	}
	for _, c := range []struct{ name, input, unseen string }{
		{"init took the block as it is", initialised(`"key":"k","region":null`), ""},
		{"a partial block", initialised(`"key":"k","region":"eu"`), "is partial"},
		{"an overridden key", initialised(`"key":"other"`), "overridden the key"},
		{"a computed key", strings.Replace(app, `"k"`, "var.env", 1), "key of its backend block is computed"},
		{"a file of settings", app + "-- app/prod.tfbackend --\n", "prod.tfbackend holds"},
		{"a script", app + "-- ci.sh --\n\nterraform init -backend-config=key=prod\n", "ci.sh:2 may give init"},
		{"a comment and prose", app + "-- ci.sh --\n# -backend-config\n-- README.md --\n-backend-config\n", ""},
		{"another state file", app + "-- app/states/dev.tfstate --\n" + stored, "the state in states/dev.tfstate"},
		{"the file that a migration has emptied", app + "-- app/terraform.tfstate --\n", ""},
		{"the local state itself", "-- main.tf --\n-- terraform.tfstate --\n" + stored + "\n-- terraform.tfstate.d/eu/terraform.tfstate --\n" + stored, ""},
		{"a unit", unit + generates("locals {}"), ""},
		{"a unit's key from the environment", unit + "remote_state {\n  config = { key = get_env(\"E\") }\n}\n", "the environment chooses"},
		{"generated code that cannot be read", unit + generates(`${run_cmd("x")}`), "cannot read what it generates"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testtree.Parse(c.input).Enter(t)
			proposer, err := propose.New(t.Context(), Request(propose.Request{}))
			must(t, err)
			runner := stub.Runner{"state": stub.State("t.a"), "workspace": "* default\n"}
			report, err := Read(t.Context(), target.Planner{Runner: runner, Say: func(string) {}}, proposer, target.Selection{})
			must(t, err)
			if said := fmt.Sprint(report.Deployments); report.IsComplete() != (c.unseen == "") || !strings.Contains(said, c.unseen) {
				t.Errorf("IsComplete = %v for %s", report.IsComplete(), said)
			}
		})
	}
}
