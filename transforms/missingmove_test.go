package transforms

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

// changed spells a module whose main.tf was before and is now.
func changed(before, now string) string { return now + "-- main.tf.backup --\n" + before }

func TestMissingMove(t *testing.T) {
	block := transformtest.Block
	pet := func(name string, lines ...string) string {
		return block(`resource "random_pet" "`+name+`"`, append(lines, "length = 3")...)
	}
	call := func(name, source string, lines ...string) string {
		return block(`module "`+name+`"`, append(lines, `source = "`+source+`"`)...)
	}
	moved := func(from, to string) string { return block("moved", "from = "+from, "to = "+to) }
	const dbToStore = "moved { from = random_pet.db to = random_pet.store }"
	transformtest.Run(t, []transformtest.Case{
		{Name: "a resource", Input: changed(pet("db"), pet("store")), Grades: "safe", Says: "random_pet.db seems to have become random_pet.store", Has: dbToStore},
		{Name: "a module call", Input: changed(call("a", "x/y/z"), call("b", "x/y/z")) + "-- run.sh --\necho module\n", Grades: "safe", Has: "from = module.a to = module.b"},
		{Name: "into JSON", Input: changed(pet("db"), "") + "-- a.tf.json.backup --\n{}\n-- a.tf.json --\n" + `{"resource": {"random_pet": {"store": {"length": 3}}}}`, Grades: "safe", Has: `"from": "random_pet.db"`},
		{Name: "a count came", Input: changed(pet("db", "a = 1"), pet("store", "a = 1", "count = 1")), Grades: "review", Has: "to = random_pet.store[0]"},
		{Name: "a count came to a short block", Input: changed(pet("db"), pet("store", "count = 1")), Grades: "review", Has: "to = random_pet.store[0]"},
		{Name: "a count came, and nothing agrees", Input: changed(`resource "t" "a" {}`+"\n", `resource "t" "b" { count = 1 }`+"\n")},
		{Name: "a rival without a count", Input: changed(pet("db"), pet("many", "count = 1")+pet("store")), Grades: "safe", Has: dbToStore},
		{Name: "another release of a short call", Input: changed(call("a", "git::x?ref=v1", "n = 1"), call("b", "git::x?ref=v2", "n = 1")), Grades: "review", Says: "differ in source"},
		{Name: "another release and another value", Input: changed(call("a", "git::x?ref=v1", "l = 1", "m = 1", "n = 1"), call("b", "git::x?ref=v2", "l = 1", "m = 1", "n = 2"))},
		{Name: "an import", Input: changed(pet("db"), pet("store")+block("import", "to = random_pet.store", `id = "x"`)), Grades: "review", Says: "does nothing after a move"},
		{Name: "an import of one instance", Input: changed(pet("db", "for_each = var.x"), pet("store", "for_each = var.x")+block("import", "for_each = var.x", "to = random_pet.store[each.key]", `id = "x"`)), Grades: "review", Says: "does nothing after a move"},
		{Name: "a count went", Input: changed(pet("db", "a = 1", "count = 1"), pet("store", "a = 1")), Grades: "review", Has: "from = random_pet.db[0]"},
		{Name: "a for_each came", Input: changed(pet("db", "a = 1"), pet("store", "a = 1", "for_each = var.x")), Grades: "manual", Says: "random_pet.db seems"},
		{Name: "a number in the name", Input: changed(pet("key_v1"), pet("key_v2")), Grades: "review", Says: "only in a number"},
		{Name: "a script names it", Input: changed(call("a", "x/y/z"), call("b", "x/y/z")) + "-- run.sh --\nterraform apply -target=module.a\n", Grades: "review", Says: "run.sh:1"},
		{Name: "an old engine", Input: changed(pet("db"), pet("store")) + "-- .terraform-version --\n1.0.11\n", Grades: "manual", Says: "1.0.11"},
		{Name: "after an earlier move", Input: changed(pet("db")+moved("random_pet.a", "random_pet.db"), pet("store")+moved("random_pet.a", "random_pet.db")), Grades: "safe", Has: dbToStore},
		{Name: "renamed again", Input: changed(pet("a"), pet("store")+moved("random_pet.a", "random_pet.db")), Grades: "safe", Has: dbToStore},
		{Name: "only the second rename has a block", Input: changed(pet("db"), pet("z")+moved("random_pet.store", "random_pet.z")), Grades: "review", Has: dbToStore},
		{Name: "renamed back", Input: changed(pet("db")+moved("random_pet.a", "random_pet.db"), pet("a")+moved("random_pet.a", "random_pet.db")), Grades: "manual", Says: "cycle"},
	}, MissingMove)
}

func TestMissingMoveInAScript(t *testing.T) {
	input := changed(`resource "t_r" "a" { n = 1 }`+"\n", `resource "t_r" "b" { n = 1 }`+"\n") + "-- run.sh --\nterraform apply -target=t_r.a\n"
	cases := []transformtest.Case{{Name: "it stays to be changed by hand", Input: input, Grades: "review", Says: "change it to t_r.b", Omits: "--with"}}
	transformtest.Run(t, cases, MissingMove)
	transformtest.Run(t, cases, MissingMove, ScriptAddresses)
}

func TestMissingMoveOfANullResource(t *testing.T) {
	block := transformtest.Block
	old := block(`resource "null_resource" "a"`, "triggers = { n = 3, s = var.s }")
	data := func(name string, lines ...string) string {
		return block(`resource "terraform_data" "`+name+`"`, lines...)
	}
	const typed = `triggers_replace = { n = "3", s = tostring(var.s) }`
	transformtest.Run(t, []transformtest.Case{
		{Name: "typed by hand", Input: changed(old, data("a", typed)), Grades: "safe", Omits: "fits the triggers", Has: "from = null_resource.a to = terraform_data.a"},
		{Name: "not typed", Input: changed(old, data("a", "triggers_replace = { n = 3, s = var.s }")), Grades: "safe", Has: typed},
		{Name: "still triggers, under a new name", Input: changed(old, data("b", "triggers = { n = 3, s = var.s }")), Grades: "safe", Has: typed},
		{Name: "a map", Input: changed(block(`resource "null_resource" "a"`, "triggers = tomap({ a = 1 })"), data("a", "triggers_replace = tomap({ a = 1 })")), Grades: "safe", Has: "k => tostring(v)"},
		{Name: "other keys", Input: changed(old, data("a", `triggers_replace = { n = "3" }`)), Grades: "review", Says: "differ in triggers_replace"},
		{Name: "a list", Input: changed(old, data("a", "triggers_replace = [3, var.s]")), Grades: "manual", Says: "as an object"},
		{Name: "an ignored key in brackets", Input: changed(old, data("a", typed, block("lifecycle", `ignore_changes = [triggers_replace["n"]]`))), Grades: "review", Has: "[triggers_replace.n]"},
		{Name: "an ignored secret", Input: changed(old, data("a", typed, block("lifecycle", "ignore_changes = all"))+block(`variable "s"`, "sensitive = true")), Grades: "manual", Says: "would print it"},
		{Name: "an engine that cannot move it", Input: changed(old, data("a", typed)) + "-- .terraform-version --\n1.5.7\n", Grades: "manual", Says: "--without-moved"},
	}, MissingMove)
}
