package rewrite_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

func TestAUnitChangesWhatAFixRestsOn(t *testing.T) {
	const (
		declared = "variable \"n\" { type = string }\n"
		job      = "-- main.tf --\nlocals { n = var.n }\nresource \"null_resource\" \"a\" { triggers = { n = local.n } }\n-- variables.tf --\n" + declared + "variable \"other\" {}\n"
		template = "-- main.tf --\ndata \"template_file\" \"t\" { template = file(\"${path.module}/t.tpl\") }\n-- t.tpl --\ntext\n"
		unit     = "-- u/terragrunt.hcl --\nterraform { source = \"..\" }\n"
	)
	generate := func(path, ifExists, contents string) string {
		return transformtest.Block(`generate "g"`, `path = "`+path+`"`, `if_exists = "`+ifExists+`"`, "contents = <<EOT\n"+contents+"\nEOT")
	}
	transformtest.Run(t, []transformtest.Case{
		{Name: "a file over the variables", Input: job + unit + "-- u/variables.tf --\nvariable \"n\" {}\n", Grades: "review", Says: "another declaration of var.n at u/variables.tf:1"},
		{Name: "the same declaration", Input: job + unit + "-- u/variables.tf --\n" + declared, Grades: "safe"},
		{Name: "a generated override", Input: job + unit + generate("override.tf", "overwrite", `variable "n" { type = number }`), Grades: "review", Says: "another declaration of var.n"},
		{Name: "one of another variable", Input: job + unit + generate("override.tf", "overwrite", `variable "other" { type = number }`), Grades: "safe"},
	}, transforms.NullResource, transforms.Triggers)
	transformtest.Run(t, []transformtest.Case{
		{Name: "a file over the template", Input: template + unit + "-- u/t.tpl --\n", Grades: "review", Says: "puts another file in its place"},
		{Name: "a generated template", Input: template + unit + generate("t.tpl", "overwrite", "x"), Grades: "review", Says: "puts another file in its place"},
		{Name: "one that yields", Input: template + unit + generate("t.tpl", "skip", "x"), Grades: "safe"},
	}, transforms.TemplateFile)
}
