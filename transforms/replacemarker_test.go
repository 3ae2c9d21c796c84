package transforms

import "testing"

func TestReplaceMarker(t *testing.T) {
	const other = "resource \"t\" \"b\" {}\n"
	graded := func(g grade, says string) []finding { return []finding{{g, "t.w", 3, says}} }
	local := func(code string) string { return watching("local.l") + "locals { l = " + code + " }\n" }
	run(t, ReplaceMarker, []testCase{
		{name: "a resource", input: watching("t.b, t.b.id") + other},
		{name: "a variable", input: watching("var.v") + "\n" + variable, found: graded(safe, "terraform_data.v_marker"),
			output: watching("terraform_data.v_marker") + "\nresource \"terraform_data\" \"v_marker\" {\n  triggers_replace = var.v\n}\n\n" + variable},
		{name: "a marker for each instance", input: "resource \"t\" \"w\" {\n  lifecycle {\n    replace_triggered_by = [var.v]\n  }\n  count = 2\n}\n" + variable,
			found: graded(safe, "terraform_data.v_marker"), has: "[terraform_data.v_marker[count.index]]"},
		{name: "a marker that exists", input: watching("var.v") + variable + `resource "terraform_data" "m" { triggers_replace = var.v }`,
			found: graded(safe, "terraform_data.m"), has: "[terraform_data.m]"},
		{name: "a secret", input: local(`sensitive("s")`), found: graded(safe, "hash"), has: "sha256(jsonencode(local.l))"},
		{name: "quotes", input: watching(`"t.b"`) + other, found: graded(safe, "address"), output: watching("t.b") + other},

		{name: "a data source", input: watching("data.t.d.x") + `data "t" "d" {}`, found: graded(review, "data.t.d"), has: "= data.t.d.x"},
		{name: "a module's output", input: watching("module.m.x") + `module "m" { source = "a/b/c" }`, found: graded(review, "module.m"), has: "= module.m.x"},
		{name: "a clock", input: local("timestamp()"), found: graded(review, "timestamp()"), has: "= local.l"},
		{name: "a clock with its namespace", input: local("core::timestamp()"), found: graded(review, "core::timestamp()"), has: "= local.l"},
		{name: "a clock in a caller", input: watching("var.v") + variable + "-- top/main.tf --\nmodule \"m\" {\n  source = \"../\"\n  v = uuid()\n}",
			found: graded(review, "uuid()"), has: "= var.v"},
		{name: "a whole resource", input: local("t.b") + other, found: graded(review, "hash"), has: "sha256(jsonencode(local.l))"},
		{name: "a caller waits for the module", input: local("1") + "-- top/main.tf --\nmodule \"m\" { source = \"../\" }\ndata \"t\" \"d\" { depends_on = [module.m] }",
			found: graded(review, "data.t.d"), has: "= local.l"},
		{name: "an id that never changes", input: watching("terraform_data.m.id") + `resource "terraform_data" "m" { input = 1 }`,
			found: graded(review, "terraform_data.m.id"), has: "[terraform_data.m]"},
		{name: "an output that never changes", input: watching("terraform_data.m.output") + `resource "terraform_data" "m" { triggers_replace = 1 }`,
			found: graded(review, "terraform_data.m.output"), has: "[terraform_data.m.id]"},
		{name: "brackets on an object", input: watching(`terraform_data.m.input["k"]`) + `resource "terraform_data" "m" { input = { k = 1 } }`,
			found: graded(review, "object"), has: "[terraform_data.m.input.k]"},

		{name: "a cycle", input: local("t.w.id"), found: graded(manual, "cycle")},
		{name: "not declared", input: watching("var.v"), found: graded(manual, "var.v")},
		{name: "ephemeral", input: watching("var.v") + `variable "v" { ephemeral = true }`, found: graded(manual, "ephemeral")},
		{name: "no list", input: "resource \"t\" \"w\" {\n  lifecycle {\n    replace_triggered_by = var.v\n  }\n}", found: graded(manual, "list")},
		{name: "prevent_destroy", input: "resource \"t\" \"w\" {\n  lifecycle {\n    replace_triggered_by = [t.b]\n    prevent_destroy = true\n  }\n}\n" + other,
			found: graded(manual, "prevent_destroy")},
		{name: "a secret input", input: watching("terraform_data.m") + `resource "terraform_data" "m" { input = sensitive("s") }`,
			found: []finding{{manual, "terraform_data.m", 6, "sensitive"}}},
		{name: "a secret's versionless_id", input: "resource \"t\" \"w\" {\n\n  x = azurerm_key_vault_secret.s.versionless_id\n}\nresource \"azurerm_key_vault_secret\" \"s\" {}",
			found: graded(manual, "--on azurerm_key_vault_secret.s.version")},
	})
}
