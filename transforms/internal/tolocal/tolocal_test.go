package tolocal_test

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

type cases = []transformtest.Case

var block = transformtest.Block

const root = "terraform {\n  backend \"s3\" {}\n}\n"

// rendering is data.template_file.t over one value, beside some values to choose from.
func rendering(value string, lines ...string) string {
	return block(`data "template_file" "t"`, append(lines, `template = "a$${x}"`, "vars = { x = "+value+" }")...) +
		block(`variable "v"`) + block(`variable "secret"`, "sensitive = true") + block(`resource "other_type" "r"`) +
		block("locals", `db = { user = "u", password = var.secret }`)
}

const (
	shown   = "output \"o\" { value = data.template_file.t.rendered }\n"
	used    = "resource \"t\" \"user\" { x = data.template_file.t.rendered }\n"
	watched = "resource \"t\" \"w\" {\n  lifecycle { replace_triggered_by = [t.user] }\n}\n"
)

func TestSecrets(t *testing.T) {
	const unmarked = "nonsensitive("
	transformtest.Run(t, cases{
		{Name: "a root's variable", Input: root + rendering("var.v") + shown, Grades: "safe", Lacks: unmarked},
		{Name: "a variable that a caller out of sight may set", Input: rendering("var.v") + shown, Grades: "review", Says: "var.v may be sensitive", Lacks: unmarked},
		{Name: "the same, where nothing minds", Input: rendering("var.v") + used, Grades: "safe"},
		{Name: "the same, where the update replaces something", Input: rendering("var.v") + used + watched, Grades: "review", Says: "can replace t.w", Lacks: unmarked},
		{Name: "a secret in an output", Input: root + rendering("var.secret") + shown, Grades: "review", Says: "output.o would reject it", Has: `nonsensitive("a${var.secret}")`},
		{Name: "a secret in a sensitive output", Input: root + rendering("var.secret") + block(`output "o"`, "value = data.template_file.t.rendered", "sensitive = true"), Grades: "review", Lacks: unmarked},
		{Name: "a secret in an argument", Input: root + rendering("var.secret") + used, Grades: "review", Says: "exposed it in t.user", Lacks: unmarked},
		{Name: "a secret whose update replaces something", Input: root + rendering("var.secret") + used + watched, Grades: "review", Has: unmarked},
		{Name: "a secret that is read back", Input: root + rendering("var.secret") + used + block(`output "o"`, "value = t.user.x"), Grades: "review", Has: unmarked},
		{Name: "a secret beside what is read back", Input: root + rendering("var.secret") + used + block(`output "o"`, "value = t.user.id"), Grades: "review", Lacks: unmarked},
		{Name: "a secret that the output unmarks", Input: root + rendering("var.secret") + block(`output "o"`, "value = nonsensitive(data.template_file.t.rendered)"), Grades: "review", Has: `t = "a${var.secret}"`},
		{Name: "a secret in the keys of a for_each", Input: root + rendering("var.secret") + block(`resource "t" "e"`, "for_each = toset([data.template_file.t.rendered])"), Grades: "review", Has: unmarked},
		{Name: "a secret in the values of a for_each", Input: root + rendering("var.secret") + block(`resource "t" "e"`, "for_each = { k = data.template_file.t.rendered }"), Grades: "review", Lacks: unmarked},
		{Name: "a secret for a remote module", Input: root + rendering("var.secret") + block(`module "m"`, `source = "a/b/c"`, "x = data.template_file.t.rendered"), Grades: "review", Says: "cannot see", Has: unmarked},
		{Name: "a secret inside an unmarked object", Input: root + rendering("nonsensitive(local.db).password") + shown, Grades: "review", Has: "nonsensitive(sensitive("},
		{Name: "a plain part of that object", Input: root + rendering("local.db.user") + shown, Grades: "safe", Lacks: unmarked},
		{Name: "an unmarked secret", Input: root + rendering("nonsensitive(var.secret)") + shown, Grades: "safe", Lacks: "(sensitive("},
		{Name: "an attribute of an unknown provider", Input: root + rendering("other_type.r.name") + shown, Grades: "safe", Has: "nonsensitive(sensitive("},
		{Name: "a secret in an import", Input: root + rendering("var.secret") + block("import", "to = t.a", "id = data.template_file.t.rendered"), Grades: "review", Has: unmarked},
		{Name: "a secret whose update defers a read", Input: root + rendering("var.secret") + used + block(`data "t" "d"`, "x = t.user.id"), Grades: "review", Says: "puts off reading data.t.d", Has: unmarked},
		{Name: "a secret in a string", Input: root + rendering(`"a${var.secret}"`) + shown, Grades: "review", Says: "set sensitive = true", Lacks: "(sensitive("},
		{Name: "an engine that unmarks any value", Input: block("terraform", `required_version = ">= 1.8"`) + rendering("other_type.r.name") + shown, Grades: "safe", Has: unmarked, Lacks: "(sensitive("},
		{Name: "an id", Input: root + rendering("other_type.r.id") + shown, Grades: "safe", Lacks: unmarked},
		{Name: "an engine without sensitive values", Input: block("terraform", `required_version = "~> 0.13.0"`) + rendering("other_type.r.name") + shown, Grades: "safe", Lacks: unmarked},
	}, transforms.TemplateFile)
}

