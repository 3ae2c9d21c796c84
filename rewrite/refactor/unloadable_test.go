package refactor_test

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/transforms"
)

func TestNoMoveOverWhatANewerEngineRejects(t *testing.T) {
	const root = "-- main.tf --\nterraform {\n  backend \"s3\" {}\n}\nresource \"null_resource\" \"a\" {}\n"
	output := func(value string) string { return transformtest.Block(`output "o"`, "value = "+value) }
	passwords := func(count string) string {
		return root + transformtest.Block(`resource "random_password" "p"`, "count = "+count) + output(`join("", random_password.p[*].result)`)
	}
	template := root + output(`templatefile("t.tpl", {})`) + "-- t.tpl --\n"
	transformtest.Run(t, []transformtest.Case{
		{Name: "a secret with a fixed count", Input: passwords("1"), Grades: "manual", Says: "a secret in output.o"},
		{Name: "one without instances", Input: passwords("0"), Grades: "safe"},
		{Name: "a whole resource with a secret", Input: root + transformtest.Block(`resource "tls_private_key" "k"`) + output("tls_private_key.k"), Grades: "manual", Says: "a secret in output.o"},
		{Name: "one without", Input: root + transformtest.Block(`resource "random_id" "k"`) + output("random_id.k"), Grades: "safe"},
		{Name: "list in a template", Input: template + `${join(",", list(1))}`, Grades: "manual", Says: "a template that calls list() or map()"},
		{Name: "what only looks like it", Input: template + `map(x) ${tolist([1])[0]} $${list(1)}`, Grades: "safe"},
	}, transforms.NullResource)
}
