package transforms

import "testing"

func TestIgnoreKey(t *testing.T) {
	const object, aMap = "input = { k = 1 }", "input = tomap({ k = 1 })"
	data := func(input, entry string) string { return resource("terraform_data", input, "["+entry+"]") }
	graded := func(g grade, says string) []finding { return []finding{{g, "terraform_data.a", 4, says}} }
	run(t, IgnoreKey, []testCase{
		{name: "a dot on an object", input: data(object, "input.k")},
		{name: "brackets on a map", input: data(aMap, `input["k"]`)},
		{name: "an unknown type", input: data("input = var.x", `input["k"]`)},
		{name: "brackets on an object", input: data(object, `input["k"]`), found: graded(review, "object"), output: data(object, "input.k")},
		{name: "a dot on a map", input: data(aMap, "input.k"), found: graded(review, "map"), output: data(aMap, `input["k"]`)},
		{name: "a key with no dot form", input: data(`input = { "a b" = 1 }`, `input["a b"]`), found: graded(manual, "tomap")},
	})
}

func TestIgnoreKeyOnProviders(t *testing.T) {
	host := func(ignored string) string { return resource("aws_instance", "tags = { k = 1 }", ignored) }
	graded := func(g grade, says string) []finding { return []finding{{g, "aws_instance.a", 4, says}} }
	run(t, IgnoreKey, []testCase{
		{name: "brackets", input: host(`[tags["k"], tags, ami]`)},
		{name: "a dot", input: host("[tags.k]"), found: graded(review, "ignores nothing"), output: host(`[tags["k"]]`)},
		{name: "a dot in a nested block", input: host("[root_block_device[0].tags.k]"), found: graded(review, "ignores nothing"), output: host(`[root_block_device[0].tags["k"]]`)},
		{name: "another entry does its job", input: host(`[tags.k, tags]`)},
		{name: "a provider that is not known", input: resource("t", "tags = { k = 1 }", "[tags.k]")},
		{name: "a manifest is an object", input: resource("kubernetes_manifest", "manifest = {}", "[manifest.metadata.labels.k]")},
		{name: "a list that an override replaces", input: host("[tags.k]") + "-- override.tf --\n" + host("[ami]")},
		{name: "all", input: host("all")},
		{name: "a condition", input: host("var.v ? [ami] : []"), found: graded(manual, "literal list")},
		{name: "a variable", input: host("var.v"), found: graded(manual, "literal list")},
		{name: "a variable in the list", input: host("[var.v]") + variable, found: graded(manual, "own attributes")},
		{name: "a computed key", input: host("[tags[var.v]]"), found: graded(manual, "literal keys")},
	})
}
