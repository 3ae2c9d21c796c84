package proof

import (
	"os"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestUndoGoesBackRunByRun(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Engine{}).lay("monorepo")
	tr.run(2, "undo --yes").says("no run to undo")
	tr.run(0, "fix --yes modules/job")
	tr.run(0, "fix --yes modules/name")

	tr.run(1, "undo").says("+    ignore_changes = all", "--yes").lacks("modules/job")
	tr.has("modules/name/main.tf", "[byte_length")
	tr.run(0, "undo --yes").says("Restored 1 file").lacks("must not follow an apply")
	tr.has("modules/job/main.tf", "terraform_data")
	tr.run(0, "undo --yes").says(`+resource "null_resource" "run"`, "must not follow an apply")
	tr.isUntouched()
	tr.run(2, "undo --yes").says("no run to undo")
}

func TestUndoLeavesAnEditedModule(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Engine{}).lay("monorepo")
	tr.run(0, "fix --yes")
	fixed := tr.read("modules/job/main.tf")
	tr.put("modules/job/main.tf", fixed+"# mine\n")
	tr.run(2, "undo --yes").says("main.tf: was edited after", "Restored 1 file")
	tr.isUntouched()

	must(t, os.WriteFile(tr.path("modules/job/main.tf"), []byte(fixed), 0o644))
	tr.run(0, "undo --yes")
	tr.has("modules/job/main.tf", `resource "null_resource"`)
}
