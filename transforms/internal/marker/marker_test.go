package marker_test

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

type cases = []transformtest.Case

func block(header string, lines ...string) string {
	return header + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func data(name string, lines ...string) string {
	return block(`resource "terraform_data" "`+name+`"`, lines...)
}

// watching is t.w with some entries in replace_triggered_by, and some variables.
func watching(entries string, lines ...string) string {
	return block(`resource "t" "w"`, append(lines, block("lifecycle", "replace_triggered_by = ["+entries+"]"))...) +
		block(`variable "v"`) + block(`variable "secret"`, "sensitive = true") + block(`variable "token"`, "ephemeral = true")
}

func TestNewMarkers(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "named after its value", Input: watching("var.v.size"), Grades: "safe", Has: `"v_size_marker" { triggers_replace = var.v.size }`},
		{Name: "a name that is taken", Input: watching("var.v") + data("v_marker"), Grades: "safe", Has: "[terraform_data.v_marker_2]"},
		{Name: "one that holds the value already", Input: watching("var.v") + data("m", "triggers_replace = var.v"), Grades: "safe", Has: "[terraform_data.m]", Lacks: "v_marker"},
		{Name: "one that does more", Input: watching("var.v") + data("m", "triggers_replace = var.v", "input = 1"), Grades: "safe", Has: "[terraform_data.v_marker]"},
		{Name: "one with another count", Input: watching("var.v") + data("m", "count = 2", "triggers_replace = var.v"), Grades: "safe", Has: "[terraform_data.v_marker]"},
		{Name: "count", Input: watching("var.v", "count = 2"), Grades: "safe", Has: `[terraform_data.v_marker[count.index]] } } resource "terraform_data" "v_marker" { count = 2`},
		{Name: "for_each", Input: watching("each.value", "for_each = var.v"), Grades: "safe", Has: "[terraform_data.w_marker[each.key]]"},
		{Name: "a secret", Input: watching("var.secret"), Grades: "safe", Has: "sha256(jsonencode(var.secret))"},
		{Name: "an ephemeral value", Input: watching("var.token"), Grades: "manual", Says: "is ephemeral"},
		{Name: "what is not declared", Input: watching("var.gone"), Grades: "manual", Says: "correct or remove"},
		{Name: "a cycle", Input: watching("local.id") + "locals { id = t.w.id }\n", Grades: "manual", Says: "local.id"},
		{Name: "resources in a local", Input: watching("local.both") + data("a") + data("b") + "locals { both = [terraform_data.a, terraform_data.b] }\n", Grades: "review", Has: "replace_triggered_by = [terraform_data.a, terraform_data.b]"},
	}, transforms.ReplaceMarker)
}

func TestEntriesThatNeverFire(t *testing.T) {
	object := data("m", "triggers_replace = { size = 1 }")
	transformtest.Run(t, cases{
		{Name: "the id, with only an input", Input: watching("terraform_data.m.id") + data("m", "input = var.v"), Grades: "review", Has: "[terraform_data.m]"},
		{Name: "the id, with triggers", Input: watching("terraform_data.m.id") + data("m", "input = 1", "triggers_replace = var.v")},
		{Name: "the output, with no input", Input: watching("terraform_data.m.output") + object, Grades: "review", Has: "[terraform_data.m.id]"},
		{Name: "brackets on an object", Input: watching(`terraform_data.m.triggers_replace["size"]`) + object, Grades: "review", Has: "triggers_replace.size]"},
		{Name: "a dot on an object", Input: watching("terraform_data.m.triggers_replace.size") + object},
		{Name: "a key that is not there", Input: watching("terraform_data.m.triggers_replace.sizes") + object, Grades: "manual", Says: "write size"},
	}, transforms.ReplaceMarker)
}

func TestAudits(t *testing.T) {
	const moved = "moved {\nfrom = null_resource.m\nto = terraform_data.m\n}\n"
	const vault = "resource \"azurerm_key_vault_secret\" \"s\" {}\n"
	reading := func(lines ...string) string {
		return vault + block(`resource "t" "r"`, append(lines, "key = azurerm_key_vault_secret.s.versionless_id")...)
	}
	transformtest.Run(t, cases{
		{Name: "a secret input", Input: watching("terraform_data.m") + data("m", "input = var.secret"), Grades: "manual", Says: "print in clear"},
		{Name: "its hash", Input: watching("terraform_data.m") + data("m", "input = sha256(var.secret)")},
		{Name: "the hash of a whole resource", Input: watching("terraform_data.m") + data("a") + data("m", "input = md5(jsonencode(terraform_data.a))"), Grades: "manual", Says: "all of terraform_data.a"},
		{Name: "triggers that became an input", Input: data("m", "input = 1") + moved, Grades: "manual", Says: "nothing reads it"},
		{Name: "an input that is read", Input: data("m", "input = 1") + moved + block(`output "o"`, "value = terraform_data.m.output")},
		{Name: "a secret without its version", Input: reading(), Grades: "manual", Says: "--on azurerm_key_vault_secret.s.version"},
		{Name: "with its version", Input: reading("version = azurerm_key_vault_secret.s.version")},
	}, transforms.ReplaceMarker)
}
