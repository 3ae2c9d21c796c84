package proof

import (
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestMissingMoveSavesWhatWasRenamedByHand(t *testing.T) {
	onEngines(t, "byhand", func(tr *tree) {
		tr.apply(".")
		tr.shell("git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm first")
		tr.edit("main.tf",
			"\"null_resource\" \"job\" {\n  triggers", "\"terraform_data\" \"job\" {\n  triggers_replace",
			"\"null_resource\" \"tagged\" {\n  triggers", "\"terraform_data\" \"labelled\" {\n  triggers_replace",
			`"db"`, `"store"`, "random_pet.db", "random_pet.store", `resource "random_pet" "gone" {}`, "",
			`"one" {`, "\"many\" {\n  count       = 1", `module "app"`, `module "service"`)
		tr.run(0, "fix --yes --since HEAD --only missing-move").says("5 findings: 4 safe, 1 review")
		tr.engine.Run(tr.t, tr.dir, "init")
		tr.plans(".", enginetest.Changes{"random_pet.gone": "delete"})
		tr.run(0, "check --since HEAD --new --with missing-move")
	})
}
