package setting_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/testrule"
	"github.com/tfmend/tfmend/golden/transformtest"
)

type cases = []transformtest.Case

var (
	block = transformtest.Block
	rule  = testrule.New
	root  = block("terraform", `backend "local" {}`)
)

func thing(lines ...string) string { return block(`resource "acme_thing" "a"`, lines...) }
func reading(code string) string   { return block(`output "o"`, "value = "+code) }

func TestRename(t *testing.T) {
	many := root + thing("count = 2", "old = 1")
	transformtest.Run(t, cases{
		{Name: "index, splats and loop", Input: many + reading("[acme_thing.a[0].old, acme_thing.a[*].old, acme_thing.a.*.old, [for t in acme_thing.a : t.old]]"),
			Grades: "safe", Has: "[acme_thing.a[0].new, acme_thing.a[*].new, acme_thing.a.*.new, [for t in acme_thing.a : t.new]]"},
		{Name: "try, one, lookup and brackets", Input: many + reading(`[try(one(acme_thing.a).old, 1), lookup(acme_thing.a[0], "old", 1), acme_thing.a[0]["old"]]`),
			Grades: "safe", Lacks: "old"},
		{Name: "inside an object of the same name", Input: many + block("locals", "old = { old = acme_thing.a[0] }") + reading("local.old.old.old.old"),
			Grades: "safe", Has: "local.old.old.new.old"},
		{Name: "for_each over it", Input: many + block(`resource "acme_other" "b"`, "for_each = { for i, t in acme_thing.a : i => t }", "old = each.value.old"),
			Grades: "safe", Has: "old = each.value.new"},
		{Name: "only read", Input: root + thing() + reading("acme_thing.a.old"), Grades: "safe", Has: "acme_thing.a.new"},
		{Name: "self", Input: thing(block(`provisioner "local-exec"`, "command = self.old")), Grades: "safe", Has: "self.new"},
		{Name: "neither set nor read", Input: thing("older = 1") + reading("acme_thing.a")},
		{Name: "a read that may be of something else", Input: thing() + block(`variable "v"`, "default = { old = 1 }") + block("locals", "other = { old = 2 }") + reading("(var.v.old > 0 ? acme_thing.a : local.other).old"),
			Grades: "manual", Says: "or from something else"},
		{Name: "its names are listed", Input: root + thing("old = 1") + reading("keys(acme_thing.a)"), Grades: "review", Says: "cannot follow"},
		{Name: "its instances are listed", Input: root + thing("for_each = {}", "old = 1") + reading("keys(acme_thing.a)"), Grades: "safe"},
		{Name: "used whole", Input: root + thing("old = 1") + reading("jsonencode(acme_thing.a)"), Grades: "review", Says: "cannot follow"},
		{Name: "compared with null", Input: root + thing("old = 1") + reading("acme_thing.a == null"), Grades: "safe"},
		{Name: "both names", Input: thing("old = 1", "new = 1"), Grades: "manual", Says: "both old and new"},
		{Name: "the new name in an override", Input: thing("old = 1") + "-- override.tf --\n" + thing("new = 1"), Grades: "manual"},
		{Name: "lifecycle lists", Input: thing(block("lifecycle", `ignore_changes = [old["k"], older]`)) + block(`resource "acme_other" "b"`, block("lifecycle", "replace_triggered_by = [acme_thing.a.old]")),
			Grades: "safe", Has: `[new["k"], older] } } resource "acme_other" "b" { lifecycle { replace_triggered_by = [acme_thing.a.new]`},
		{Name: "both ignored", Input: thing(block("lifecycle", "ignore_changes = [old, new]")), Grades: "safe", Has: "ignore_changes = [new]"},
		{Name: "dynamic block", Input: thing(block(`dynamic "old"`, "for_each = [1]", block("content", "x = old.value"))), Grades: "safe", Has: `dynamic "new" { for_each = [1] content { x = new.value }`},
		{Name: "dynamic block whose new name is bound", Input: thing(block(`dynamic "old"`, "for_each = [1]", block("content", "x = [for new in [1] : old.value + new]"))),
			Grades: "safe", Has: "iterator = old"},
		{Name: "tests", Input: thing() + "-- a.tftest.hcl --\n" + block(`mock_provider "acme"`, block(`mock_resource "acme_thing"`, "defaults = { old = 1 }")) +
			block(`run "r"`, block("override_resource", "target = acme_thing.a", "values = { old = 2 }"), block("assert", "condition = acme_thing.a.old == 2", `error_message = "x"`)),
			Grades: "safe", Lacks: "old"},
		{Name: "an untyped variable of a called module", Input: root + thing() + block(`module "m"`, `source = "./m"`, "t = acme_thing.a") + "-- m/main.tf --\n" + block(`variable "t"`) + reading("var.t.old"),
			Grades: "safe", Has: "var.t.new"},
		{Name: "a typed variable of a called module", Input: root + thing("old = 1") + block(`module "m"`, `source = "./m"`, "t = acme_thing.a") + "-- m/main.tf --\n" + block(`variable "t"`, "type = object({ old = number })"),
			Grades: "review"},
		{Name: "a caller, through an output", Input: thing("old = 1") + reading("acme_thing.a") + "-- live/main.tf --\n" + root + block(`module "m"`, `source = "../"`) + reading("module.m.o.old"),
			Grades: "safe", Has: "module.m.o.new"},
	}, rule(t, "acme_thing", `rename "old" { to = "new" }`))
}