func TestInstancesAndUses(t *testing.T) {
	first := block(`resource "t" "user"`, "count = local.on ? 1 : 0", "x = data.template_file.t[0].rendered")
	transformtest.Run(t, cases{
		{Name: "count", Input: rendering("count.index", "count = 2"), Grades: "safe", Has: `[for i in range(2) : "a${i}"]`},
		{Name: "a count beyond range", Input: rendering("1", "count = 2000"), Grades: "manual", Says: "over 1024"},
		{Name: "for_each", Input: root + rendering("each.key", "for_each = var.v"), Grades: "safe", Has: `{ for k, v in var.v : k => "a${k}" }`},
		{Name: "the id", Input: rendering("1") + block("locals", "l = data.template_file.t.id"), Grades: "safe", Has: "l = sha256(local.t)"},
		{Name: "a name that is taken", Input: rendering("1") + block("locals", "t = 1") + used, Grades: "safe", Has: "x = local.t_rendered"},
		{Name: "a switch that validation knows", Input: rendering("1", "count = local.on ? 1 : 0") + block("locals", "on = false") + first, Grades: "safe", Has: "local.t[count.index]"},
		{Name: "a switch that it does not", Input: root + rendering("1", "count = local.on ? 1 : 0") + block("locals", "on = var.v") + first, Grades: "safe", Has: "x = local.t }"},
		{Name: "a lifecycle block", Input: rendering("1", "lifecycle {}"), Grades: "manual", Says: "no lifecycle block"},
	}, transforms.TemplateFile)
}

func TestSwitches(t *testing.T) {
	const first, all = "data.template_file.t[0].rendered", "data.template_file.t[*].rendered"
	using := func(values ...string) string {
		return root + rendering("var.v", "count = var.v ? 1 : 0") + block(`resource "t" "user"`, "x = ["+strings.Join(values, ", ")+"]")
	}
	const orNull, orEmpty, list = `t = var.v ? "a${var.v}" : null`, `t = var.v ? "a${var.v}" : ""`, "range("
	transformtest.Run(t, cases{
		{Name: "behind its condition", Input: using("var.v ? " + first + ` : "b"`), Grades: "safe", Has: orNull},
		{Name: "behind another condition", Input: using("var.v != 1 ? " + first + ` : "b"`), Grades: "safe", Has: list},
		{Name: "behind none", Input: using(first), Grades: "safe", Has: list},
		{Name: "beside a number", Input: using("var.v ? " + first + " : 1"), Grades: "safe", Has: list},
		{Name: "joined", Input: using(`join("", ` + all + ")"), Grades: "safe", Has: orEmpty, Lacks: "join"},
		{Name: "padded", Input: using("element(concat(" + all + `, [""]), 0)`), Grades: "safe", Has: orEmpty, Lacks: "element"},
		{Name: "one", Input: using("one("+all+")", "try("+first+", null)"), Grades: "safe", Has: "x = [local.t, local.t]"},
		{Name: "uses that disagree", Input: using("one("+all+")", "try("+first+`, "")`), Grades: "safe", Has: list},
		{Name: "another fallback", Input: using("try(" + first + `, "b")`), Grades: "safe", Has: list},
		{Name: "counted", Input: using("length(" + all + ")"), Grades: "safe", Has: list},
		{Name: "turned round", Input: root + rendering("count.index", "count = var.v ? 0 : 1"), Grades: "safe", Has: `t = var.v ? null : "a0"`},
		{Name: "no switch", Input: root + rendering("1", "count = var.v ? 2 : 0"), Grades: "safe", Has: list},
		{Name: "named in depends_on", Input: using() + block(`resource "t" "w"`, "depends_on = [data.template_file.t]"), Grades: "safe", Has: orNull},
		{Name: "one that validation knows", Input: rendering("1", `count = terraform.workspace == "a" ? 1 : 0`) + block(`resource "t" "u"`, "x = one("+all+")"), Grades: "safe", Has: "x = local.t }"},
		{Name: "a secret", Input: root + rendering("var.secret", "count = var.v ? 1 : 0"), Grades: "review", Has: list},
	}, transforms.TemplateFile)
}

func TestNeighboursShareABlock(t *testing.T) {
	source := func(name string) string { return block(`data "template_file" "`+name+`"`, `template = "x"`) }
	transformtest.Run(t, cases{
		{Name: "two", Input: source("a") + "\n# Why.\n" + source("b"), Grades: "safe safe", Has: `locals { a = "x" # Why. b = "x" }`},
		{Name: "below the author's", Input: block("locals", "a = 1") + source("b"), Grades: "safe", Has: `locals { a = 1 b = "x" }`},
		{Name: "above the author's", Input: source("a") + block("locals", "b = 1"), Grades: "safe", Has: `} locals { b = 1 }`},
		{Name: "a heading between them", Input: source("a") + "\n# Part two\n\n" + source("b"), Grades: "safe safe", Has: "} # Part two locals {"},
	}, transforms.TemplateFile)
}
