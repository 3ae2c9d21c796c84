package understood

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
)

func TestBody(t *testing.T) {
	resource := func(body string) string { return "resource \"t\" \"a\" {\n" + body + "\n}\n" }
	transformtest.Run(t, []transformtest.Case{
		{Name: "all known", Input: resource("own = 1\ncount = 1\nprovisioner \"file\" {}\nlifecycle {\nprevent_destroy = true\n}"), Grades: "safe"},
		{Name: "an argument", Input: resource("other = 1"), Grades: "review", Says: "the argument other"},
		{Name: "a block", Input: resource("other {}"), Grades: "review", Says: "the block other"},
		{Name: "a provisioner", Input: resource(`provisioner "ansible" {}`), Grades: "review", Says: "the provisioner ansible"},
		{Name: "a lifecycle setting", Input: resource("lifecycle {\nretries = 1\n}"), Grades: "review", Says: "the lifecycle setting retries"},
		{Name: "an override", Input: resource("") + "-- override.tf --\n" + resource("other = 1"), Grades: "review"},
		{Name: "an escaping block", Input: resource("_ {}"), Grades: "manual", Says: "escaping block"},
	}, rewrite.Transform{Name: "understood", Run: func(p *rewrite.Pass) []rewrite.Finding {
		r := p.Module.Resources("t")[0]
		f := rewrite.Safe(r.Header, "it is checked")
		Body(&f, r, "own")
		return []rewrite.Finding{f}
	}})
}