func TestRenameNested(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "blocks, dynamic ones and reads", Input: root + thing("old = 0", block("disk", "old = 1"), block(`dynamic "disk"`, "for_each = [1]", block("content", "old = 2"))) + reading("[acme_thing.a.disk[0].old, [for d in acme_thing.a.disk : d.old]]"),
			Grades: "safe", Has: `old = 0 disk { new = 1 } dynamic "disk" { for_each = [1] content { new = 2 } } } output "o" { value = [acme_thing.a.disk[0].new, [for d in acme_thing.a.disk : d.new]]`},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"disk": [{"old": 1}, {"old": 2}]}}}}`, Grades: "safe", Has: `[{"new": 1}, {"new": 2}]`},
		{Name: "ignore_changes", Input: thing(block("lifecycle", "ignore_changes = [disk[0].old, old]")), Grades: "safe", Has: "[disk[0].new, old]"},
	}, rule(t, "acme_thing", `rename "disk.old" { to = "new" }`))
}

func TestRenameDeeper(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "makes the block", Input: root + thing("# Why.", "old = 1 # so", "", block("lifecycle", "ignore_changes = [old]")) + reading("acme_thing.a.old"),
			Grades: "safe", Has: `profile { # Why. new = 1 # so } lifecycle { ignore_changes = [profile[0].new] } } output "o" { value = acme_thing.a.profile[0].new`},
		{Name: "joins the block", Input: thing("old = 1", block("profile", "x = 2")), Grades: "safe", Has: `"a" { profile { x = 2 new = 1 }`},
		{Name: "a block on one line", Input: `resource "acme_thing" "a" { old = 1 }` + "\n", Grades: "safe", Has: "{ profile { new = 1 } }"},
		{Name: "a dynamic block", Input: thing("old = 1", block(`dynamic "profile"`, "for_each = []", "content {}")), Grades: "manual"},
	}, rule(t, "acme_thing", `rename "old" { to = "profile.new" }`))
}

func TestValue(t *testing.T) {
	for formula, list := range map[string][][2]string{
		"!old": {
			{"true", "false"}, {`"true"`, "false"}, {"null", "null"}, {"var.x", "!var.x"}, {"!var.x", "var.x"}, {"var.x || var.y", "!(var.x || var.y)"}, {"var.x == 1", "var.x != 1"},
			{"var.optional", "var.optional == null ? null : !var.optional"}, {"try(var.x.y, null)", "try(var.x.y, null) == null ? null : !try(var.x.y, null)"},
			{"var.object.absent", "var.object.absent == null ? null : !var.object.absent"}, {"var.object.given", "!var.object.given"},
		},
		`old ? "on" : "off"`:              {{"true", `"on"`}, {"var.x ? var.y : false", `(var.x ? var.y : false) ? "on" : "off"`}},
		`old == null ? "off" : "${old}!"`: {{"null", `"off"`}, {`"a"`, `"a!"`}, {"var.x", `"${var.x}!"`}, {"var.optional", `var.optional == null ? "off" : "${var.optional}!"`}},
		"[old]":                           {{`"$${a}"`, `["$${a}"]`}, {"<<E\n a\nE", "[<<E a E ]"}},
		"old * 60":                        {{"2", "120"}, {"var.x + 1", "(var.x + 1) * 60"}},
		"old[0]":                          {{"var.x[*].id", "(var.x[*].id)[0]"}},
	} {
		variables := block(`variable "x"`) + block(`variable "y"`) + block(`variable "optional"`, "default = null") +
			block(`variable "object"`, "type = object({ absent = optional(bool), given = optional(bool, true) })")
		var all cases
		for _, pair := range list {
			all = append(all, transformtest.Case{Name: formula + " of " + pair[0], Input: variables + thing("old = "+pair[0]), Grades: "safe", Has: "{ new = " + pair[1] + " }"})
		}
		transformtest.Run(t, all, rule(t, "acme_thing", block(`rename "old"`, `to = "new"`, "value = "+formula)))
	}
}

