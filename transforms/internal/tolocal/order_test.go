package tolocal_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

const (
	result  = "data.template_file.t.rendered"
	onBuild = "depends_on = [terraform_data.b]"
)

var (
	build   = block(`resource "terraform_data" "b"`, "triggers_replace = var.v")
	hashing = block(`resource "t" "u"`, "x = filemd5("+result+")")
)

func TestUsersTakeOverAWait(t *testing.T) {
	waiting := root + build + rendering(`"p"`, onBuild)
	user := func(lines ...string) string {
		return block(`resource "t" "u"`, append([]string{"x = " + result}, lines...)...)
	}
	transformtest.Run(t, cases{
		{Name: "an argument", Input: waiting + user(), Grades: "safe", Has: "x = local.t " + onBuild},
		{Name: "two arguments", Input: waiting + user("y = "+result), Grades: "safe", Has: "y = local.t " + onBuild + " }"},
		{Name: "behind a local", Input: waiting + block("locals", "l = "+result) + block(`resource "t" "u"`, "x = local.l"), Grades: "safe", Has: "x = local.l " + onBuild},
		{Name: "one that waits already", Input: waiting + user(onBuild), Grades: "safe", Omits: "adds"},
		{Name: "one that waits for another", Input: waiting + user("depends_on = [other_type.r]"), Grades: "safe", Has: "[other_type.r, terraform_data.b]"},
		{Name: "one that waits for one instance", Input: waiting + user("depends_on = [terraform_data.b[0]]"), Grades: "safe", Says: "adds"},
		{Name: "not the user of a user", Input: waiting + user() + block(`resource "t" "w"`, "x = t.u.x"), Grades: "safe", Omits: "t.w"},
		{Name: "an input that leads there", Input: root + build + rendering("terraform_data.b.id", onBuild) + user(), Grades: "safe", Omits: "adds"},
		{Name: "one output of the module", Input: root + rendering("module.m.id", "depends_on = [module.m]") + user() + block(`module "m"`, `source = "a/b/c"`), Grades: "safe", Has: "depends_on = [module.m]"},
		{Name: "a read", Input: waiting + block(`data "local_file" "f"`, "filename = "+result), Grades: "safe", Says: "depends_on of data.local_file.f"},
		{Name: "a check", Input: waiting + block(`check "c"`, "assert { condition = "+result+` != "" }`), Grades: "safe", Omits: "adds"},
		{Name: "a module", Input: waiting + block(`module "m"`, `source = "a/b/c"`, "x = "+result), Grades: "review", Says: "module.m waited", Lacks: "depends_on"},
		{Name: "a provider", Input: waiting + block(`provider "p"`, "host = "+result), Grades: "review", Says: "the provider block waited through the data source"},
	}, transforms.TemplateFile)
}

func TestWhatWouldRunEarly(t *testing.T) {
	known := build + rendering("terraform_data.b.triggers_replace")
	resource := func(name string, lines ...string) string { return block(`resource "`+name+`" "u"`, lines...) }
	const early, never = "now runs in the plan", "was replaced whenever"
	transformtest.Run(t, cases{
		{Name: "a file function", Input: root + known + hashing, Grades: "review", Says: early},
		{Name: "one in a local", Input: root + known + block("locals", "l = file("+result+")"), Grades: "review", Says: early},
		{Name: "one in a provisioner", Input: root + known + resource("t", `provisioner "local-exec" { command = file(`+result+`) }`), Grades: "safe"},
		{Name: "a template's path", Input: root + known + resource("t", "x = templatefile("+result+", {})"), Grades: "review", Says: early},
		{Name: "a template's variable", Input: root + known + resource("t", `x = templatefile("a", { a = `+result+" })"), Grades: "safe"},
		{Name: "a read behind a policy", Input: root + known + block(`data "aws_iam_policy_document" "p"`, "policy_id = "+result) + block(`data "t" "d"`, "x = data.aws_iam_policy_document.p.json"), Grades: "review", Says: "data.t.d waited"},
		{Name: "a policy alone", Input: root + known + block(`data "aws_iam_policy_document" "p"`, "policy_id = "+result), Grades: "safe", Omits: "adds"},
		{Name: "a trigger", Input: root + known + resource("terraform_data", "triggers_replace = "+result), Grades: "review", Says: never},
		{Name: "an ignored trigger", Input: root + known + resource("terraform_data", "triggers_replace = "+result, "lifecycle { ignore_changes = all }"), Grades: "safe"},
		{Name: "a watcher of the update", Input: root + known + used + watched, Grades: "review", Says: "t.w " + never},
		{Name: "a watcher of the id", Input: root + known + used + resource("t", "lifecycle { replace_triggered_by = [t.user.id] }"), Grades: "safe"},
		{Name: "a provisioner of what is updated", Input: root + known + resource("t", "x = "+result, `provisioner "local-exec" {}`), Grades: "safe"},
		{Name: "a root's output", Input: root + build + rendering(`"p"`, onBuild) + shown, Grades: "safe"},
		{Name: "a module's output", Input: build + rendering(`"p"`, onBuild) + shown, Grades: "review", Says: "what uses output.o"},
	}, transforms.TemplateFile)
}

