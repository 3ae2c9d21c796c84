package setting_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

func TestDefault(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "no map", Input: thing("x = 1"), Grades: "safe", Has: `x = 1 tags = { Owner = "us" }`},
		{Name: "a map on one line", Input: thing(`tags = { A = "b" }`), Grades: "safe", Has: `{ A = "b", Owner = "us" }`},
		{Name: "set", Input: thing(`tags = { "Owner" = "them" }`)},
		{Name: "set in a local", Input: thing("tags = merge(var.t, local.t)") + block("locals", `t = { Owner = "them" }`)},
		{Name: "computed", Input: thing("tags = var.t"), Grades: "safe", Has: `merge({ Owner = "us" }, var.t)`},
		{Name: "merged", Input: thing(`tags = merge(var.t, { A = "b" })`), Grades: "safe", Has: `merge({ Owner = "us" }, var.t, { A = "b" })`},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"tags": {"A": "b"}}, "b": {}, "c": {"tags": "${var.t}"}}}}`, Grades: "safe safe safe",
			Has: `{"a": {"tags": {"A": "b", "Owner": "us"}}, "b": {"tags": { "Owner": "us" }}, "c": {"tags": "${merge({ Owner = \"us\" }, var.t)}"}}`},
		{Name: "an override has the map", Input: thing() + "-- override.tf --\n" + thing("tags = {}"), Grades: "safe", Has: `tags = { Owner = "us" }`},
	}, rule(t, "acme_thing", `default "tags.Owner" { value = "us" }`))
	transformtest.Run(t, cases{
		{Name: "two steps share a block", Input: thing(), Grades: "safe", Has: "lifecycle { prevent_destroy = true ignore_changes = [tags] }"},
		{Name: "set in an override", Input: thing(block("lifecycle", "ignore_changes = []")) + "-- override.tf --\n" + thing(block("lifecycle", "prevent_destroy = false"))},
	}, rule(t, "acme_thing", `default "lifecycle.prevent_destroy" { value = true }`, `default "lifecycle.ignore_changes" { value = [tags] }`))
}

func TestSet(t *testing.T) {
	owner := block(`variable "owner"`)
	transformtest.Run(t, cases{
		{Name: "every block", Input: owner + thing(block("disk", "owner = 1"), block(`dynamic "disk"`, "for_each = []", "content {}")), Grades: "safe", Has: "disk { owner = var.owner } dynamic \"disk\" { for_each = [] content { owner = var.owner }"},
		{Name: "no block", Input: owner + thing(), Grades: "safe", Has: "disk { owner = var.owner }"},
		{Name: "so already", Input: owner + thing(block("disk", `owner = "${var.owner}"`))},
		{Name: "undeclared", Input: thing(), Grades: "manual", Says: "needs var.owner"},
	}, rule(t, "acme_thing", `set "disk.owner" { value = var.owner }`))
	transformtest.Run(t, cases{
		{Name: "computed", Input: thing("tags = var.t"), Grades: "safe", Has: `merge(var.t, { "example.org/owner" = "$${us}" })`},
		{Name: "merged", Input: thing(`tags = merge(var.t, { "example.org/owner" = "them" })`), Grades: "safe", Has: `merge(var.t, { "example.org/owner" = "$${us}" })`},
	}, rule(t, "acme_thing", `set "tags.example\\.org/owner" { value = "$${us}" }`))
}

func TestRemove(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "with its comments", Input: thing("x = 1", "", "# Its own.", "old = 1 # too"), Grades: "safe", Has: `"a" { x = 1 }`},
		{Name: "a comment about a group", Input: thing("# Both.", "old = 1", "x = 1"), Grades: "safe", Has: "# Both. x = 1"},
		{Name: "blocks", Input: thing("old {}", "", block(`dynamic "old"`, "for_each = []", "content {}"), "x = 1"), Grades: "safe", Has: `"a" { x = 1 }`},
		{Name: "ignored", Input: thing("old = 1", block("lifecycle", "ignore_changes = [old]")), Grades: "safe", Has: `"a" { }`},
		{Name: "ignored with others", Input: thing(block("lifecycle", "ignore_changes = [old, x]")), Grades: "safe", Has: "[x]"},
		{Name: "read", Input: thing("old = 1") + reading("acme_thing.a.old"), Grades: "manual", Says: "still reads"},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"acme_thing": {"a": {"old": 1}}}}`, Grades: "safe", Has: `"a": {}`},
	}, rule(t, "acme_thing", `remove "old" {}`))
}

func TestSetAnEmptyBlock(t *testing.T) {
	secret := func(lines ...string) string { return block(`resource "google_secret_manager_secret" "s"`, lines...) }
	transformtest.Run(t, cases{
		{Name: "absent", Input: secret(), Grades: "safe", Has: "replication { auto {} }"},
		{Name: "there already", Input: secret(block("replication", "auto {}"))},
	}, rule(t, "google_secret_manager_secret", `set "replication.auto" { value = {} }`))
}
