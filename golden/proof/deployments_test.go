package proof

import (
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestTerragruntUnits(t *testing.T) {
	onEngines(t, "units", func(tr *tree) {
		tr.shell("terragrunt run --working-dir live/one -- apply")
		tr.run(1, "fix --yes --verify").says("live/one: proven", "live/two: unproven", "no state").lacks("modules/job: unproven")
		tr.isUntouched()
		tr.shell("terragrunt run --working-dir live/two -- apply")
		tr.run(0, "fix --yes --verify").says("2 proven")
		tr.run(1, "status").says("live/two: pending", "1 move is not applied", "terragrunt run --tf-path "+tr.engine.Name+" --working-dir live/one -- apply")
	})
}

func TestWorkspacesKeepTheirSelection(t *testing.T) {
	onEngines(t, "one-root", func(tr *tree) {
		tr.put("backend.tf", "terraform {\n  backend \"local\" {}\n}\n")
		tr.put("default.tfvars", `v = "a"`)
		tr.put("eu.tfvars", `v = "b"`)
		tr.apply(".", "-var-file=default.tfvars")
		tr.engine.Run(tr.t, tr.dir, "workspace", "new", "eu")
		tr.engine.Apply(tr.t, tr.dir, "-var-file=eu.tfvars")

		tr.run(1, "narrow --yes").says("In . (workspace default), . (workspace eu), ", `var_files = ["{workspace}.tfvars"]`)
		tr.put(".tfmend.hcl", `root "." { var_files = ["{workspace}.tfvars"] }`)
		tr.run(0, "fix --yes --verify").says("2 proven", ". (workspace eu): proven")
		tr.shell(tr.engine.Name + " workspace show").says("eu")
	})
}

func TestEncryptedStateNeedsThePlansVariables(t *testing.T) {
	enginetest.Need(t, "tofu")
	t.Parallel()
	tr := newTree(t, enginetest.Engine{Name: "tofu"}).lay("encrypted")
	const passphrase = "-var=passphrase=correct-horse-battery"
	tr.engine.Run(t, tr.dir, "init", passphrase)
	tr.engine.Apply(t, tr.dir, passphrase)
	tr.run(1, "status").says("unknown")
	tr.run(0, "fix --yes --verify -- "+passphrase).says("1 proven")
	tr.run(1, "status -- "+passphrase).says("1 move is not applied", "Add your -var options").lacks("horse")
}

func TestNewlyInvokedActionIsADifference(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t)).lay("action")
	tr.apply(".")
	tr.shell("terraform plan -out=a && terraform show -json a >a.json && terraform plan -var=v=b -out=b && terraform show -json b >b.json")
	tr.run(1, "verify a.json b.json").says("action.local_command.notify: invoke")
}

func TestRootThatGitIgnores(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t))
	tr.put("m/main.tf", `resource "null_resource" "a" {}`)
	tr.put(".gitignore", "sandbox\ncopy\n")
	for _, root := range []string{"dev", "sandbox", "copy"} {
		tr.put(root+"/main.tf", `module "m" { source = "../m" }`)
	}
	tr.put("sandbox/own.tf", `resource "null_resource" "b" {}`)
	tr.shell("git init -q")
	tr.apply("dev")
	tr.apply("sandbox")
	tr.run(0, "fix --yes --verify").says("2 proven", "sandbox: proven").lacks("copy", "own.tf")
}

func TestCallersOutOfSightWithoutGit(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t))
	tr.put("m/main.tf", `resource "null_resource" "a" {}`)
	tr.put("dev/main.tf", `module "m" { source = "../m" }`)
	tr.apply("dev")
	tr.shell("cd dev && tfmend fix --yes --verify . ../m").says("other callers of ../m were not looked for")
}
