package move_test

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

func TestValuesThatEscapeKeepTheirType(t *testing.T) {
	const (
		triggers = `triggers = { k = "v" }`
		old, now = "null_resource.a.triggers", "terraform_data.a.triggers_replace"
		instance = "{ id = r.id, triggers = tomap(r.triggers_replace) }"
	)
	var all cases
	for _, c := range []struct{ body, value, want string }{
		{triggers, old, "tomap(" + now + ")"},
		{triggers, "jsonencode(" + old + ")", "jsonencode(" + now + ")"},
		{triggers, "jsonencode(" + old + "...)", "jsonencode(tomap("},
		{triggers, "lookup(" + old + `, "k")`, "lookup(" + now},
		{triggers, "lookup(" + old + `, "k", "")`, "lookup(" + now},
		{triggers, "lookup(" + old + `, "k", 1)`, "lookup(tomap("},
		{triggers, "lookup({}, " + old + ")", "lookup({}, tomap("},
		{triggers + "\ncount = 1", "lookup(null_resource.a[*].triggers, 0)", "lookup([for r in"},
		{triggers, "jsonencode(null_resource.a)", "jsonencode({ id = terraform_data.a.id, triggers = tomap(" + now + ") })"},
		{triggers, "local.a", "{ id = local.a.id,"},
		{triggers + "\ncount = 1", "null_resource.a", "[for r in terraform_data.a : " + instance + "]"},
		{triggers + "\ncount = 1", "null_resource.a[0]", "{ id = terraform_data.a[0].id, triggers = tomap(terraform_data.a[0].triggers_replace) }"},
		{triggers + "\ncount = 1", "null_resource.a[local.n].triggers", "tomap(terraform_data.a[local.n].triggers_replace)"},
		{triggers + "\ncount = 1", "null_resource.a[local.n]", "[for r in [terraform_data.a[local.n]] : " + instance + "][0]"},
		{triggers + "\ncount = 1", "[for x in null_resource.a : x]", "[for x in terraform_data.a : { id = x.id, triggers = tomap(x.triggers_replace) }]"},
		{triggers + "\nfor_each = var.texts", "null_resource.a", "{ for k, r in terraform_data.a : k => " + instance + " }"},
		{triggers + "\nlifecycle { enabled = var.flag }", "null_resource.a", "one([for r in terraform_data.a[*] : " + instance + "])"},
		{triggers + "\nlifecycle { enabled = var.flag }", old, "tomap(" + now + ")"},
		{"triggers = { (var.text) = 1 }", old, "tomap(" + now + ")"},
		{triggers + "\ncount = 1", "null_resource.a[0][local.n]", "{ id = terraform_data.a[0].id"},
		{"triggers = {}", old, "tomap(true ? "},
		{"triggers = var.texts", old, "tomap(true ? "},
		{"triggers = tomap({ for k in [] : k => k })", old, "tomap(true ? "},
		{`triggers = var.flag ? { k = "v" } : null`, old, "tomap(true ? "},
		{"triggers = local.object", old, "tomap(" + now + ")"},
		{"triggers {\nk = 1\n}", old, "tomap(" + now + ")"},
	} {
		input := job(c.body) + output(c.value) + block("locals", "a = null_resource.a", `object = { k = "v" }`)
		all = append(all, transformtest.Case{Name: c.value, Input: input, Grades: "safe", Has: "value = " + c.want})
	}
	run(t, all)
}

func TestTriggersThatMustShareAType(t *testing.T) {
	const tofu = "-- .opentofu-version --\n1.11.0\n"
	const terraform = "-- .terraform-version --\n1.15.0\n"
	using := func(value string) string {
		return job(`triggers = { k = "v" }`) + output(strings.ReplaceAll(value, "X", "null_resource.a.triggers"))
	}
	run(t, cases{
		{Name: "in a list", Input: using("tolist([X, {}])") + tofu, Grades: "manual", Says: "OpenTofu cannot"},
		{Name: "in an object", Input: using("tomap({ a = X, b = {} })") + tofu, Grades: "manual"},
		{Name: "deep in a list", Input: using("tolist([[{ a = [X, {}] }]])") + tofu, Grades: "manual"},
		{Name: "on Terraform", Input: using("tolist([X, {}])") + terraform, Grades: "safe", Says: "may reject"},
		{Name: "alone", Input: using("tolist([X])") + tofu, Grades: "safe", Omits: "may reject"},
		{Name: "in another function", Input: using("flatten([X, {}])") + tofu, Grades: "safe"},
	})
}

func TestTheIDAsANumber(t *testing.T) {
	run(t, cases{
		{Name: "here", Input: job() + output("null_resource.a.id % 2"), Grades: "review", Says: "as a number, which"},
		{Name: "in another file", Input: job() + block("locals", "id = null_resource.a.id") + "-- other.tf --\n" + output("local.id % 2"), Grades: "review", Says: "as a number in other.tf"},
		{Name: "a trigger as a number", Input: job(`triggers = { k = "1" }`) + output("null_resource.a.triggers.k % 2"), Grades: "safe"},
	})
}
