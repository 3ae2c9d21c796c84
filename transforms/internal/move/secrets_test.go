package move_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

const (
	secret   = "triggers = { k = var.secret }"
	replaced = "triggers = { k = var.secret, t = timestamp() }"
	// Nothing is known of this resource type, so its attribute may be sensitive.
	doubtful = "triggers = { k = unknown_thing.b.value }"
	thing    = "resource \"unknown_thing\" \"b\" {}\n"
)

func TestWatchersOfASecret(t *testing.T) {
	whole := watching("null_resource.a")
	run(t, cases{
		{Name: "the whole resource", Input: job(secret) + whole, Grades: "safe", Has: "[terraform_data.a.id]"},
		{Name: "no secret", Input: job(`triggers = { k = "v" }`) + whole, Grades: "safe", Has: "[terraform_data.a]"},
		{Name: "its triggers", Input: job(secret) + watching("null_resource.a.triggers"), Grades: "review", Says: "var.secret is sensitive, so", Has: "[terraform_data.a.id]"},
		{Name: "triggers that may be secret", Input: job(doubtful) + thing + watching("null_resource.a.triggers"), Grades: "review", Says: "may be sensitive. If it is"},
		{Name: "triggers that are no secret", Input: job(`triggers = { k = "v" }`) + watching("null_resource.a.triggers"), Grades: "safe", Has: "[terraform_data.a.triggers_replace]"},
		{Name: "one instance", Input: job(secret, "count = 2") + watching("null_resource.a[0]"), Grades: "safe", Has: "[terraform_data.a[0].id]"},
		{Name: "all instances", Input: job(secret, "count = 2") + whole, Grades: "manual", Says: "that replaces t.w"},
		{Name: "one that may be switched off", Input: job(secret, "lifecycle { enabled = var.flag }") + whole, Grades: "manual"},
		{Name: "always replaced", Input: job(replaced) + whole, Grades: "safe", Has: "[terraform_data.a]"},
		{Name: "all instances, always replaced", Input: job(replaced, "count = 2") + whole, Grades: "safe"},
		{Name: "what always changes is ignored", Input: job(replaced, "count = 2", ignoring(`[triggers["t"]]`)) + whole, Grades: "manual", Says: "that replaces t.w"},
		{Name: "a secret, and then none", Input: job(block("triggers", "k = var.secret", "j = 1"), "count = 2") + whole, Grades: "manual"},
		{Name: "a call", Input: job(`triggers = { k = sensitive("s") }`, "count = 2") + whole, Grades: "manual", Says: "a value in sensitive() is sensitive"},
	})
}

func TestWhatAlwaysChangesUnderMerge(t *testing.T) {
	var all cases
	for merged, grade := range map[string]string{
		`{ t = timestamp() }`:                       "safe",
		`{ t = timestamp() }, { other = "v" }`:      "safe",
		`merge({ t = timestamp() })`:                "safe",
		`{ (var.text) = timestamp() }`:              "safe",
		`{ t = timestamp() }, { t = "v" }`:          "manual",
		`{ t = timestamp() }, var.texts`:            "manual",
		`{ t = timestamp() }, { (var.text) = "v" }`: "manual",
		`{ (var.text) = timestamp() }, { t = "v" }`: "manual",
		`merge({ t = timestamp() }), { t = "v" }`:   "manual",
	} {
		input := job("triggers = merge({ k = var.secret }, "+merged+")", "count = 2") + watching("null_resource.a")
		all = append(all, transformtest.Case{Name: merged, Input: input, Grades: grade})
	}
	run(t, all)
}

func TestWhatReactsToTheUpdate(t *testing.T) {
	reader := block(`data "t" "d"`, "depends_on = [null_resource.a]")
	acting := func(events string) string {
		return job(secret, block("lifecycle", block("action_trigger", "events = "+events, "actions = [action.t.a]")))
	}
	run(t, cases{
		{Name: "a data source", Input: job(secret) + reader, Grades: "manual", Says: "is read again"},
		{Name: "a data source, always replaced", Input: job(replaced) + reader, Grades: "safe"},
		{Name: "a data source, and a doubt", Input: job(doubtful) + thing + reader, Grades: "review", Says: "may be sensitive"},
		{Name: "nothing", Input: job(secret), Grades: "safe", Says: "A trigger is sensitive."},
		{Name: "nothing, and a doubt", Input: job(doubtful) + thing, Grades: "safe", Omits: "A trigger is sensitive."},
		{Name: "an action after an update", Input: acting("[after_update]"), Grades: "manual", Says: "action_trigger"},
		{Name: "events that are not listed", Input: acting("local.events"), Grades: "manual"},
		{Name: "other events", Input: acting(`[before_create, after_create, before_destroy, "after_destroy"]`), Grades: "safe"},
	})
}

