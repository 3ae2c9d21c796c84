package move_test

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

type cases = []transformtest.Case

// variables stand in a root, so that no caller is out of sight.
const variables = `
terraform {
  backend "s3" {}
}
variable "text" { type = string }
variable "texts" { type = map(string) }
variable "flag" { type = bool }
variable "secret" {
  type      = string
  sensitive = true
}
`

// job is null_resource.a, with a line for each argument, and the variables.
func job(lines ...string) string {
	return "resource \"null_resource\" \"a\" {\n" + strings.Join(lines, "\n") + "\n}\n" + variables
}

func block(header string, lines ...string) string {
	return header + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func output(value string) string { return block(`output "o"`, "value = "+value) }

func ignoring(entries string) string { return block("lifecycle", "ignore_changes = "+entries) }

func watching(entry string) string {
	return block(`resource "t" "w"`, block("lifecycle", "replace_triggered_by = ["+entry+"]"))
}

func run(t *testing.T, all cases) {
	t.Helper()
	transformtest.Run(t, all, transforms.NullResource)
}

func TestWhatCannotMove(t *testing.T) {
	run(t, cases{
		{Name: "a name that the SAM CLI looks for", Input: `resource "null_resource" "sam_metadata_f" {}`, Grades: "manual", Says: "SAM CLI"},
		{Name: "an import", Input: job() + block("import", "to = null_resource.a", `id = "1"`), Grades: "manual", Says: "import block"},
		{Name: "its id in an import", Input: job() + block("import", "to = t.b", "id = null_resource.a.id"), Grades: "safe"},
		{Name: "another argument named to", Input: job() + block(`resource "t" "b"`, "to = null_resource.a.id"), Grades: "safe"},
		{Name: "an attribute that it never had", Input: job() + output("null_resource.a.output"), Grades: "manual", Says: "no attribute output"},
	})
}

func TestAMoveThatWasBegunByHand(t *testing.T) {
	begun := func(lines ...string) string {
		return block(`resource "terraform_data" "a"`, lines...) + block("moved", "from = null_resource.a", "to = terraform_data.a")
	}
	const triggers = `triggers = { k = "v" }`
	transformtest.Run(t, cases{
		{Name: "a block", Input: begun(block("triggers", "k = 1")), Grades: "safe", Has: `triggers_replace = { k = "1" }`},
		{Name: "an old reference", Input: begun(triggers) + output("null_resource.a.triggers.k"), Grades: "safe", Has: "terraform_data.a.triggers_replace.k"},
		{Name: "a new attribute", Input: begun(triggers) + output("terraform_data.a.output"), Grades: "safe"},
		{Name: "the whole of it, with an input", Input: begun(triggers, "input = 1") + output("terraform_data.a"), Grades: "safe", Has: "value = terraform_data.a }"},
		{Name: "its triggers, with an input", Input: begun(triggers, "input = 1") + output("terraform_data.a.triggers"), Grades: "safe", Has: "tomap(terraform_data.a.triggers_replace)"},
	}, transforms.Triggers)
}

func TestAnOldProvider(t *testing.T) {
	const lock = "-- .terraform.lock.hcl --\nprovider \"example.com/hashicorp/null\" {\n  version = \"3.1.0\"\n}\n"
	run(t, cases{
		{Name: "empty", Input: job("triggers = {}") + lock, Grades: "review", Says: "3.1.0"},
		{Name: "an empty block", Input: job("triggers {}") + lock, Grades: "review"},
		{Name: "a value that may be null", Input: job("triggers = { k = var.text }") + lock, Grades: "review"},
		{Name: "the same in a block", Input: job(block("triggers", "k = var.text")) + lock, Grades: "review"},
		{Name: "a value in a local that may be null", Input: job("triggers = local.t") + block("locals", "t = { k = var.text }") + lock, Grades: "review"},
		{Name: "a literal", Input: job(`triggers = { k = "v" }`) + lock, Grades: "safe"},
		{Name: "a literal in a block", Input: job(block("triggers", `k = "v"`)) + lock, Grades: "safe"},
		{Name: "no triggers", Input: job() + lock, Grades: "safe"},
		{Name: "null", Input: job("triggers = null") + lock, Grades: "safe"},
		{Name: "ignored", Input: job("triggers = {}", ignoring("[triggers]")) + lock, Grades: "safe"},
		{Name: "always replaced", Input: job("triggers = { k = var.text, t = timestamp() }") + lock, Grades: "safe"},
	})
}
