package proof

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestStatusLeadsALegacyEstateToTheEnd(t *testing.T) {
	onEngines(t, "legacy", func(tr *tree) {
		tr.apply("env")
		for steps := 0; ; steps++ {
			var status struct{ Next *struct{ Command string } }
			must(tr.t, json.Unmarshal([]byte(tr.shell("tfmend status --format json --engine "+tr.engine.Name+" || true").text), &status))
			if status.Next == nil {
				break
			}
			if steps == 8 || status.Next.Command == "" {
				tr.t.Fatal("status does not lead on")
			}
			tr.shell(strings.Replace(status.Next.Command, "tfmend fix", "tfmend fix --yes", 1))
		}
		tr.run(0, "status").says("The migration is complete")
		output{tr.t, tr.read("env/.terraform.lock.hcl")}.says("/cloudinit").lacks("/null", "/template")
		tr.has("Makefile", "module.app.terraform_data.deploy")
		tr.plans("env", enginetest.Changes{})
		if runs := tr.read("env/runs"); runs != "ran\n" {
			tr.t.Errorf("the provisioner's record is %q", runs)
		}
	})
}

func TestNewProviderNeedsInit(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t)).lay("legacy")
	tr.apply("env")
	tr.run(1, "fix --yes --verify --with legacy").says("env: unproven", "brings in the cloudinit provider, which needs `init`")
	tr.isUntouched()
}

// TestMigrationGuide types each command of the guide, and looks for each line that it shows.
func TestMigrationGuide(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t))
	must(t, os.CopyFS(tr.dir, os.DirFS("../../examples/estate")))
	guide, err := os.ReadFile("../../docs/migration.md")
	must(t, err)
	var last output
	for _, block := range regexp.MustCompile("(?ms)^```console\n(.*?)^```").FindAllSubmatch(guide, -1) {
		for line := range strings.Lines(string(block[1])) {
			if command, isTyped := strings.CutPrefix(line, "$ "); isTyped {
				last = tr.shell(strings.TrimSpace(command)+" || true", "TF_CLI_ARGS=-no-color")
			} else if line != "…\n" {
				last.says(line)
			}
		}
	}
	tr.run(0, "status")
}

func TestStatusClaimsNoMoreThanItRead(t *testing.T) {
	t.Parallel()
	const complete, partly = "The migration is complete", "No step is left in the states that were read"
	tr := newTree(t, enginetest.Terraform(t))
	tr.put("main.tf", "terraform {\n  backend \"local\" {}\n}\nresource \"terraform_data\" \"a\" {}\n")
	tr.shell("terraform init")
	tr.run(0, "status").says("its state is empty", partly)
	tr.shell("terraform workspace new eu && terraform apply")
	tr.run(0, "status").says(complete)
	tr.shell("terraform workspace new us && terraform apply")
	tr.run(0, "status --workspace eu").says(partly).lacks(complete)
	tr.run(1, "status --workspace ue --format json").says(`no deployment here has a workspace named "ue"`, `"done": false`)
	tr.shell("rm -r .terraform terraform.tfstate.d && terraform init -backend-config=path=other.state && terraform apply")
	tr.run(0, "status").says("its backend block is partial", partly)
}

func TestStatusKeepsTheProofBesideAnUnknownState(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t))
	for _, root := range []string{"a", "b"} {
		tr.put(root+"/main.tf", "variable \"v\" { default = 1 }\nresource \"null_resource\" \"a\" {}\n")
	}
	tr.put("b/prod.tfvars", "v = 2\n")
	tr.apply("b")
	tr.run(1, "status").says("a: unknown", "tfmend fix --verify --allow-unproven")
	tr.run(1, "fix --yes --verify b").says("no plan used prod.tfvars")
	tr.run(0, "fix --yes --verify b --exclude b/prod.tfvars")
	tr.run(1, "status b").says("Add -var-file if it needs prod.tfvars.")
}
