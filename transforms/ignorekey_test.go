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
