package proof

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

// appliedUnit returns a tree with one unit, live/one, that has been applied.
func appliedUnit(t *testing.T) *tree {
	t.Helper()
	enginetest.Need(t, "terragrunt")
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t)).lay("units")
	must(t, os.RemoveAll(tr.path("live/two")))
	delete(tr.laid, "live/two/terragrunt.hcl")
	tr.shell("terragrunt run --working-dir live/one -- apply")
	return tr
}

func (tr *tree) addToUnit(block string) {
	tr.t.Helper()
	tr.edit("live/one/terragrunt.hcl", "terraform {\n", "terraform {\n"+block+"\n")
}

func TestHooksMayWrite(t *testing.T) {
	tr := appliedUnit(t)
	for _, kind := range []string{"before_hook", "after_hook"} {
		tr.addToUnit(kind + ` "talk" {
			commands = ["plan", "show", "state", "workspace"]
			execute  = ["echo", "{\"step\": 1}"]
		}`)
	}
	tr.run(1, "status").says("its state (null_resource.run)")
	tr.run(0, "fix --yes --verify", "TG_SOURCE="+t.TempDir(), "TG_WORKING_DIR="+t.TempDir()).says("1 proven")
}

func TestTerragruntRepeatsNoCommandLine(t *testing.T) {
	tr := appliedUnit(t)
	tr.run(1, "fix --yes --verify -- -var password=hunter2").says("Value for undeclared variable").lacks("hunter2", ".terragrunt-cache")
	tr.addToUnit(`before_hook "login" {
		commands = ["workspace"]
		execute  = ["false", "hunter2"]
	}`)
	tr.run(1, "fix --yes --verify").says("live/one: unproven", "ran false").lacks("hunter2")
	tr.run(1, "status").says("live/one: unknown").lacks("hunter2")
}

func TestUnitThatTerragruntSkips(t *testing.T) {
	tr := appliedUnit(t)
	tr.edit("live/one/terragrunt.hcl", "inputs", "exclude {\n  if = true\n  no_run = true\n  actions = [\"all\"]\n}\ninputs")
	tr.run(1, "status").says("live/one: unknown", "exclude block")
	tr.run(1, "fix --yes --verify").says("live/one: unproven", "exclude block")
}

func TestChangeBehindASymlinkIsUnproven(t *testing.T) {
	tr := appliedUnit(t)
	tr.shell("mkdir common && mv modules/job/main.tf common && ln -s ../../common/main.tf modules/job")
	tr.edit("live/one/terragrunt.hcl", "../..//modules/job", "../../modules/job")
	tr.shell("terragrunt run --working-dir live/one -- apply")
	tr.run(1, "fix --yes --verify").says("live/one: unproven", "behind a symlink")
}

func TestStatusReadsAUnitWithARemoteSource(t *testing.T) {
	tr := appliedUnit(t)
	remote := t.TempDir()
	tr.shell("mv modules/job/main.tf " + remote + " && cd " + remote + " && git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm t")
	tr.edit("live/one/terragrunt.hcl", "../..//modules/job", "git::file://"+remote)
	tr.shell("terragrunt run --working-dir live/one -- apply")
	tr.run(1, "status").says("its state (null_resource.run)", "Upgrade the source of live/one")
}

func TestUnitThatChoosesItsWorkspace(t *testing.T) {
	tr := appliedUnit(t)
	tr.shell("terragrunt run --working-dir live/one -- workspace new eu")
	tr.addToUnit(`extra_arguments "workspace" {
		commands = ["plan", "show", "state"]
		env_vars = { TF_WORKSPACE = "default" }
	}`)
	tr.run(0, "fix --yes --verify").says("1 proven", "only that one of default, eu").lacks("(workspace eu)")
}

func TestNoWorkspaceIsCreatedInADependency(t *testing.T) {
	tr := appliedUnit(t)
	tr.put("live/base/terragrunt.hcl", "")
	tr.put("live/base/main.tf", `output "release" { value = 1 }`)
	tr.edit("live/one/terragrunt.hcl", "inputs = { release = 1 }", "dependency \"base\" {\n  config_path = \"../base\"\n}\ninputs = dependency.base.outputs")
	tr.shell("terragrunt run --working-dir live/base -- apply && terragrunt run --working-dir live/one -- workspace new eu")
	tr.run(1, "fix --yes --verify").says("(workspace default): proven", "(workspace eu): unproven: its dependency live/base lists no such workspace")
	tr.shell("terragrunt run --working-dir live/base -- workspace list").lacks(" eu")

	for _, unit := range []string{"live/base", "live/one"} {
		tr.shell("terragrunt run --working-dir "+unit+" -- apply", "TF_WORKSPACE=eu")
	}
	tr.run(0, "fix --yes --verify").says("2 proven")
}

func TestTerragruntThatIsTooOld(t *testing.T) {
	tr := appliedUnit(t)
	bin := t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "terragrunt"), []byte("#!/bin/sh\n[ \"$1\" = --version ] && echo terragrunt version v0.67.4 && exit\necho no command named run >&2; exit 1\n"), 0o755))
	path := "PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH")
	tr.run(1, "fix --yes --verify", path).says("needs Terragrunt 0.77.22 or newer, and the one on PATH is 0.67.4").lacks("no command named")
	tr.run(1, "status", path).says("live/one: unknown: tfmend needs Terragrunt 0.77.22").lacks("no command named")
}