func TestInputsThatKeepAWait(t *testing.T) {
	data := func(lines ...string) string { return block(`resource "terraform_data" "b"`, lines...) }
	with := func(resource, value string) string { return root + resource + rendering(value) + hashing }
	idle := func(value string) string {
		return block(`data "template_file" "t"`, `template = "a"`, "vars = { idle = "+value+" }") + block(`variable "v"`) + block("locals", "id = terraform_data.b.id") + build + hashing
	}
	transformtest.Run(t, cases{
		{Name: "the id of what is only replaced", Input: with(build, "terraform_data.b.id"), Grades: "safe"},
		{Name: "the id of what is updated", Input: with(data("input = var.v"), "terraform_data.b.id"), Grades: "review"},
		{Name: "its output", Input: with(data("input = var.v"), "terraform_data.b.output"), Grades: "safe"},
		{Name: "its output, if it has triggers too", Input: with(data("input = 1", "triggers_replace = var.v"), "terraform_data.b.output"), Grades: "review"},
		{Name: "the id of another provider's resource", Input: with("", "other_type.r.id"), Grades: "review"},
		{Name: "an id behind a condition", Input: with(build, `var.v ? terraform_data.b.id : "a"`), Grades: "review"},
		{Name: "one of two resources", Input: with(build, `"${terraform_data.b.id}${other_type.r.id}"`), Grades: "review", Says: "for other_type.r"},
		{Name: "an unused id behind a local", Input: root + idle("local.id"), Grades: "review", Says: "for terraform_data.b"},
		{Name: "an unused variable of a module", Input: idle("var.v"), Grades: "review", Says: "for var.v"},
		{Name: "an unused variable of a root", Input: root + idle("var.v"), Grades: "safe"},
		{Name: "a used variable of a module", Input: rendering("var.v") + hashing, Grades: "safe"},
		{Name: "a wait for a data source", Input: root + block(`data "t" "d"`) + rendering(`"p"`, "depends_on = [data.t.d]") + hashing, Grades: "safe"},
	}, transforms.TemplateFile)
}

func TestAReadThatDependsOnIt(t *testing.T) {
	const dependsOn, more = "depends_on = [data.template_file.t]", "now waits for all"
	read := block(`data "t" "d"`, dependsOn)
	transformtest.Run(t, cases{
		{Name: "a resource behind it", Input: root + rendering("other_type.r.id") + read, Grades: "review", Says: more},
		{Name: "a module behind it", Input: root + rendering("module.m.id") + read + block(`module "m"`, `source = "a/b/c"`), Grades: "review", Says: more},
		{Name: "a module's variable", Input: rendering("var.v") + read, Grades: "review", Says: more},
		{Name: "a root's variable", Input: root + rendering("var.v") + read, Grades: "safe"},
		{Name: "a local of a module", Input: rendering("local.l") + block("locals", "l = 1") + read, Grades: "safe"},
		{Name: "a resource that depends on it", Input: root + rendering("other_type.r.id") + block(`resource "t" "u"`, dependsOn), Grades: "safe"},
	}, transforms.TemplateFile)
}
