package tolocal_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

func TestWhatRanLate(t *testing.T) {
	const (
		writer = root + "resource \"terraform_data\" \"w\" { input = \"f.txt\" }\n"
		result = "data.template_file.t.rendered"
		reads  = "-- t.tpl --\n${file(x)}\n"
		plain  = "-- t.tpl --\nfile(${x})\n"
	)
	template := func(text string, lines ...string) string {
		return "-- main.tf --\n" + writer + block(`data "template_file" "t"`, append(lines, "template = "+text)...)
	}
	named := "vars = { x = terraform_data.w.input }"
	waiting, early := template(`"a$${x}"`, named), template(`"a$${x}"`, "vars = { x = path.module }")
	trigger := func(value string) string { return block(`resource "terraform_data" "u"`, "triggers_replace = "+value) }
	file := func(lines ...string) string {
		return block(`resource "local_file" "f"`, append(lines, "content = "+result)...)
	}
	reader := func(resource string) string { return block(`data "local_file" "r"`, "depends_on = ["+resource+"]") }
	rendered := block("locals", `l = templatefile("t.tpl", { x = `+result+` })`)
	transformtest.Run(t, cases{
		{Name: "a resource in for_each", Input: template(`"a$${x}"`, "for_each = terraform_data.w", "vars = { x = each.value.input }") + trigger("data.template_file.t"+`["a"].rendered`), Grades: "review", Says: "waited for terraform_data.w"},
		{Name: "the same, whose id is used", Input: template(`"a$${x}"`, "for_each = random_id.r", "vars = { x = each.value.id }") + block(`resource "random_id" "r"`, "for_each = { a = 1 }") + trigger(`data.template_file.t["a"].rendered`), Grades: "safe"},
		{Name: "its template reads a file", Input: template(`file("t.tpl")`, named) + reads, Grades: "review", Says: "a file function in its template"},
		{Name: "its inline template does", Input: template(`"a$${file(x)}"`, named), Grades: "review", Says: "a file function in its template"},
		{Name: "it does, and never waited", Input: template(`file("t.tpl")`, `vars = { x = "a" }`) + reads, Grades: "safe"},
		{Name: "its template only says so", Input: template(`file("t.tpl")`, named) + plain, Grades: "safe"},
		{Name: "a later template reads a file", Input: waiting + rendered + reads, Grades: "review", Says: "templatefile() waited"},
		{Name: "a later template reads none", Input: waiting + rendered + plain, Grades: "safe"},
		{Name: "one unknown entry of a computed map", Input: template(`file("t.tpl")`, "vars = local.m") + block("locals", `m = { x = "a", wait = terraform_data.w.id }`, "h = filemd5("+result+")") + plain, Grades: "review", Says: "filemd5() waited"},
		{Name: "a file that was written again", Input: waiting + file(), Grades: "safe"},
		{Name: "the same, with a provisioner", Input: waiting + file(`provisioner "local-exec" {}`), Grades: "review", Says: "local_file.f was replaced"},
		{Name: "the same, before a trigger", Input: waiting + file() + trigger("local_file.f.id"), Grades: "review", Says: "terraform_data.u was replaced"},
		{Name: "an update that put off a read", Input: waiting + block(`resource "terraform_data" "m"`, "input = "+result) + reader("terraform_data.m"), Grades: "review", Says: "data.local_file.r waited"},
		{Name: "the same, of an ordinary resource", Input: waiting + used + reader("t.user"), Grades: "safe"},
		{Name: "a path in a block that may be off", Input: early + block(`variable "n"`) + block(`resource "t" "u"`, "count = var.n", "x = file("+result+")"), Grades: "review", Says: "validation now knows the path"},
		{Name: "a path in a provisioner", Input: early + block(`resource "t" "u"`, `provisioner "local-exec" { command = file(`+result+") }"), Grades: "review", Says: "validation now knows the path"},
		{Name: "the same, in try", Input: early + block(`resource "t" "u"`, `provisioner "local-exec" { command = try(file(`+result+"), 1) }"), Grades: "safe"},
		{Name: "a path that every plan reads", Input: early + block(`resource "t" "u"`, "x = file("+result+")"), Grades: "safe"},
	}, transforms.TemplateFile)
}
