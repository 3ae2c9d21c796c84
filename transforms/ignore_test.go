package transforms

import (
	"strings"
	"testing"
)

func TestIgnore(t *testing.T) {
	const tags, key = "tags = { k = 1 }", `tags["k"]`
	host := func(ignored string) string { return resource("aws_instance", tags, ignored) }
	graded := func(g grade, says string) []finding { return []finding{{g, "aws_instance.a", 1, says}} }
	onData := func(g grade, says string) []finding { return []finding{{g, "terraform_data.a", 1, says}} }
	added := graded(review, "no change of")
	for _, c := range []struct {
		pattern, attributes, owner string
		testCase
	}{
		{"aws_instance", key, "", testCase{name: "a type", input: block("aws_instance.a", tags) + block("aws_vpc.a", tags), found: added,
			output: block("aws_instance.a", tags+"\n", "lifecycle {", "  ignore_changes = ["+key+"]", "}") + block("aws_vpc.a", tags)}},
		{"aws_instance.a", "tags", "", testCase{name: "an address", input: host("[ami]") + block("aws_instance.b", tags), found: added, output: host("[ami, tags]") + block("aws_instance.b", tags)}},
		{"aws_*", "tags ami", "", testCase{name: "a glob takes what is set", input: host("[]") + block("aws_route.a"), found: added, output: host("[tags]") + block("aws_route.a")}},
		{"*.?", "disk[0].size", "", testCase{name: "a glob looks into blocks", input: block("aws_instance.a", "disk { size = 1 }") + block("aws_instance.b", "disk {}"), found: added, has: "[disk[0].size]"}},
		{"aws_instance", "ami", "", testCase{name: "a type takes what is not set", input: host("[]"), found: graded(review, "run validate"), output: host("[ami]")}},
		{"aws_instance", "tags.k", "", testCase{name: "a key of a map", input: host("[]"), found: added, output: host("[" + key + "]")}},
		{"aws_instance", key + " tags tags", "", testCase{name: "one attribute covers another", input: host("[]"), found: added, output: host("[tags]")}},
		{"terraform_data", `input["k"]`, "", testCase{name: "a key of an object", input: block("terraform_data.a", "input = { k = 1 }"), found: onData(review, "input.k"), has: "[input.k]"}},
		{"aws_instance", "tags", "a */ ${b}", testCase{name: "an owner", input: host("[ami]"), found: added, output: host("[\n      ami,\n      tags, # set by a */ ${b}\n    ]")}},
		{"aws_instance", "tags", "ops", testCase{name: "comments in the list", input: host("[\n      ami # baked weekly\n    ]"), found: added,
			output: host("[\n      ami,  # baked weekly\n      tags, # set by ops\n    ]")}},
		{"aws_instance", "tags", "", testCase{name: "the list of an override", input: host("[x]") + "-- override.tf --\n" + host("[ami]"), found: added,
			output: "-- override.tf --\n" + host("[ami, tags]")}},
		{"aws_instance", `tags["$${k}%%{k}"]`, "", testCase{name: "an escaped key in JSON", input: "-- main.tf.json --\n" + `{"resource": {"aws_instance": {"a": {"tags": {}}}}}`, found: added,
			output: "-- main.tf.json --\n" + `{"resource": {"aws_instance": {"a": {"tags": {}, "lifecycle": { "ignore_changes": ["tags[\"$${k}%%{k}\"]"] }}}}}`}},
		{"aws_instance", key, "", testCase{name: "beside an entry that does nothing", input: host("[tags.k]"), found: added, output: host("[tags.k, " + key + "]")}},

		{"aws_instance", key, "", testCase{name: "covered by its map", input: host("[tags]")}},
		{"aws_instance", key, "", testCase{name: "covered by all", input: host("all")}},
		{"aws_*", key, "", testCase{name: "a glob passes over a list", input: block("aws_instance.a", `tags = ["k"]`)}},
		{"aws_instance", "tags", "", testCase{name: "a data source", input: `data "aws_instance" "a" { tags = {} }`}},

		{"aws_instance", "tags", "", testCase{name: "no literal list", input: host("var.v"), found: graded(manual, "literal list")}},
		{"aws_instance", key, "", testCase{name: "a key of a list", input: block("aws_instance.a", "tags = toset(var.v)"), found: graded(manual, "key of a list")}},
		{"terraform_data", "input.k", "", testCase{name: "an unknown type", input: block("terraform_data.a", "input = var.v"), found: onData(manual, "map or an object")}},
		{"terraform_data", `input["1"]`, "", testCase{name: "no dot form", input: block("terraform_data.a", `input = { "1" = 1 }`), found: onData(manual, "tomap")}},
		{"terraform_data", "inptu", "", testCase{name: "no such argument", input: block("terraform_data.a"), found: onData(manual, "no argument inptu")}},
	} {
		ignore, err := NewIgnore(c.pattern, strings.Fields(c.attributes), c.owner)
		if err != nil {
			t.Fatal(err)
		}
		run(t, ignore.Transform(), []testCase{c.testCase})
	}
}

func TestIgnoreRefusesBadRequests(t *testing.T) {
	for _, c := range []struct{ pattern, attribute, owner, says string }{
		{"module.m.t.a", "x", "", "--in"},
		{"data.t.a", "x", "", "data source"},
		{"t.a[0]", "x", "", "all instances"},
		{"t", "x]\n}", "", "not an attribute"},
		{"t", "tags[k]", "", "not an attribute"},
		{"t", "./infra", "", "--in"},
		{"t", "count", "", "meta-argument"},
		{"t", "all", "", "keyword"},
		{"t", "x", "ops\nresource", "one line"},
	} {
		if _, err := NewIgnore(c.pattern, []string{c.attribute}, c.owner); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got the error %v", c, err)
		}
	}
}
