package templatefile_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

type cases = []transformtest.Case

var block = transformtest.Block

// reading is a data source over the file t.tpl.
func reading(vars, text string) string {
	return block(`data "template_file" "t"`, `template = file("${path.module}/t.tpl")`, "vars = "+vars) +
		block(`variable "v"`) + block(`variable "text"`, "type = string") + "-- t.tpl --\n" + text
}

func inline(template string) string {
	return block(`data "template_file" "t"`, "template = "+template, `vars = { a = "A" }`) + block(`variable "v"`)
}

func TestTemplatesInFiles(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "text needs no conversion", Input: reading("{ a = var.v }", "x${a}"), Grades: "safe", Has: "{ a = var.v }"},
		{Name: "a comparison does", Input: reading("{ a = var.v }", `x${a == "1"}`), Grades: "safe", Has: "tostring(var.v)"},
		{Name: "but not of a string", Input: reading("{ a = var.text }", `x${a == "1"}`), Grades: "safe", Lacks: "tostring"},
		{Name: "a literal is quoted", Input: reading("{ a = 1 }", `x${a == "1"}`), Grades: "safe", Has: `a = "1"`},
		{Name: "a bool as a condition", Input: reading("{ a = var.v > 1 }", "x%{ if a }y%{ endif }"), Grades: "safe", Lacks: "tostring"},
		{Name: "a variable that is missing", Input: reading("{}", "x%{ if false }${a}%{ endif }"), Grades: "manual", Says: "which vars lacks"},
		{Name: "keys out of sight", Input: reading("var.v", "x${a}"), Grades: "review", Says: "cannot see the keys"},
		{Name: "keys of a merge", Input: reading("merge({ a = 1 }, { b = 2 })", "x${a}${b}"), Grades: "safe"},
		{Name: "a file that the apply writes", Input: block(`resource "local_file" "f"`, `filename = "${path.module}/t.tpl"`) + reading("{}", "x"), Grades: "manual", Says: "writes its template"},
		{Name: "a file that is not there", Input: inline(`file("gone.tpl")`), Grades: "review", Says: "cannot read gone.tpl"},
		{Name: "a path out of sight", Input: inline(`file(var.v)`), Grades: "review", Says: "cannot tell which file"},
	}, transforms.TemplateFile)
}

func TestInlineTemplates(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "one string", Input: inline(`"x $${a}"`), Grades: "safe", Has: `t = "x A"`},
		{Name: "a value that may hold a template", Input: inline(`"${var.v} $${a}"`), Grades: "review", Says: "as a template too"},
		{Name: "a number cannot", Input: inline(`"${1 + 1} $${a}"`), Grades: "safe"},
		{Name: "a template in a variable", Input: inline("var.v"), Grades: "review", Says: "comes from var.v"},
	}, transforms.TemplateFile)
}

func TestCloudInit(t *testing.T) {
	config := block(`data "template_cloudinit_config" "c"`, block("part", `content = "x"`))
	transformtest.Run(t, cases{
		{Name: "the result", Input: config + block("locals", "l = data.template_cloudinit_config.c.rendered"), Grades: "review", Has: "l = data.cloudinit_config.c.rendered", Omits: "boundary"},
		{Name: "its parts", Input: config + block("locals", "l = data.template_cloudinit_config.c.part"), Grades: "review", Says: "boundary"},
	}, transforms.TemplateFile)
}
