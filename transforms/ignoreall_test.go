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
		{name: "the arguments that are set", input: resource("t", "x = 1", "all"), found: graded(review, "narrow --resource t.a"), output: resource("t", "x = 1", "[x]")},
		{name: "a star after a key that looks like a comment", input: resource("t", "x = 1", `[tags["a//b"], tags["#]"], "*"]`), found: graded(review, "replace"), has: "[x]"},
		{name: "the 0.11 spelling", input: resource("t", "x = 1", `["*"]`), found: graded(review, "replace"), output: resource("t", "x = 1", "[x]")},
		{name: "every argument that there is", input: resource("null_resource", "triggers = {}", "all"),
			found: []finding{{safe, "null_resource.a", 4, "argument"}}, output: resource("null_resource", "triggers = {}", "[triggers]")},
		{name: "one of two arguments", input: resource("terraform_data", "input = 1", "all"),
			found: []finding{{safe, "terraform_data.a", 4, "argument"}}, output: resource("terraform_data", "input = 1", "[input, triggers_replace]")},
		{name: "a comment cannot mean more than every argument", input: "# Never touch this.\n" + resource("terraform_data", "input = 1", "all"),
			found: []finding{{safe, "terraform_data.a", 5, "argument"}}, has: "[input, triggers_replace]"},
		{name: "an argument of a newer engine", input: resource("terraform_data", "store {}", "all"), found: []finding{{review, "terraform_data.a", 4, "argument"}}, has: "[store]"},
		{name: "what another system owns", input: resource("aws_ecs_service", "name = 1", "all"),
			found: []finding{{review, "aws_ecs_service.a", 4, "drift"}}, has: "desired_count"},
		{name: "a comment shows that all is meant", input: "# Never touch this.\n" + resource("aws_ecs_service", "name = 1", "all"),
			found: []finding{{manual, "aws_ecs_service.a", 5, "tfmend:ignore ignore-all"}}},
		{name: "any comment above the lifecycle block", input: resource("t", "# It takes a day to build.", "all"), found: graded(manual, "a comment")},
		{name: "a trigger shows that all is meant", input: resource("t", "x = 1", "all\n    replace_triggered_by = [t.b]"), found: graded(manual, "replace_triggered_by")},
		{name: "meant, in a spelling that engines reject", input: resource("t", "# Managed by hand.", `["*"]`), found: graded(manual, "write it as ignore_changes = all")},
		{name: "--keep goes before intent", options: keep("x"), input: resource("t", "# Managed by hand.", "all"), found: graded(review, "drift"), has: "[x]"},
		{name: "a comment on something else", input: resource("t", "x = 1 # This concerns billing.", "all"), found: graded(review, "replace"), has: "[x]"},
		{name: "a comment for a scanner", input: resource("t", "x = 1 # trivy:ignore:AVD-1", "all"), found: graded(review, "replace"), has: "[x]"},
		{name: "kept attributes", options: keep(`tags["k"]`), input: resource("t", "x = 1", "all"), found: graded(review, "drift"), output: resource("t", "x = 1", `[tags["k"]]`)},
		{name: "no argument", input: resource("t", "count = 1", "all"), found: graded(manual, "narrow")},
		{name: "a name that no list can hold", input: resource("t", "for = 1", "all"), found: graded(manual, "--keep")},
		{name: "imported", input: resource("t", "x = 1", "all") + "import {\n  to = t.a\n}", found: graded(manual, "import")},
		{name: "a list in an override", input: resource("t", "x = 1", "all") + "-- override.tf --\n" + resource("t", "", "[x]"), found: graded(manual, "override")},
		{name: "a type that stores data", input: resource("aws_db_instance", "x = 1", "all"), found: []finding{{manual, "aws_db_instance.a", 4, "narrow"}}},
	})
}

func TestIgnoreAllKeepsToTheProvidersVersion(t *testing.T) {
	app := resource("azurerm_linux_web_app", "name = 1", "all")
	locked := func(version string) string {
		return "-- .terraform.lock.hcl --\nprovider \"registry.terraform.io/hashicorp/azurerm\" {\n  version = \"" + version + "\"\n}\n"
	}
	found := []finding{{review, "azurerm_linux_web_app.a", 4, "drift"}}
	const withoutImage = "\"WEBSITE_RUN_FROM_PACKAGE\"], # set by the deployment pipeline\n      zip_deploy_file,"
	run(t, IgnoreAll, []testCase{
		{name: "no limit", input: app, found: found, has: "docker_image_name"},
		{name: "a new version", input: app + locked("3.63.0"), found: found, has: "docker_image_name"},
		{name: "a much newer version", input: app + locked("4.74.0"), found: found, has: "docker_image_name"},
		{name: "an old version", input: app + locked("3.62.1"), found: found, has: withoutImage},
		{name: "a ceiling", input: app + "terraform {\n  required_providers {\n    azurerm = { version = \"~> 3.50.0\" }\n  }\n}\n", found: found, has: withoutImage},
	})
}
