package oldsyntax

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
)

func TestQuoted(t *testing.T) {
	resource := func(body string) string { return "resource \"t\" \"a\" {\n" + body + "\n}\n" }
	ignoring := func(list string) string { return resource("lifecycle {\nignore_changes = " + list + "\n}") }
	transformtest.Run(t, []transformtest.Case{
		{Name: "depends_on", Input: resource(`depends_on = ["t.b", t.c]`), Grades: "safe", Has: "[t.b, t.c]"},
		{Name: "provider", Input: resource(`provider = "t.eu"`), Grades: "safe", Has: "provider = t.eu"},
		{Name: "providers", Input: "module \"m\" {\nproviders = { \"t\" = \"t.eu\" }\n}\n", Grades: "safe", Has: "{ t = t.eu }"},
		{Name: "a module's own provider argument", Input: "module \"m\" {\nprovider = \"t.eu\"\n}\n"},
		{Name: "a provisioner", Input: resource("provisioner \"file\" {\nwhen = \"destroy\"\non_failure = \"continue\"\n}"), Grades: "safe safe", Has: "when = destroy on_failure = continue"},
		{Name: "a key", Input: ignoring(`["tags[\"k\"]"]`), Grades: "safe", Has: `[tags["k"]]`},
		{Name: "a wildcard", Input: ignoring(`["*"]`), Grades: "safe", Has: "ignore_changes = all"},
		{Name: "a wildcard with a comment", Input: ignoring(`["*" /* why */]`), Grades: "manual", Says: "move the comments"},
		{Name: "no reference", Input: ignoring(`["a b", "f(a)", "a #", "${a}", "` + strings.Repeat("a", maxReference+1) + `"]`)},
		{Name: "a local", Input: "locals {\nprovider = \"t\"\n}\n"},
		{Name: "JSON", Input: "-- main.tf.json --\n" + `{"resource": {"t": {"a": {"depends_on": ["t.b"]}}}}`},
	}, rewrite.Transform{Name: "quoted", Run: Quoted})
}
