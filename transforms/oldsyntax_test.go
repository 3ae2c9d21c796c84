package transforms

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
)

func TestOldSyntax(t *testing.T) {
	variable := func(kind string) string { return "variable \"v\" {\n  type = " + kind + "\n}\n" }
	local := func(value string) string { return "locals {\n  a = " + value + "\n}\n" }
	resource := func(body string) string { return "resource \"t\" \"a\" {\n  " + body + "\n}\n" }
	ignoring := func(entries string) string { return resource("lifecycle {\n    ignore_changes = " + entries + "\n  }") }
	one := func(g grade, address string, line int, phrase string) []finding {
		return []finding{{g, address, line, phrase}}
	}
	run(t, OldSyntax, []testCase{
		{name: "a quoted map", input: variable(`"map"`), found: one(safe, "var.v", 2, "reject"), output: variable("map(any)")},
		{name: "a quoted type that never was one", input: variable(`"list(string)"`), found: one(manual, "var.v", 2, "without quotes")},
		{name: "types", input: variable("list(map(string))") + resource(`type = "map"`)},
		{name: "nested calls", input: local(`list(map("k", 1))`), found: []finding{{safe, "", 2, "list()"}, {safe, "", 2, "map()"}}, output: local(`tolist([tomap({ "k" = 1 })])`)},
		{name: "an expanded list", input: local("list(var.a...)"), found: one(safe, "", 2, "list()"), output: local("tolist(var.a)")},
		{name: "an expanded map", input: local("map(var.a...)"), found: one(manual, "", 2, "zipmap")},
		{name: "what is only unfashionable", input: local(`"${t.a.*.id}"`)},

		{name: "depends_on", input: resource(`depends_on = ["t.b", t.c, "module.m"]`), found: one(safe, "t.a", 2, "quotes"), output: resource("depends_on = [t.b, t.c, module.m]")},
		{name: "provider", input: resource(`provider = "t.west"`), found: one(safe, "t.a", 2, "quotes"), output: resource("provider = t.west")},
		{name: "providers", input: "module \"m\" {\n  providers = { \"t\" = \"t.west\", u = \"u\" }\n}\n", found: one(safe, "module.m", 2, "quotes"), has: "{ t = t.west, u = u }"},
		{name: "keywords", input: resource("provisioner \"local-exec\" {\n    when       = \"destroy\"\n    on_failure = \"continue\"\n  }"),
			found: []finding{{safe, "t.a", 3, "when"}, {safe, "t.a", 4, "on_failure"}}, has: "when       = destroy\n    on_failure = continue"},
		{name: "ignored attributes", input: ignoring(`["ami", "tags[\"k\"]"]`), found: one(safe, "t.a", 3, "quotes"), output: ignoring(`[ami, tags["k"]]`)},
		{name: "the wildcard", input: ignoring(`["*"]`), found: one(safe, "t.a", 3, "writes all"), output: ignoring("all")},
		{name: "a wildcard with a comment", input: ignoring(`["*" /* frozen */]`), found: one(manual, "t.a", 3, "comments")},
		{name: "a count of elements", input: ignoring(`[ami, "tags.%"]`), found: one(review, "t.a", 3, "removes"), output: ignoring("[ami]")},
		{name: "arguments of the same name", input: resource("rule {\n    when     = \"destroy\"\n    provider = \"x\"\n  }") + "module \"m\" {\n  provider = \"x\"\n}\n"},
		{name: "a pin on 0.11", input: variable(`"map"`) + "-- .terraform-version --\n0.11.14\n", found: one(manual, "var.v", 2, "0.11.14")},
	})
}

