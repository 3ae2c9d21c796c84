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
		{name: "a whole resource", input: local("t.b") + other, found: graded(review, "whole resource"), has: "[t.b]"},
		{name: "a whole resource in an object", input: local("{ a = [t.b], v = var.v, n = 1 }") + other + variable, found: graded(review, "whole resource"), has: "[t.b, terraform_data.v_marker]"},
		{name: "a whole resource that a call changes", input: local("merge(t.b, {})") + other, found: graded(review, "hash"), has: "sha256(jsonencode(local.l))"},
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

func TestReplaceMarkerFindsDeadRules(t *testing.T) {
	const rotating, optional = `resource "time_rotating" "r" { rotation_days = 30 }`, `resource "t" "b" { count = var.on ? 1 : 0 }`
	graded := func(g grade, says string) []finding { return []finding{{g, "t.w", 3, says}} }
	// watcher has an argument after its lifecycle block.
	watcher := func(entry, argument string) string {
		return "resource \"t\" \"w\" {\n  lifecycle {\n    replace_triggered_by = [" + entry + "]\n  }\n  " + argument + "\n}\nvariable \"on\" {}\n"
	}
	holding := func(arguments string) string { return "resource \"terraform_data\" \"m\" {\n  " + arguments + "\n}\n" }
	const moved = "moved {\n  from = null_resource.m\n  to = terraform_data.m\n}\n"
	run(t, ReplaceMarker, []testCase{
		{name: "a rotation", input: watching("time_rotating.r") + rotating, found: graded(review, "expires"), has: "triggers_replace = time_rotating.r.id"},
		{name: "a rotation's date", input: watching("time_rotating.r.rotation_rfc3339") + rotating, found: graded(review, "expires"), has: "= time_rotating.r.rotation_rfc3339"},
		{name: "a rotation's own setting", input: watching("time_rotating.r.rotation_days") + rotating},

		{name: "optional", input: watcher("t.b", "") + optional, found: graded(review, "update in place"), has: "triggers_replace = t.b[*].id"},
		{name: "an optional instance", input: watcher("t.b[0].x", "") + optional, found: graded(review, "no instance"), has: "length(t.b) > 0 ? t.b[0].x : null"},
		{name: "empty by default", input: watcher("t.b", "") + "resource \"t\" \"b\" { for_each = var.m }\nvariable \"m\" { default = {} }",
			found: graded(review, "no instance"), has: "values(t.b)[*].id"},
		{name: "an optional id that changes", input: watcher("terraform_data.m[0].id", "") + holding("count = var.on ? 1 : 0\n  input = 1\n  triggers_replace = 2"),
			found: graded(review, "no instance"), has: "terraform_data.m[0].id : null"},
		{name: "the same switch", input: watcher("t.b", "count = var.on ? 1 : 0") + optional},
		{name: "a switch that may follow from the other", input: watcher("t.b", "count = var.on && var.more ? 1 : 0") + optional},
		{name: "an instance that is needed anyway", input: watcher("t.b", "x = t.b[0].id") + optional},
		{name: "a loop behind a switch", input: watcher("t.b", "") + `resource "t" "b" { for_each = { for k, v in var.m : k => v if var.on } }`,
			found: graded(review, "no instance"), has: "values(t.b)[*].id"},
		{name: "a loop that picks elements", input: watcher("t.b", "") + `resource "t" "b" { for_each = { for k, v in var.m : k => v if v.on } }`},
		{name: "a count that is not known", input: watcher("t.b", "") + `resource "t" "b" { count = var.n }`},

		{name: "a misspelt key", input: watching("terraform_data.m.input.relase") + holding("input = { release = 1 }"), found: graded(manual, "write release")},
		{name: "a key that keepers lack", input: watching(`random_id.r.keepers["j"]`) + `resource "random_id" "r" { keepers = { ami = 1 } }`, found: graded(manual, "no key j")},
		{name: "a computed key", input: watching("terraform_data.m.input.j") + holding("input = { (var.k) = 1 }")},
		{name: "a tag may come from outside", input: watching(`aws_vpc.v.tags["j"]`) + `resource "aws_vpc" "v" { tags = { k = 1 } }`},

		{name: "in an override", input: "resource \"t\" \"w\" {}\n-- override.tf --\n" + watching("t.b"), found: graded(manual, "override")},
		{name: "repeated in an override", input: watching("t.b") + "-- override.tf --\n" + watching("t.b")},

		{name: "a hashed resource", input: watching("terraform_data.m") + holding("triggers_replace = sha256(jsonencode(local.l))") + "locals { l = [t.b] }\nresource \"t\" \"b\" {}",
			found: []finding{{manual, "terraform_data.m", 7, "all of t.b"}}},
		{name: "a hashed resource, among other text", input: watching("terraform_data.m") + holding(`input = md5("${yamlencode(concat([t.b], []))}-1")`) + `resource "t" "b" {}`,
			found: []finding{{manual, "terraform_data.m", 7, "all of t.b"}}},
		{name: "hashed instances", input: watching("terraform_data.m") + holding("input = sha1(jsonencode([for b in t.b : b]))") + `resource "t" "b" { count = 2 }`,
			found: []finding{{manual, "terraform_data.m", 7, "all of t.b"}}},
		{name: "hashed attributes of instances", input: watching("terraform_data.m") + holding("input = sha1(jsonencode([for b in t.b : b.x]))") + `resource "t" "b" { count = 2 }`},
		{name: "a hashed attribute", input: watching("terraform_data.m") + holding("triggers_replace = sha256(jsonencode(t.b.x))") + `resource "t" "b" {}`},

		{name: "triggers that became an input", input: holding("input = 1") + moved, found: []finding{{manual, "terraform_data.m", 2, "triggers_replace"}}},
		{name: "an input that is read", input: holding("input = 1") + moved + `output "o" { value = terraform_data.m.output }`},
		{name: "an input that a provisioner reads", input: holding("input = 1\n  provisioner \"local-exec\" { command = self.input }") + moved},
		{name: "an input that is watched", input: holding("input = 1") + moved + watching("terraform_data.m")},
		{name: "an input that was never moved", input: holding("input = 1") + `resource "null_resource" "other" {}`},
	})
}
