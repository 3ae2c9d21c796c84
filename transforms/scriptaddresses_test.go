package transforms

import "testing"

func TestScriptAddresses(t *testing.T) {
	moved := func(from, to string) string {
		return "resource \"terraform_data\" \"" + to + "\" {}\nmoved {\n  from = null_resource." + from + "\n  to   = terraform_data." + to + "\n}\n"
	}
	module := moved("a", "a") + moved("b", "b_2")
	script := func(text string) string { return "-- run.sh --\n" + text + "\n" }
	one := func(g grade, phrase string) []finding { return []finding{{g, "", 1, phrase}} }
	const child = "module \"m\" { source = \"./m\" }\nmodule \"far\" { source = \"a/b/c\" }\n-- m/main.tf --\nresource \"null_resource\" \"a\" {}\n"
	run(t, ScriptAddresses, []testCase{
		{name: "a new name and a key", input: module + script(`terraform apply -target='null_resource.b["k"]'`), found: one(safe, "terraform_data.b_2"),
			output: script(`terraform apply -target='terraform_data.b_2["k"]'`)},
		{name: "by way of a rename", input: module + "moved {\n  from = null_resource.old\n  to   = null_resource.a\n}\n" + script("tofu apply -replace=null_resource.old"),
			found: one(safe, "has moved"), output: script("tofu apply -replace=terraform_data.a")},
		{name: "the only root that has it", input: module + script("cd $DIR && terraform apply -replace=null_resource.a"), found: one(safe, "has moved"),
			output: script("cd $DIR && terraform apply -replace=terraform_data.a")},
		{name: "another root has it too", input: module + script("cd $DIR && terraform apply -replace=null_resource.a") + "-- other/main.tf --\nresource \"null_resource\" \"a\" {}\n",
			found: one(manual, "other")},
		{name: "an earlier command's directory", input: module + script("terraform -chdir=. init && cd other && terraform taint null_resource.a") + "-- other/main.tf --\nresource \"null_resource\" \"a\" {}\n",
			found: one(manual, "other")},
		{name: "another root has moved too", input: module + script("cd $DIR && terraform apply -replace=null_resource.a") + "-- other/main.tf --\n" + module,
			found: one(review, "which directory"), output: script("cd $DIR && terraform apply -replace=terraform_data.a")},
		{name: "the addresses of other modules", input: module + child + script("terraform state rm module.m.null_resource.a module.far.null_resource.a")},
		{name: "a module that a variable names", input: module + child + script(`terraform taint "module.$M.null_resource.a"`)},
		{name: "a command that ignores moved blocks", input: module + script("terraform taint null_resource.a"), found: one(review, "ignores moved blocks"),
			output: script("terraform taint terraform_data.a")},
		{name: "a directory that is not here", input: module + script("terraform -chdir=../other apply -target=null_resource.a"), found: one(review, "../other"),
			output: script("terraform -chdir=../other apply -target=terraform_data.a")},
		{name: "both operands", input: module + script("terraform state mv null_resource.a null_resource.b"), found: append(one(review, "state mv"), one(review, "state mv")...),
			output: script("terraform state mv terraform_data.a terraform_data.b_2")},
		{name: "one operand", input: module + script("terraform state mv null_resource.gone null_resource.a"), found: one(manual, "one type")},
		{name: "no argument", input: module + script("terraform state list | grep null_resource.a") + "-- CHANGELOG.md --\nterraform taint null_resource.a\n"},
		{name: "not moved", input: "resource \"null_resource\" \"a\" {}\n" + script("terraform taint null_resource.a")},
		{name: "generated", input: module + script("# DO NOT EDIT\nterraform taint null_resource.a"), found: []finding{{manual, "", 2, "generated"}}},
	})
}