func TestRead(t *testing.T) {
	a := root + thing("count = 1")
	transformtest.Run(t, cases{
		{Name: "no read in the rule", Input: a + reading("acme_thing.a[0].old"), Grades: "manual", Says: "has no read"},
		{Name: "JSON literal", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"old": "x"}}}}`, Grades: "safe", Has: `"new": ["x"]`},
	}, rule(t, "acme_thing", block(`rename "old"`, `to = "new"`, "value = [old]")))
	transformtest.Run(t, cases{
		{Name: "index", Input: a + reading("[acme_thing.a[0].old, acme_thing.a[*].old]"), Grades: "safe", Has: "[acme_thing.a[0].new[0], acme_thing.a[*].new[0]]"},
		{Name: "old splat", Input: a + reading("acme_thing.a.*.old"), Grades: "manual", Says: "for expression"},
	}, rule(t, "acme_thing", block(`rename "old"`, `to = "new"`, "value = [old]", "read = new[0]")))
	transformtest.Run(t, cases{
		{Name: "brackets where needed", Input: a + reading("[acme_thing.a[0].old, !acme_thing.a[0].old]"), Grades: "safe", Has: `[acme_thing.a[0].new == "on", !(acme_thing.a[0].new == "on")]`},
		{Name: "in a JSON string", Input: a + "-- o.tf.json --\n" + `{"output": {"o": {"value": "${acme_thing.a[0].old}"}}}`, Grades: "safe", Has: `"${acme_thing.a[0].new == \"on\"}"`},
		{Name: "splat", Input: a + reading("acme_thing.a[*].old"), Grades: "manual"},
	}, rule(t, "acme_thing", block(`rename "old"`, `to = "new"`, `read = new == "on"`)))
}

func TestBlockBecomesArgument(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "plain", Input: thing(block("access", "# Why.", "enabled = var.x")), Grades: "safe", Has: "{ # Why. open = var.x }"},
		{Name: "empty", Input: thing("access {}"), Grades: "safe", Has: `"a" { }`},
		{Name: "more in it", Input: thing(block("access", "enabled = true", "other = 1")), Grades: "manual", Says: "no place for access.other"},
		{Name: "dynamic", Input: thing(block(`dynamic "access"`, "for_each = []", "content {}")), Grades: "manual"},
	}, rule(t, "acme_thing", block(`rename "access"`, `to = "open"`, "value = old.enabled")))
}

func TestVia(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "a resource", Input: thing("store_name = acme_store.s[count.index].name"), Grades: "safe", Has: "store_id = acme_store.s[count.index].id"},
		{Name: "a data source in a local", Input: thing("store_name = local.n") + block("locals", "n = data.acme_store.s.name"), Grades: "safe", Has: "store_id = data.acme_store.s.id"},
		{Name: "a variable", Input: thing("store_name = var.n"), Grades: "manual", Says: "not the name of"},
	}, rule(t, "acme_thing", block(`rename "store_name"`, `to = "store_id"`, `via = "acme_store.name"`, "value = old.id")))
	transformtest.Run(t, cases{
		{Name: "the schema has it", Input: thing("share = azurerm_storage_share.s.name"), Grades: "safe", Has: "url = azurerm_storage_share.s.url"},
		{Name: "the data source lacks it", Input: thing("share = data.azurerm_storage_share.s.name"), Grades: "manual", Says: "has no url"},
	}, rule(t, "acme_thing", block(`rename "share"`, `to = "url"`, `via = "azurerm_storage_share.name"`, "value = old.url")))
}
