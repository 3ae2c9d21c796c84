package proof

import (
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestIgnoreLetsItsOwnChangesVanish(t *testing.T) {
	onEngines(t, "ignore", func(tr *tree) {
		tr.apply(".")
		tr.edit("main.tf", `stamp = "a"`, `stamp = "b"`)
		tr.edit("settings/main.tf", `stamp = "a"`, `stamp = "b"`, "web", "db")
		tr.run(0, "ignore random_id keepers.stamp --yes --verify").says(".: proven")
		tr.run(0, `ignore terraform_data input["stamp"] --yes --verify`).says(".: proven")
		tr.plans(".", enginetest.Changes{"module.settings.terraform_data.settings[0]": "update", "module.settings.terraform_data.settings[1]": "update"})
	})
}
