package transforms

import "testing"

func TestNullDataSource(t *testing.T) {
	source := func(arguments, use string) string {
		return "data \"null_data_source\" \"a\" {\n  " + arguments + "\n}\noutput \"o\" { value = data.null_data_source.a" + use + " }\n"
	}
	found := func(g grade, phrase string) []finding { return []finding{{g, "data.null_data_source.a", 1, phrase}} }
	run(t, NullDataSource, []testCase{
		{name: "inputs and outputs", input: source(`inputs = { k = 1 }`, ".inputs.k"), found: found(safe, "into local.a"), output: `
locals {
  a = tomap({ k = "1" })
}
output "o" { value = local.a.k }`},
		{name: "the block of 0.11", input: source(`inputs { k = "v" }`, ".outputs"), found: found(safe, "turns it into"), has: `a = tomap({ k = "v" })`},
		{name: "sensitive inputs stay so", input: source(`inputs = { k = sensitive("v") }`, ".inputs"), found: found(review, "is sensitive"), has: `a_inputs = tomap({ k = sensitive("v") })`},
		{name: "id", input: source("", ".id"), found: found(review, `always "static"`), has: "local.a_id"},
		{name: "random", input: source("", ".random"), found: found(manual, "random")},
		{name: "the whole object", input: source("", ""), found: found(manual, "random")},
		{name: "depends_on", input: source("depends_on = [t.r]", ".outputs"), found: found(safe, "adds t.r to the depends_on of output.o"), has: "depends_on = [t.r]"},
		{name: "a provider waits", input: source("inputs = { k = t.r.name }", ".outputs") + `provider "p" { host = data.null_data_source.a.outputs.k }`, found: found(review, "provider block waited"), has: "host = local.a.k"},
		{name: "a resource", input: `resource "null_resource" "a" {}`},
	})
}
