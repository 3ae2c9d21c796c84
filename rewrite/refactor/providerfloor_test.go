package refactor

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
)

func TestRaiseProviderFloor(t *testing.T) {
	pinned := func(constraint string) string {
		return "terraform {\n  required_providers {\n    helm = { version = \"" + constraint + "\" }\n  }\n}\n"
	}
	const backend = "terraform {\n  backend \"s3\" {}\n}\n"
	installed := func(constraint string) string {
		return backend + pinned("~> 3.0") + `module "m" { source = "a/b/c" }` +
			"\n-- .terraform/modules/modules.json --\n" + `{"Modules": [{"Key": "m", "Dir": ".terraform/modules/m"}]}` +
			"\n-- .terraform/modules/m/main.tf --\n" + pinned(constraint)
	}
	lock := "-- .terraform.lock.hcl --\nprovider \"hashicorp/helm\" {\n  version = \"3.0.2\"\n}\n"
	unit := "-- live/terragrunt.hcl --\nterraform { source = \"..\" }\n" +
		block(`generate "p"`, "path = \"p.tf\"\nif_exists = \"overwrite\"\n"+`contents = "provider \"helm\" {}"`)
	transformtest.Run(t, cases{
		{Name: "within the major", Input: pinned("~> 3.0"), Grades: "safe", Has: `"~> 3.1"`},
		{Name: "to another major", Input: pinned(">= 2.0"), Grades: "review", Has: `">= 3.1"`, Says: "no lock file"},
		{Name: "above the lock file", Input: backend + pinned("~> 3.0") + lock, Grades: "review", Says: "the lock file has 3.0.2"},
		{Name: "ruled out", Input: pinned("~> 2.17"), Grades: "manual", Says: `"~> 2.17"`},
		{Name: "ruled out by a remote module", Input: installed("~> 3.0.0"), Grades: "manual", Says: "upgrade that module"},
		{Name: "admitted by a remote module", Input: installed(">= 2.0"), Grades: "safe"},
		{Name: "a generated provider block", Input: pinned(">= 2.0") + unit, Grades: "review", Says: "generates a provider block at live/terragrunt.hcl:5"},
	}, once(func(p *rewrite.Pass, f *rewrite.Finding) {
		f.Edit(edit.Replace(f.At, "# fixed\n"))
		RaiseProviderFloor(p, f, deployment.ProviderVersion{Provider: module.ParseProvider("helm"), Version: "3.1"})
	}))
}
