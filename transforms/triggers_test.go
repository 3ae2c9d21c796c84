package transforms

import "testing"

func TestTriggers(t *testing.T) {
	const halfMoved = "resource \"terraform_data\" \"a\" {\n  triggers = { n = 1 }\n}\n"
	const finished = "resource \"terraform_data\" \"a\" {\n  triggers_replace = { n = \"1\" }\n}\n"
	const moved = "\nmoved {\n  from = null_resource.a\n  to   = terraform_data.a\n}\n"
	run(t, Triggers, []testCase{
		{name: "finished", input: finished},
		{name: "with its moved block", input: halfMoved + moved, found: []finding{{safe, "terraform_data.a", 1, "triggers_replace"}}, output: finished + moved},
		{name: "without one", input: halfMoved, found: []finding{{review, "terraform_data.a", 1, "null_resource.a"}}, output: finished + moved},
		{name: "the old name is in use", input: halfMoved + job(""), found: []finding{{review, "terraform_data.a", 1, "moved block"}}, output: finished + job("")},
		{name: "both arguments", input: "resource \"terraform_data\" \"a\" {\n  triggers = {}\n  triggers_replace = {}\n}",
			found: []finding{{manual, "terraform_data.a", 1, "triggers_replace"}}},
	})
}
