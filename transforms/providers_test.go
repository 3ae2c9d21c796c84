package transforms

import "testing"

func TestNullProvider(t *testing.T) {
	const provider = "provider \"null\" {}\n"
	run(t, NullProvider, []testCase{
		{name: "unused", found: []finding{{review, "", 3, "null provider"}}, input: `
terraform {
  required_providers {
    null = { source = "hashicorp/null" }
    aws  = { source = "hashicorp/aws" }
  }
}

provider "null" {}`, output: `
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}`},
		{name: "a resource", input: provider + job("")},
		{name: "a data source", input: provider + `data "null_data_source" "a" {}`},
		{name: "a data source in a check block", input: provider + "check \"c\" {\n  data \"null_data_source\" \"a\" {}\n}"},
		{name: "a mock in a test", input: provider + "-- a.tftest.hcl --\nmock_provider \"null\" {}"},
		{name: "a module below", input: provider + "module \"m\" { source = \"./m\" }\n-- m/main.tf --\n" + job("")},
		{name: "handed to a remote module", input: provider + "module \"m\" {\n  source = \"a/b/c\"\n  providers = { null = null }\n}"},
		{name: "another provider of that name", input: "terraform {\n  required_providers {\n    null = { source = \"other/null\" }\n  }\n}"},
	})
}
