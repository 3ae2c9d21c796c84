package proof

import (
	"os"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

// nextCommand returns the command with which an output ends.
func nextCommand(o output) string {
	lines := strings.Split(strings.TrimSpace(o.text), "\n")
	return strings.TrimSpace(lines[len(lines)-1])
}

const unappliedMoves = `
moved {
  from = null_resource.earlier
  to   = null_resource.later[0]
}

moved {
  from = module.single
  to   = module.renamed
}
`

func TestOldEngineMigratesByGuards(t *testing.T) {
	t.Parallel()
	enginetest.EachOld(t, func(t *testing.T, e enginetest.Engine) {
		t.Parallel()
		tr := newTree(t, e).lay("oldengine")
		tr.shell("git init -q")
		tr.apply(".")
		e.Run(t, tr.dir, "workspace", "new", "eu")
		e.Apply(t, tr.dir)
		tr.edit("main.tf", `"earlier" {}`, `"later" { count = 1 }`, `module "single"`, unappliedMoves+`module "renamed"`)
		e.Run(t, tr.dir, "init")
		ran := tr.read("ran")

		tr.run(1, "check").says("--engine names", "--without-moved")
		tr.run(2, "fix --yes --verify --without-moved").says("every plan fail")
		tr.isUntouched()
		tr.shell(nextCommand(tr.run(1, "status")) + " --yes --with script-addresses").says("tfmend status")
		tr.has("main.tf", `">= 1.4"`, `"taken_2"`)
		tr.has("run.sh", "terraform_data.watcher")
		tr.run(0, "check")
		if out, err := e.Try(tr.dir, "plan"); err == nil || !strings.Contains(out, "prevent_destroy") {
			t.Fatalf("a state that is not converted plans: %v\n%s", err, out)
		}

		// One state is converted, and each way to overlook the other leaves the guards.
		tr.shell(nextCommand(tr.run(1, "status").says("Checklist", "tfmend-default.tfstate.backup", "tfmend-eu.tfstate.backup")))
		tr.run(0, "fix --yes --only null-provider").says("would plan a destroy")
		tr.run(1, "fix --yes --only null-provider --verify --allow-unproven").says("its state is not converted")
		tr.run(1, "fix --yes --only null-provider --verify --workspace default").says("Guards stay", "left out by --workspace")

		tr.shell(nextCommand(tr.run(1, "status")))
		tr.shell(nextCommand(tr.run(1, "status")) + " --yes").says("2 proven")
		tr.shell(nextCommand(tr.run(1, "status")))
		tr.run(0, "status").says("The migration is complete")
		for _, name := range []string{"app/main.tf", "inner/main.tf.json", "override.tf"} {
			output{t, tr.read(name)}.lacks("null")
		}
		for _, workspace := range []string{"default", "eu"} {
			e.Run(t, tr.dir, "workspace", "select", workspace)
			output{t, e.Run(t, tr.dir, "plan", "-var=secret=other", "-replace=terraform_data.ignores")}.lacks("hunter2")
			if changes := e.Apply(t, tr.dir); len(changes) > 0 {
				t.Errorf("%s has changes: %v", workspace, changes)
			}
		}
		if now := tr.read("ran"); now != ran {
			t.Errorf("a provisioner ran again:\n%s", strings.TrimPrefix(now, ran))
		}
	})
}

func TestStatusLeadsPastAProviderThatCannotBeInstalled(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t))
	const root = "resource \"terraform_data\" \"a\" {}\n"
	tr.put("main.tf", root+"data \"template_file\" \"a\" {\n  for_each = toset([\"a b\"])\n  template = \"x\"\n}\n")
	tr.apply(".")
	tr.engine.Run(t, tr.dir, "workspace", "new", "eu")
	tr.engine.Apply(t, tr.dir)
	tr.put("main.tf", root)
	must(t, os.RemoveAll(tr.path(".terraform")))
	tr.put("empty/tfrc", "provider_installation {\n  filesystem_mirror { path = \""+tr.path("empty")+"\" }\n}\n")
	noProviders := "TF_CLI_CONFIG_FILE=" + tr.path("empty/tfrc")

	for range 2 {
		tr.shell(nextCommand(tr.run(1, "status", noProviders).says("state rm")), noProviders)
	}
	tr.run(0, "status", noProviders).says("(workspace default): done", "(workspace eu): done")
	tr.plans(".", enginetest.Changes{})
}