func TestWhatADestroyProvisionerPrints(t *testing.T) {
	provisioner := func(when, command string) string {
		return block(`provisioner "local-exec"`, "when = "+when, "command = "+command)
	}
	prints := provisioner("destroy", "self.triggers.k")
	connection := block("connection", "password = self.triggers.k")
	const external = "data \"external\" \"e\" {}\n"
	run(t, cases{
		{Name: "the secret", Input: job(replaced, prints), Grades: "manual", Says: "destroy provisioner"},
		{Name: "in quotes", Input: job(replaced, provisioner(`"destroy"`, "self.triggers.k")), Grades: "manual"},
		{Name: "the secret and then more", Input: job(replaced, provisioner("destroy", `"${self.triggers.k} ${self.triggers.t}"`)), Grades: "manual"},
		{Name: "all triggers", Input: job(replaced, provisioner("destroy", "jsonencode(self.triggers)")), Grades: "manual"},
		{Name: "all of itself", Input: job(replaced, provisioner("destroy", "jsonencode(self)")), Grades: "manual"},
		{Name: "another key", Input: job(replaced, provisioner("destroy", "self.triggers.t")), Grades: "safe"},
		{Name: "its id", Input: job(replaced, provisioner("destroy", "self.id")), Grades: "safe"},
		{Name: "something else", Input: job(replaced, provisioner("destroy", "path.module")), Grades: "safe"},
		{Name: "at create", Input: job(replaced, provisioner("create", "self.triggers.k")), Grades: "safe"},
		{Name: "its connection", Input: job(replaced, connection, provisioner("destroy", `""`)), Grades: "manual"},
		{Name: "a connection inside it", Input: job(replaced, block(`provisioner "remote-exec"`, "when = destroy", connection)), Grades: "manual"},
		{Name: "a connection at create", Input: job(replaced, connection, provisioner("create", `""`)), Grades: "safe"},
		{Name: "another provisioner's connection", Input: job(replaced, block(`provisioner "remote-exec"`, connection), provisioner("destroy", `""`)), Grades: "safe"},
		{Name: "never replaced", Input: job(secret, prints), Grades: "safe"},
		{Name: "a program's answer may replace it", Input: job("triggers = { k = var.secret, e = data.external.e.id }", prints) + external, Grades: "review", Says: "also replaces it"},
		{Name: "the same with a mere doubt", Input: job("triggers = { k = unknown_thing.b.value, e = data.external.e.id }", prints) + thing + external, Grades: "safe"},
	})
}

func TestSecretsThatMayBeUnknown(t *testing.T) {
	const around = `
resource "random_password" "p" {
  keepers = { t = timestamp() }
}
resource "terraform_data" "d" {
  input = "${var.secret}${timestamp()}"
}
`
	var all cases
	for triggers, grade := range map[string]string{
		`{ k = "${var.secret}${timestamp()}" }`:                     "safe",
		`{ k = "${var.secret}${try(timestamp(), "")}" }`:            "safe",
		`{ k = try(var.secret, "") }`:                               "safe",
		`{ k = terraform_data.d.input }`:                            "safe",
		`merge({ k = var.secret }, { t = timestamp() })`:            "safe",
		`{ k = try("${var.secret}${timestamp()}", "") }`:            "review",
		`merge({ k = try("${var.secret}${timestamp()}", "") }, {})`: "review",
		`{ k = random_password.p.result }`:                          "review",
		`{ k = var.secret, (timestamp()) = "v" }`:                   "review",
		`merge({ k = var.secret }, jsondecode(timestamp()))`:        "review",
		`zipmap([timestamp()], [var.secret])`:                       "review",
	} {
		all = append(all, transformtest.Case{Name: triggers, Input: job("triggers = "+triggers) + around, Grades: grade})
	}
	const passed = "module \"m\" { source = \"./m\" }\n-- m/main.tf --\noutput \"o\" {\n  value     = timestamp()\n  sensitive = true\n}\n"
	all = append(all,
		transformtest.Case{Name: "from a module", Input: job("triggers = { k = module.m.o }") + passed, Grades: "review"},
		transformtest.Case{Name: "no secret is left in it", Input: job(`triggers = { k = var.secret, j = nonsensitive(try(random_password.p.result, "")) }`) + around, Grades: "safe"})
	run(t, append(all, transformtest.Case{
		Name: "in a block", Input: job(block("triggers", "k = random_password.p.result")) + around, Grades: "review", Says: "if the new value is unknown",
	}))
}
