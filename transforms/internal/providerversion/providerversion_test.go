package providerversion

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
)

// The layout of each result is tested with the transform, in oldsyntax_test.go.
func TestFindings(t *testing.T) {
	provider := func(body string) string { return "provider \"aws\" {\n" + body + "\n}\n" }
	requiring := func(entry string) string { return "terraform {\nrequired_providers {\n" + entry + "\n}\n}\n" }
	transformtest.Run(t, []transformtest.Case{
		{Name: "a version", Input: provider(`version = "~> 2.0"`), Grades: "safe", Has: `source = "hashicorp/aws"`},
		{Name: "a longer name", Input: provider(`api_version = "v1"`)},
		{Name: "a nested version", Input: provider("exec {\nversion = \"1\"\n}")},
		{Name: "no plain string", Input: provider(`version = "${var.v}"`), Grades: "manual", Says: "not a plain string"},
		{Name: "a computed entry", Input: provider(`version = "1.0"`) + requiring("aws = { version = var.v }"), Grades: "manual", Says: "add the constraint there"},
		{Name: "a list in JSON", Input: provider(`version = "1.0"`) + "-- v.tf.json --\n" + `{"terraform": {"required_providers": {"dns": {}}}}`, Grades: "manual", Says: "is in JSON"},
	}, rewrite.Transform{Name: "provider-version", Run: Findings})
}
