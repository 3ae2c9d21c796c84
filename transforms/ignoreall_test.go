package transforms

import "testing"

// resource is named a. With one line of arguments, its ignore_changes stands on line 4.
func resource(resourceType, arguments, ignored string) string {
	return "resource \"" + resourceType + "\" \"a\" {\n  " + arguments + "\n" + ignoring(ignored) + "\n}\n"
}

func TestIgnoreAll(t *testing.T) {
	graded := func(g grade, says string) []finding { return []finding{{g, "t.a", 4, says}} }
	run(t, IgnoreAll, []testCase{
		{name: "a list", input: resource("t", "all = 1", "[tags]")},
		{name: "the arguments that are set", input: resource("t", "x = 1", "all"), found: graded(review, "replace"), output: resource("t", "x = 1", "[x]")},
		{name: "the 0.11 spelling", input: resource("t", "x = 1", `["*"]`), found: graded(review, "replace"), output: resource("t", "x = 1", "[x]")},
		{name: "every argument that there is", input: resource("null_resource", "triggers = {}", "all"),
			found: []finding{{safe, "null_resource.a", 4, "argument"}}, output: resource("null_resource", "triggers = {}", "[triggers]")},
		{name: "one of two arguments", input: resource("terraform_data", "input = 1", "all"),
			found: []finding{{review, "terraform_data.a", 4, "argument"}}, output: resource("terraform_data", "input = 1", "[input]")},
		{name: "what another system owns", input: resource("aws_ecs_service", "name = 1", "all"),
			found: []finding{{review, "aws_ecs_service.a", 4, "drift"}}, has: "desired_count"},
		{name: "a comment shows that all is meant", input: "# Never touch this.\n" + resource("aws_ecs_service", "name = 1", "all"),
			found: []finding{{review, "aws_ecs_service.a", 5, "argument"}}, has: "[name]"},
		{name: "kept attributes", options: keep(`tags["k"]`), input: resource("t", "x = 1", "all"), found: graded(review, "drift"), output: resource("t", "x = 1", `[tags["k"]]`)},
		{name: "no argument", input: resource("t", "count = 1", "all"), found: graded(manual, "narrow")},
		{name: "a name that no list can hold", input: resource("t", "for = 1", "all"), found: graded(manual, "--keep")},
		{name: "imported", input: resource("t", "x = 1", "all") + "import {\n  to = t.a\n}", found: graded(manual, "import")},
		{name: "a list in an override", input: resource("t", "x = 1", "all") + "-- override.tf --\n" + resource("t", "", "[x]"), found: graded(manual, "override")},
		{name: "a type that stores data", input: resource("aws_db_instance", "x = 1", "all"), found: []finding{{manual, "aws_db_instance.a", 4, "narrow"}}},
	})
}
