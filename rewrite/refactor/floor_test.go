package refactor

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
)

func requiring(constraint string) string {
	return block("terraform", `required_version = "`+constraint+`"`)
}

// needing raises the floor for some versions of Terraform, and edits the first byte so that there is a fix.
func needing(versions ...string) rewrite.Transform {
	return once(func(p *rewrite.Pass, f *rewrite.Finding) {
		f.Edit(edit.Replace(f.At, "# fixed\n"))
		for _, version := range versions {
			RaiseFloor(p, f, deployment.Feature{Terraform: version, OpenTofu: deployment.AnyOpenTofu})
		}
	})
}

const quotedType = "variable \"v\" {\n  type = \"map\"\n}\n"

func TestRaiseFloor(t *testing.T) {
	transformtest.Run(t, cases{
		{Name: "the newest feature counts", Input: requiring(">= 0.12"), Grades: "safe", Has: `">= 1.4"`, Says: "breaking release"},
		{Name: "high enough", Input: requiring(">= 1.5"), Grades: "safe", Has: `">= 1.5"`, Omits: "breaking release"},
		{Name: "one of two is high enough", Input: requiring(">= 1.0") + requiring(">= 1.5"), Grades: "safe", Has: `">= 1.0"`},
		{Name: "a pin", Input: requiring("1.3.0"), Grades: "manual", Says: "raise that version"},
		{Name: "rejected code", Input: quotedType, Grades: "manual", Says: "add --with old-syntax"},
		{Name: "a quoted type with no meaning", Input: strings.Replace(quotedType, "map", "set", 1), Grades: "manual", Says: "write the type without quotes"},
		{Name: "a secret output behind a switch", Input: "terraform {\n  backend \"s3\" {}\n}\nresource \"random_password\" \"p\" { count = var.on ? 1 : 0 }\n" + output(`join("", random_password.p[*].result)`), Grades: "review", Says: "whenever its resource exists"},
		{Name: "rejected code that no fix mends", Input: output(`map("k")`), Grades: "manual", Says: "or zipmap"},
		{Name: "rejected code in a called module", Input: `module "m" { source = "./m" }` + "\n-- m/main.tf --\n" + quotedType + output(`map("k")`), Grades: "manual", Says: "map() at m/main.tf:5"},
	}, needing("1.1", "1.4", "1.2"))
	transformtest.Run(t, cases{{Name: "an engine that still loads it", Input: quotedType, Grades: "safe"}}, needing("0.13"))
}

func TestAMoveMendsItsOwnRejectedCode(t *testing.T) {
	flatmap := block("lifecycle", `ignore_changes = ["tags.%"]`)
	var all cases
	for code, want := range map[string]string{`list(1)`: "tolist([1])", `list(var.l...)`: "tolist(var.l)", `map("k", 1)`: `tomap({ "k" = 1 })`} {
		all = append(all, transformtest.Case{Name: code, Input: block(`resource "old_t" "a"`, "v = "+code), Grades: "safe", Has: want})
	}
	for _, code := range []string{`list(1, var.l...)`, `map(var.l...)`, `map("k", var.l...)`, `map("k")`} {
		all = append(all, transformtest.Case{Name: code, Input: block(`resource "old_t" "a"`, "v = "+code), Grades: "manual"})
	}
	transformtest.Run(t, append(all,
		transformtest.Case{Name: "a count of keys", Input: block(`resource "old_t" "a"`, flatmap), Grades: "review", Has: "ignore_changes = []"},
		transformtest.Case{Name: "in another resource", Input: resource + block(`resource "t" "b"`, flatmap), Grades: "manual"},
	), retype("new_t"))
}
