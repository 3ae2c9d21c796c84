package transforms

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
)

func TestGuards(t *testing.T) {
	const (
		old      = "resource \"null_resource\" \"a\" {}\n"
		halfDone = "resource \"terraform_data\" \"a\" {\n  triggers = { n = 1 }\n}\n"
		guard    = "resource \"null_resource\" \"a\" {\n  count = 0\n  depends_on = [terraform_data.a]\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n"
		pinned   = "-- .terraform-version --\n1.5.7\n"
		secret   = "variable \"s\" {\n  sensitive = true\n}\n"
		ignoring = "resource \"null_resource\" \"a\" {\n  triggers = TRIGGERS\n  lifecycle {\n    ignore_changes = all\n  }\n}\n"
	)
	withoutMoved := rewrite.Options{WithoutMoved: true}
	for _, c := range []struct {
		name, input  string
		options      rewrite.Options
		grades, says string
	}{
		{name: "a guard is left", input: guard + "resource \"terraform_data\" \"a\" {}\n"},
		{name: "a resource that is only switched off is no guard", input: strings.Replace(guard, "count = 0", "count = 0\n  triggers = {}", 1) + "resource \"terraform_data\" \"a\" {}\n", grades: "safe", says: "a_2"},
		{name: "a guard records the move of a half-done resource", input: guard + halfDone + pinned, grades: "safe"},
		{name: "a half-done resource is offered one", input: halfDone + pinned, grades: "review", says: "--without-moved"},
		{name: "and gets it", input: halfDone + pinned, options: withoutMoved, grades: "review", says: "a guard for null_resource.a"},
		{name: "a moved block stays one", input: old + "moved {\n  from = null_resource.a\n  to = terraform_data.a\n}\n" + pinned, options: withoutMoved, grades: "manual", says: "Terraform 1.9"},
		{name: "the mark of a key is kept", input: secret + strings.Replace(ignoring, "TRIGGERS", "{ s = var.s }", 1), options: withoutMoved, grades: "review", says: "plans fail until"},
		{name: "that of a whole value may change", input: secret + strings.Replace(ignoring, "TRIGGERS", "var.s", 1), options: withoutMoved, grades: "manual", says: "sensitive"},
		{name: "a type that JSON shares with a guard", options: withoutMoved, grades: "manual", says: "a file of its own", input: "-- main.tf.json --\n" +
			`{"resource":{"terraform_data":{"a":{}},"null_resource":{"b":{},"a":{"count":0,"depends_on":["terraform_data.a"],"lifecycle":{"prevent_destroy":true}}}}}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			pair := []rewrite.Transform{NullResource, Triggers}
			pair[0].Needles = nil
			result := transformtest.Apply(t, testtree.Parse(c.input).Enter(t), c.options, pair...)
			var grades, said []string
			for _, item := range result.Items {
				grades, said = append(grades, item.Grade.String()), append(append(said, item.Message), item.Notes...)
			}
			if strings.Join(grades, " ") != c.grades || !strings.Contains(strings.Join(said, "\n"), c.says) || result.Problems != nil {
				t.Errorf("got %q: %q %v", grades, said, result.Problems)
			}
		})
	}
}

func TestIsMoveKnowsGuards(t *testing.T) {
	before, after := []byte(`resource "null_resource" "a" {}`), []byte(`resource "terraform_data" "a" {}`)
	guarded := append([]byte("resource \"null_resource\" \"a\" {\n  count      = 0\n  depends_on = [terraform_data.a]\n}\n"), after...)
	if !IsMove(before, guarded) || IsMove(guarded, after) {
		t.Error("adding a guard is a move, and removing it is none")
	}
}
