package move_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

func TestTriggersBecomeAnObjectOfStrings(t *testing.T) {
	const locals = "locals {\n  object = { k = \"v\" }\n  numbers = { k = 1 }\n  maybe = var.flag ? local.object : null\n  any = jsondecode(var.text)\n}\n"
	var all cases
	for value, want := range map[string]string{
		`{ k = 1 }`:                      `{ k = "1" }`,
		`{ k = (1) }`:                    `{ k = "1" }`,
		`{ k = (1 /* why */) }`:          `{ k = ("1" /* why */) }`,
		`{ k = 1.50 }`:                   `{ k = tostring(1.50) }`,
		`{ k = var.flag }`:               `{ k = tostring(var.flag) }`,
		`{ k = [] }`:                     `{ k = [] }`,
		`null`:                           `null`,
		`local.object`:                   `local.object`,
		`local.numbers`:                  `{ for k, v in local.numbers : k => tostring(v) }`,
		`{ for k in ["a"] : k => 1 }`:    `{ for k in ["a"] : k => "1" }`,
		`{ for k in ["a"] : k => 1... }`: `{ for k, v in { for k in ["a"] : k => 1... } : k => tostring(v) }`,
		`var.flag ? { a = 1 } : {}`:      `{ for k, v in(var.flag ? { a = 1 } : {}) : k => tostring(v) }`,
		`var.flag ? { a = 1 } : null`:    `[for t in [var.flag`,
		`local.maybe`:                    `length(local.maybe[*]) == 0 ? null :`,
		`var.texts`:                      `length(var.texts[*]) == 0 ? null : { for k, v in var.texts : k => tostring(v) }`,
		`var.unknown.triggers`:           `length(var.unknown.triggers[*])`,
		`local.any.triggers`:             `[for t in [local.any.triggers]`,
		`local.any[var.text]`:            `[for t in [local.any[var.text]]`,
		`null_resource.gone`:             `[for t in [null_resource.gone]`,
		`jsondecode(var.text)`:           `[for t in [jsondecode(var.text)]`,
	} {
		all = append(all, transformtest.Case{Name: value, Input: job("triggers = "+value) + locals, Grades: "safe", Has: "triggers_replace = " + want})
	}
	for _, triggers := range []string{
		`triggers = "a"`, "triggers = 1", "triggers = true", "triggers = []",
		"triggers {}\ntriggers {}", "triggers = {}\ntriggers {}", `triggers "label" {}`, "triggers { for = 1 }",
	} {
		all = append(all, transformtest.Case{Name: triggers, Input: job(triggers), Grades: "manual"})
	}
	run(t, all)
}

func TestIgnoredKeys(t *testing.T) {
	ignoresKey := ignoring(`[triggers["k"]]`)
	run(t, cases{
		{Name: "in a block", Input: job(block("triggers", `k = "v"`), ignoresKey), Grades: "review", Has: "[triggers_replace.k]"},
		{Name: "not in the block", Input: job(block("triggers", `j = "v"`), ignoresKey), Grades: "manual", Says: "may not be set"},
		{Name: "beside a secret", Input: job(`triggers = { k = "v", s = var.secret }`, ignoresKey), Grades: "review"},
		{Name: "beside a secret in a block", Input: job(block("triggers", `k = "v"`, "s = var.secret"), ignoresKey), Grades: "review"},
		{Name: "all of a block with a secret", Input: job(block("triggers", "s = var.secret"), ignoring("[triggers]")), Grades: "manual", Says: "later plans would print it"},
		{Name: "something else", Input: job("triggers = { s = var.secret }", ignoring("[id]")), Grades: "safe", Has: "ignore_changes = [id]"},
		{Name: "triggers that may be unknown", Input: job(`triggers = { (timestamp()) = "v" }`, ignoring("[triggers]")), Grades: "review", Says: "ignored triggers are unknown"},
		{Name: "the same, not ignored", Input: job(`triggers = { (timestamp()) = "v" }`), Grades: "safe"},
	})
}
