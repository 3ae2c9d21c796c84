package transforms_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

// A switch stays a list wherever a conditional would give another type, or pass where the list fails.
func TestUsesOfASwitch(t *testing.T) {
	const (
		source = `terraform {
  backend "local" {}
}
variable "on" { type = bool }
data "null_data_source" "n" {
  count  = var.on ? 1 : 0
  inputs = { a = "x" }
}
`
		all, first        = "data.null_data_source.n[*].outputs", `data.null_data_source.n[0].outputs["a"]`
		indexed           = "data.null_data_source.n[count.index].outputs"
		list, conditional = "range(", "n = var.on ? "
	)
	in := func(header, body string) string { return source + header + " {\n" + body + "\n}\n" }
	const user, output = `resource "t" "u"`, `output "o"`
	transformtest.Run(t, []transformtest.Case{
		{Name: "a longer splat", Input: in(user, `x = join("", `+all+".a)"), Grades: "safe", Has: list},
		{Name: "an index in a splat", Input: in(user, "x = one("+all+`["a"])`), Grades: "safe", Has: list},
		{Name: "null for a provider", Input: in(user, "x = { k = one("+all+") }"), Grades: "safe", Has: conditional},
		{Name: "null in a function", Input: in(user, "x = coalesce(one("+all+"), { a = 5 })"), Grades: "safe", Has: list},
		{Name: "null in an output", Input: in(output, "value = [one("+all+")]"), Grades: "safe", Has: list},
		{Name: "null from try in an output", Input: in(output, "value = [try(data.null_data_source.n[0].outputs, null)]"), Grades: "safe", Has: list},
		{Name: "null in a terraform_data", Input: in(`resource "terraform_data" "u"`, "input = [one("+all+")]"), Grades: "safe", Has: list},
		{Name: "read while on", Input: in(user, "x = var.on ? "+first+` : ""`), Grades: "safe", Has: conditional},
		{Name: "read while off", Input: in(user, `x = var.on ? "" : `+first), Grades: "safe", Has: list},
		{Name: "a block with the same switch", Input: in(user, "count = var.on ? 1 : 0\nx = "+indexed), Grades: "safe", Has: conditional},
		{Name: "a block with the opposite one", Input: in(user, "count = var.on ? 0 : 1\nx = "+first), Grades: "safe", Has: list},
		{Name: "the first, in a block with more instances", Input: in(user, "count = var.on ? 2 : 0\nx = "+first), Grades: "safe", Has: conditional},
		{Name: "each, in such a block", Input: in(user, "count = var.on ? 2 : 0\nx = "+indexed), Grades: "safe", Has: list},
	}, transforms.NullDataSource)
}
