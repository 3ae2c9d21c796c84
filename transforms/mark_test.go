package transforms

import "testing"

func TestMark(t *testing.T) {
	const app, other = "resource \"t\" \"w\" {}\n", "resource \"t\" \"b\" {}\n"
	graded := func(g grade, says string) []finding { return []finding{{g, "t.w", 1, says}} }
	on := func(code string) Mark { return Mark{Address: "t.w", On: []string{code}} }
	for _, c := range []struct {
		mark Mark
		testCase
	}{
		{on("t.b"), testCase{name: "a resource", input: app + other, found: graded(safe, "t.b"), output: watching("t.b") + other}},
		{on("t.b"), testCase{name: "already watched", input: watching("t.b") + other}},
		{on("t.b.id"), testCase{name: "added to a list", input: watching("t.c") + other, found: graded(safe, "t.b.id"), output: watching("t.c, t.b.id") + other}},
		{Mark{Address: "t.w", On: []string{"var.v"}, Name: "release"}, testCase{name: "a named marker", input: app + "\n" + variable, found: graded(safe, "var.v"),
			output: watching("terraform_data.release") + "\nresource \"terraform_data\" \"release\" {\n  triggers_replace = var.v\n}\n\n" + variable}},
		{on("terraform_data.m.input.k"), testCase{name: "a key of an unknown type", input: app + `resource "terraform_data" "m" { input = var.any }`,
			found: graded(safe, "input.k"), has: "triggers_replace = terraform_data.m.input.k"}},
		{on("t.b"), testCase{name: "may have no instance", input: app + `resource "t" "b" { count = var.n }`, found: graded(review, "update in place"), has: "triggers_replace = t.b[*].id"}},
		{on(`t.b["k"].x`), testCase{name: "an instance that may be missing", input: app + `resource "t" "b" { for_each = var.m }`,
			found: graded(safe, "no instance"), has: `contains(keys(t.b), "k") ? t.b["k"].x : null`}},
		{on("t.b"), testCase{name: "always has an instance", input: app + `resource "t" "b" { count = 2 }`, found: graded(safe, "t.b"), has: "[t.b]"}},
		{on("time_rotating.r"), testCase{name: "a rotation", input: app + `resource "time_rotating" "r" {}`, found: graded(safe, "expires"), has: "= time_rotating.r.id"}},
		{on("[t.b, var.v]"), testCase{name: "a resource in a list", input: app + other + variable, found: graded(safe, "t.b"), has: "[t.b, terraform_data.v_marker]"}},
		{on("concat([t.b], [])"), testCase{name: "a resource in joined lists", input: app + other, found: graded(safe, "t.b"), has: "[t.b]"}},
		{on("t.b[*]"), testCase{name: "a splat", input: app + `resource "t" "b" { count = 2 }`, found: graded(safe, "t.b"), has: "[t.b]"}},
		{on("sha256(jsonencode(t.b))"), testCase{name: "a hash of a resource", input: app + other, found: graded(safe, "t.b"), has: "[t.b]"}},
		{on("sha256(jsonencode([t.b, var.v]))"), testCase{name: "a hash that may hide a secret", input: app + other + variable,
			found: graded(review, "new version"), has: "triggers_replace = sha256(jsonencode([t.b, var.v]))"}},
		{on("data.t.d.x"), testCase{name: "a data source's attribute", input: app + `data "t" "d" {}`, found: graded(review, "deferred"), has: "triggers_replace = data.t.d.x"}},
		{on("data.t.d"), testCase{name: "a whole data source", input: app + `data "t" "d" {}`, found: graded(review, "name the attributes"), has: "sha256(jsonencode(data.t.d))"}},
		{on("data.t.d.x"), testCase{name: "a data source that reads the resource", input: app + `data "t" "d" { y = t.w.id }`, found: graded(manual, "cycle")}},
		{on("data.t.e.x"), testCase{name: "no such data source", input: app + `data "t" "d" {}`, refusal: `"data.t.d"`}},
		{on("terraform_data.m.input.j"), testCase{name: "no such key", input: app + `resource "terraform_data" "m" { input = { k = 1 } }`, found: graded(manual, "no key j")}},
		{on("t.b"), testCase{name: "watched only in an override", input: app + other + "-- override.tf --\n" + watching("t.b"), found: graded(safe, "t.b"), output: watching("t.b") + other}},
		{on("t.b"), testCase{name: "changes on every run", input: app + `resource "t" "b" { x = uuid() }`, found: graded(review, "t.b"), has: "[t.b]"}},
		{on("t.b"), testCase{name: "a cycle", input: app + `resource "t" "b" { x = t.w.id }`, found: graded(manual, "cycle")}},
		{on("t.b"), testCase{name: "an old engine", input: app + other + `terraform { required_version = "< 1.2" }`, found: graded(manual, "< 1.2")}},
		{on("t.b"), testCase{name: "no such resource", input: other, refusal: "t.w"}},
		{on("t.b"), testCase{name: "prevent_destroy", input: "resource \"t\" \"w\" {\n  lifecycle { prevent_destroy = true }\n}\n" + other, refusal: "prevent_destroy"}},
		{on("var.w"), testCase{name: "no such value", input: app + variable, refusal: "var.w"}},
		{on("terraform_data.m.inptu"), testCase{name: "no such attribute", input: app + `resource "terraform_data" "m" {}`, refusal: "input"}},
		{on("each.key"), testCase{name: "no for_each", input: app, refusal: "for_each"}},
		{on("1 }"), testCase{name: "no expression", input: app, refusal: "--on"}},
		{Mark{Address: "t.w[0]", On: []string{"t.b"}}, testCase{name: "one instance", input: app + other, refusal: "index"}},
		{Mark{Address: "t.w", On: []string{"1"}, Name: `a"b`}, testCase{name: "an invalid name", input: app, refusal: "--name"}},
		{Mark{Address: "t.w", On: []string{"1"}, Name: "m"}, testCase{name: "a taken name", input: app + `resource "terraform_data" "m" {}`, refusal: "terraform_data.m"}},
	} {
		run(t, c.mark.Transform(), []testCase{c.testCase})
	}
}