func TestOldSyntaxMovesProviderVersions(t *testing.T) {
	const provider, emptied = "provider \"aws\" {\n  version = \"~> 2.0\"\n}\n", "provider \"aws\" {\n}\n"
	requiring := func(entries string) string {
		return "terraform {\n  required_providers {\n    " + entries + "\n  }\n}\n"
	}
	const entry = "aws = {\n      source  = \"hashicorp/aws\"\n      version = \"~> 2.0\"\n    }"
	moved := []finding{{safe, "", 2, "required_providers"}}
	run(t, OldSyntax, []testCase{
		{name: "no terraform block", input: provider, found: moved, output: emptied + "\n" + requiring(entry)},
		{name: "no list", input: provider + "terraform {\n  required_version = \">= 0.12\"\n}\n", found: moved, has: "\">= 0.13\"\n\n  required_providers {\n    " + entry},
		{name: "no entry", input: provider + requiring("x = {}"), found: moved, output: emptied + requiring("x = {}\n    "+entry)},
		{name: "plain entries", input: provider + requiring(`dns = "1.0"`), found: moved, has: `aws = "~> 2.0"`},
		{name: "a pin on 0.12", input: provider + "-- .terraform-version --\n0.12.31\n", found: moved, has: `aws = "~> 2.0"`},
		{name: "an entry on one line", input: provider + requiring(`aws = { source = "a/aws" }`), found: moved, has: `{ source = "a/aws", version = "~> 2.0" }`},
		{name: "an entry without a version", input: provider + requiring("aws = {\n      source = \"hashicorp/aws\"\n    }"), found: moved, output: emptied + requiring(entry)},
		{name: "another constraint", input: provider + requiring(`aws = ">= 2.7"`), found: moved, has: `aws = ">= 2.7, ~> 2.0"`},
		{name: "the same constraint", input: provider + requiring(`aws = "~>2.0"`), found: moved, output: emptied + requiring(`aws = "~>2.0"`)},
		{name: "an alias and another publisher", input: provider + "provider \"aws\" {\n  alias   = \"b\"\n  version = \"< 2.9\"\n}\nprovider \"x\" {\n  version = \"1.0\"\n}\n",
			found: []finding{moved[0], {safe, "", 6, "required_providers"}, {safe, "", 9, "hashicorp/x"}}, has: "\"~> 2.0, < 2.9\"\n    }\n    x = {\n      version = \"1.0\"\n    }\n  }\n}\n"},
		{name: "an override", input: provider + "-- override.tf --\n" + provider, found: []finding{{manual, "", 2, "override"}, {manual, "", 2, "override"}}},
	})
}

func TestOldSyntaxFindsWhatDoesNotLoad(t *testing.T) {
	const root = "terraform {\n  backend \"s3\" {}\n}\n"
	const pinned = "provider \"aws\" {\n  version = \"~> 2.0\"\n}\n"
	transformtest.Run(t, []transformtest.Case{
		{Name: "a map as a block", Input: block("aws_instance.a", "tags {", "k = 1", "}"), Grades: "safe", Has: "tags = {"},
		{Name: "a block as a map", Input: block("aws_instance.a", "root_block_device = {", "iops = 1", "}"), Grades: "manual", Says: "take out the ="},
		{Name: "a block of an unknown type", Input: block("t.a", "tags {", "k = 1", "}")},
		{Name: "a dotted key", Input: block("aws_instance.a", ignoring(`["tags.k8s.io/role"]`)), Grades: "safe", Has: `[tags["k8s.io/role"]]`},
		{Name: "a reserved name", Input: `variable "count" {}`, Grades: "manual", Says: "count"},
		{Name: "terraform.env", Input: block("t.a", "x = terraform.env"), Grades: "safe", Has: "terraform.workspace"},
		{Name: "a variable at destroy", Input: block("t.a", `provisioner "local-exec" {`, "when = destroy", "command = var.c", "}"), Grades: "manual", Says: "var.c"},
		{Name: "a root's secret output", Input: root + block("random_password.p") + `output "o" { value = random_password.p.result }`, Grades: "review", Has: "sensitive = true"},
		{Name: "a module's secret output", Input: block("random_password.p") + `output "o" { value = random_password.p.result }`},
		{Name: "examples that stand alone", Input: pinned + "-- b.tf --\n" + pinned, Grades: "manual", Says: "directory of its own"},
		{Name: "a floor above a callee that is mended too", Input: pinned + "terraform {\n  required_version = \">= 0.12\"\n}\n" + `module "m" { source = "./m" }` + "\n-- m/main.tf --\nvariable \"v\" {\n  type = \"map\"\n}\n", Grades: "safe", Has: ">= 0.13"},
	}, OldSyntax)
}
