package transforms

import "testing"

// job is null_resource.a.
func job(body string) string { return "resource \"null_resource\" \"a\" {\n" + body + "\n}\n" }

const (
	secretJob = "resource \"null_resource\" \"a\" {\n  triggers = { k = sensitive(\"s\") }\n}\n"
	// A module without a backend may have callers that are out of sight.
	variable = "variable \"v\" { type = string }\n"
	oldLock  = "-- .terraform.lock.hcl --\nprovider \"example.com/hashicorp/null\" {\n  version = \"3.1.0\"\n}\n"
	backend  = "terraform {\n  backend \"s3\" {}\n}\n"
)

// watching is a resource whose entry of replace_triggered_by stands on its third line.
func watching(entry string) string {
	return "resource \"t\" \"w\" {\n  lifecycle {\n    replace_triggered_by = [" + entry + "]\n  }\n}\n"
}

func ignoring(entries string) string {
	return "  lifecycle {\n    ignore_changes = " + entries + "\n  }"
}

func TestNullResource(t *testing.T) {
	moves := []finding{{safe, "null_resource.a", 1, "terraform_data.a"}}
	graded := func(g grade, says string) []finding { return []finding{{g, "null_resource.a", 1, says}} }
	run(t, NullResource, []testCase{
		{name: "the move, its references and the version floor", found: []finding{{safe, "null_resource.a", 5, "terraform_data.a"}}, input: `
terraform {
  required_version = ">= 1.0"
}

resource "null_resource" "a" {
  provider = null.other
  triggers = { n = 1 } # why
}
-- outputs.tf --
output "o" {
  value = null_resource.a.triggers["n"]
}`, output: `
terraform {
  required_version = ">= 1.9"
}

resource "terraform_data" "a" {
  triggers_replace = { n = "1" } # why
}

moved {
  from = null_resource.a
  to   = terraform_data.a
}
-- outputs.tf --
output "o" {
  value = terraform_data.a.triggers_replace["n"]
}`},
		{name: "an unknown argument", input: job("  novel = 1"), found: graded(review, "the argument novel"), has: "novel = 1"},
		{name: "an unknown block", input: job("  novel {}"), found: graded(review, "the block novel"), has: "novel {}"},
		{name: "an unknown setting", input: job("  lifecycle { novel = 1 }"), found: graded(review, "lifecycle setting novel"), has: "novel = 1"},
		{name: "an unknown provisioner", input: job(`  provisioner "ansible" {}`), found: graded(review, "provisioner ansible"), has: "ansible"},
		{name: "a removed provisioner", input: job(`  provisioner "chef" {}`), found: graded(manual, "chef provisioner")},
		{name: "map() in the block", input: job(`  triggers = map("a", 1, var.v, list(2)[0])`), found: moves, has: `tomap({ "a" = 1, (var.v) = tolist([2])[0] })`},
		{name: "list() elsewhere", input: job("") + "locals { x = list(1) }", found: graded(manual, "main.tf:4")},
		{name: "list() in a caller", input: job("") + "-- top/main.tf --\nmodule \"m\" {\n  source = \"../\"\n  x = list(1)\n}", found: graded(manual, "main.tf:3")},
		{name: "a Stacks component", input: job("") + "-- s/a.tfcomponent.hcl --\ncomponent \"c\" { source = \"../\" }", found: graded(review, "Stacks"), has: "moved"},
		{name: "a sensitive key", input: job(`  triggers = { (sensitive("s")) = "a", k = "b" }`) + watching(`null_resource.a.triggers["k"]`), found: graded(manual, "replaces t.w")},
		{name: "an id in a sum", input: job("") + "locals {\n  o = { id = substr(null_resource.a.id, 0, 4) }\n  n = local.o.id + 1\n}", found: graded(review, "as a number"), has: "moved"},
		{name: "an id beside a sum", input: job("") + "locals {\n  o = { id = null_resource.a.id, n = 1 }\n  n = local.o.n + length(local.o.id)\n}", found: moves, has: "moved"},
		{name: "an id for a number variable", found: graded(review, "as a number"), has: "moved",
			input: job("") + "module \"m\" {\n  source = \"./m\"\n  n = null_resource.a.id\n}\n-- m/main.tf --\nvariable \"n\" { type = number }"},
		{name: "an old provider in the lock file", input: job("  triggers = {}") + oldLock, found: graded(review, "3.1.0"), has: "moved"},
		{name: "an old provider, and plain triggers", input: job(`  triggers = { k = "a" }`) + oldLock, found: moves, has: "moved"},
		{name: "a mark that is lost while unknown", input: job(`  triggers = { k = try("${sensitive("s")}${uuid()}", "") }`), found: graded(review, "would print it"), has: "moved"},
		{name: "twins that need different edits", found: graded(manual, "read different files"),
			input: job("  triggers = { k = var.v }") + "-- v.tf --\n" + variable + "-- v.tofu --\nvariable \"v\" { type = number }"},
		{name: "only a mention", input: `locals { x = "null_resource.a" }`},
		{name: "without one, no other block is needed", input: "locals { x = \"null_resource\" }\nterraform { required_providers { null = } }"},
		{name: "a string stays", input: job("  triggers = { k = var.v }") + variable, found: moves, has: "{ k = var.v }"},
		{name: "an unknown type", input: job("  triggers = { k = t.b.x }"), found: moves, has: "{ k = tostring(t.b.x) }"},
		{name: "a clock that merge overwrites replaces nothing", input: job("  triggers = merge({ k = timestamp() }, { k = sensitive(\"s\") })") + `data "t" "d" { depends_on = [null_resource.a] }`,
			found: []finding{{manual, "null_resource.a", 1, "data.t.d is read again"}}},
		{name: "core::timestamp is a string", input: job("  triggers = { k = core::timestamp() }"), found: moves, has: "{ k = core::timestamp() }"},
		{name: "a map", input: job(`  triggers = tomap({ k = "a" })`), found: moves, has: `{ for k, v in tomap({ k = "a" }) : k => tostring(v) }`},
		{name: "a map that may be null", input: job("  triggers = var.m"), found: moves, has: "null : { for k, v in var.m : k => tostring(v) }"},
		{name: "a path that is safe to copy", input: job("  triggers = t.b.tags"), found: moves, has: "null : { for k, v in t.b.tags :"},
		{name: "a path that a move may edit", input: job("  triggers = local.b.triggers"), found: moves, has: "[for t in [local.b.triggers] :"},
		{name: "a comment on a number", input: job("  triggers = { k = (1 /* why */) }"), found: moves, has: `("1" /* why */)`},
		{name: "a 0.11 block", input: job("  triggers {\n    k = 1\n  }"), found: moves, has: "triggers_replace = {\n    k = \"1\""},
		{name: "the whole map escapes", input: job(`  triggers = { k = "a" }`) + `output "o" { value = null_resource.a.triggers }`,
			found: moves, has: "tomap(terraform_data.a.triggers_replace)"},
		{name: "a taken name", input: job("") + `resource "terraform_data" "a" {}`, found: graded(safe, "terraform_data.a_2"), has: "to   = terraform_data.a_2"},
		{name: "a module without a label", input: secretJob + "module { depends_on = [null_resource.a] }", found: moves, has: "[terraform_data.a]"},
		{name: "a watched key", input: job(`  triggers = { k = "a" }`) + watching(`null_resource.a.triggers["k"]`), found: moves, has: "[terraform_data.a.triggers_replace.k]"},
		{name: "a watcher of a secret", input: secretJob + watching("null_resource.a"), found: moves, has: "[terraform_data.a.id]"},
		{name: "a root's variable is not sensitive", input: job("  triggers = { k = var.v }\n"+ignoring("[triggers]")) + variable + backend,
			found: moves, has: "ignore_changes = [triggers_replace]"},

		{name: "another module's variable may be", input: job("  triggers = { k = var.v }\n"+ignoring("[triggers]")) + variable,
			found: graded(review, "sensitive"), has: "ignore_changes = [triggers_replace]"},
		{name: "an ignored key", input: job("  triggers = { k = \"a\" }\n" + ignoring(`[triggers["k"]]`)), found: graded(review, "key"), has: "[triggers_replace.k]"},
		{name: "an ignored key that ignored nothing", input: job("  triggers = { k = \"a\" }\n" + ignoring("[triggers.k]")), found: graded(review, "triggers.k"), has: "[triggers_replace.k]"},
		{name: "a watcher that never fired", input: job(`  triggers = { k = "a" }`) + watching("null_resource.a.triggers.k"), found: graded(review, "t.w"), has: "triggers_replace.k]"},
		{name: "a watcher of secret triggers", input: secretJob + watching("null_resource.a.triggers"), found: graded(review, "sensitive"), has: "[terraform_data.a.id]"},
		{name: "a remote module waits", input: secretJob + "module \"m\" {\n  source = \"a/b/c\"\n  depends_on = [null_resource.a]\n}",
			found: graded(review, "module.m"), has: "[terraform_data.a]"},
		{name: "a mock provider", input: job("") + "-- a.tftest.hcl --\nmock_provider \"null\" {}", found: graded(review, "override_resource"), has: "moved {"},

		{name: "an ignored secret", input: job("  triggers = { k = sensitive(\"s\") }\n" + ignoring("all")), found: graded(manual, "sensitive")},
		{name: "a data source waits for a secret", input: secretJob + `data "t" "d" { x = null_resource.a.id }`, found: graded(manual, "data.t.d")},
		{name: "a watcher of a secret key", input: secretJob + watching(`null_resource.a.triggers["k"]`), found: graded(manual, "t.w")},
		{name: "a watcher of a key of a secret map", input: job("  triggers = sensitive(var.m)") + watching(`null_resource.a.triggers["k"]`), found: graded(manual, "t.w")},
		{name: "an ignored key with no dot form", input: job("  triggers = { \"a b\" = \"a\" }\n" + ignoring(`[triggers["a b"]]`)), found: graded(manual, "a b")},
		{name: "an ignored key that is not set", input: job("  triggers = {}\n" + ignoring(`[triggers["k"]]`)), found: graded(manual, "key")},
		{name: "a watched key with no dot form", input: job(`  triggers = { "a b" = "a" }`) + watching(`null_resource.a.triggers["a b"]`), found: graded(manual, "a b")},
		{name: "a list", input: job(`  triggers = ["a"]`), found: graded(manual, "map")},
		{name: "a dynamic block", input: job(`  dynamic "triggers" {}`), found: graded(manual, "dynamic")},
		{name: "declared twice", input: job("") + job(""), found: graded(manual, "twice")},
		{name: "imported", input: job("") + "import {\n  to = null_resource.a\n}", found: graded(manual, "import")},
		{name: "already moved elsewhere", input: job("") + "moved {\n  from = null_resource.a\n  to = null_resource.b\n}", found: graded(manual, "null_resource.b")},
		{name: "another provider", input: job("") + "terraform {\n  required_providers {\n    null = { source = \"other/null\" }\n  }\n}", found: graded(manual, "other/null")},
		{name: "an old engine", input: job("") + `terraform { required_version = "~> 1.5.0" }`, found: graded(manual, "~> 1.5.0")},
	})
}
