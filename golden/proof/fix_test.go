package proof

import (
	"os"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

func TestProofOfARootWithTwoChildren(t *testing.T) {
	onEngines(t, "monorepo", func(tr *tree) {
		tr.apply("envs/prod")
		tr.edit("modules/name/main.tf", `prefix      = "hunter2"`, "")

		tr.run(1, "fix --yes --verify --exclude examples").says(
			"envs/prod: failed", "module.name.random_id.this: replace (prefix)", "output.name: update (value)",
			"likely cause: modules/name/main.tf:6: random_id.this [ignore-all]", "tfmend:ignore ignore-all", "The files are back",
		).lacks("hunter2", "likely cause: modules/job", "(2 of")
		tr.isUntouched()
		tr.run(2, "undo --yes").says("no run to undo")

		// Both roots lie outside the path.
		tr.run(1, "fix --yes --verify modules/job").says("envs/prod: proven", "examples/basic: unproven", "not initialised", "--allow-unproven")
		tr.isUntouched()
		tr.run(0, "fix --yes --verify --skip ignore-all --exclude examples").says("1 proven, 0 unproven", "examples/basic: excluded")
		tr.plans("envs/prod", enginetest.Changes{})
		tr.run(0, "fix --yes --verify --skip ignore-all").lacks("Planning")
		tr.run(0, "undo --yes")
		tr.isUntouched()
	})
}

func TestRootsAreFoundThroughTheRepository(t *testing.T) {
	onEngines(t, "nested-root", func(tr *tree) {
		must(tr.t, os.Mkdir(tr.path(".git"), 0o755))
		tr.apply("app")
		tr.apply("base")
		tr.dir = tr.path("base")
		tr.run(0, "fix --yes --verify").says("2 proven", "../app: proven", "  .: proven")
	})
}

func TestWhatIsUnproven(t *testing.T) {
	onEngines(t, "one-root", func(tr *tree) {
		tr.run(1, "fix --yes --verify").says("unproven", "no root calls it").lacks("Planning")
		tr.apply(".", "-var=v=a")
		tr.run(1, "fix --yes --verify").says("unproven", "its plan fails before the fix", tr.engine.Name+" says:", "| Error: No value for required variable")
		tr.run(1, "fix --yes --verify -- -var=v=a -target=terraform_data.a").says("unproven", "-target")
		tr.put("new.tf", "resource \"terraform_data\" \"new\" {\n  lifecycle {\n    ignore_changes = all\n  }\n}\n")
		tr.run(1, "fix --yes --verify -- -var=v=a").says("unproven", "no state for terraform_data.new:")
		tr.isUntouched()
		tr.run(0, "fix --yes --verify --allow-unproven -- -var=v=a").says("1 unproven", "Wrote 2 files")
		tr.has("main.tf", "ignore_changes = [input, triggers_replace]")
	})
}

func TestResourceWithoutInstancesProvesNothingAlone(t *testing.T) {
	onEngines(t, "switched-off", func(tr *tree) {
		tr.apply(".")
		tr.run(1, "fix --yes --verify --exclude on.tf").says("no state for terraform_data.off")
		tr.run(0, "fix --yes --verify").says("1 proven")
		tr.has("off.tf", "terraform_data")
	})
}

func TestModuleThatOnlyAnExcludedRootReaches(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Engine{}).lay("monorepo")
	tr.run(1, "fix --yes --verify --exclude envs --exclude examples").says("modules/job: unproven", "no root reaches this module")
	tr.isUntouched()
}

func TestRootWithABackendThatIsNotInitialised(t *testing.T) {
	onEngines(t, "one-root", func(tr *tree) {
		tr.put("backend.tf", "terraform {\n  backend \"local\" {}\n}\n")
		tr.run(1, "fix --yes --verify -- -var=v=a").says("unproven", "Run `"+tr.engine.Name+" init`").lacks("after the fix")
		tr.isUntouched()
	})
}

func TestCodeThatDidNotPlanIsJudgedAlone(t *testing.T) {
	onEngines(t, "trigger", func(tr *tree) {
		tr.apply(".")
		tr.edit("main.tf", "# trigger", "replace_triggered_by = [var.release]")
		tr.run(1, "fix --yes --verify -- -var=other=b").says("judged alone", "terraform_data.other: update (input)")
		tr.isUntouched()
		tr.run(0, "fix --yes --verify").says("1 proven", "judged alone")
	})
}

func TestMarkIsProven(t *testing.T) {
	onEngines(t, "trigger", func(tr *tree) {
		tr.apply(".")
		tr.run(0, "mark terraform_data.app --on var.release --yes --verify . -- -var=other=b").says("1 proven").lacks("judged alone")
		tr.has("main.tf", "replace_triggered_by")
	})
}

func TestMarkThatFiresAtOnceFails(t *testing.T) {
	onEngines(t, "trigger", func(tr *tree) {
		tr.apply(".")
		tr.run(1, "mark terraform_data.app --on terraform_data.other --yes --verify -- -var=other=b").
			says("terraform_data.app: replace (lifecycle.replace_triggered_by)", "likely cause: main.tf").lacks("to skip it")
		tr.isUntouched()
	})
}

func TestFixThatBreaksThePlanFailsEvenIfUnprovenIsAllowed(t *testing.T) {
	onEngines(t, "monorepo", func(tr *tree) {
		tr.apply("envs/prod")
		tr.edit("modules/name/main.tf", `prefix      = "hunter2"`, "", "ignore_changes = all", "ignore_changes = all\n    prevent_destroy = true")
		tr.run(1, "fix --yes --verify --allow-unproven modules/name").
			says("worked before the fix, and fails after it", "prevent_destroy", "likely cause: modules/name/main.tf")
		tr.isUntouched()
	})
}

func TestPartialWriteGoesBack(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Engine{}).lay("monorepo")
	must(t, os.Chmod(tr.path("modules/name/main.tf"), 0o444))
	tr.run(2, "fix --yes --verify --allow-unproven").says("name/main.tf", "none of it was verified")
	tr.isUntouched()
}

func TestRefusedRequests(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Engine{}).lay("one-root")
	tr.put("terraform.tfstate", "")
	tr.run(2, "fix --yes --verify --allow-unproven", "PATH="+t.TempDir()).says("cannot find the engine", "Nothing was written")
	tr.run(2, "narrow --yes", "PATH="+t.TempDir()).says("cannot find the engine")
	tr.run(2, "fix --yes --allow-unproven").says("needs --verify")
	tr.run(2, "fix --yes -- -refresh=false").says("needs --verify")
	tr.run(2, "fix --yes --verify -- -out=mine").says("leave -out out")
	tr.run(2, "narrow --resource module.a.terraform_data.a").says("not TYPE.NAME")
	tr.run(2, "narrow --resource terraform_data.b").says("declares terraform_data.b")
	tr.run(1, "fix --verify").says("--yes").lacks("Planning")
	tr.put("child/main.tf", tr.read("main.tf"))
	tr.run(2, "narrow --resource terraform_data.a").says("main.tf and main.tf")
	tr.isUntouched()
}

func TestDataSourceTriggerIsJudgedAlone(t *testing.T) {
	onEngines(t, "trigger", func(tr *tree) {
		tr.put("data.tf", "data \"local_file\" \"script\" {\n  filename = \"script\"\n}\n")
		tr.put("script", "true")
		tr.apply(".")
		tr.edit("main.tf", "# trigger", "replace_triggered_by = [data.local_file.script.content_md5]")
		tr.run(0, "fix --yes --verify").says("1 proven", "judged alone")
	})
}
