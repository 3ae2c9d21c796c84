package ruletest

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/propose"
)

func TestRun(t *testing.T) {
	const common = `
-- rules.hcl --
rule "r" {
  match   = "a_b"
  message = "m"
  remove "old" {}
}
-- case/input/main.tf --
resource "a_b" "c" { old = 1 }
resource "null_resource" "stays" {}
`
	const fixed = "-- case/expected/main.tf --\nresource \"a_b\" \"c\" {}\nresource \"null_resource\" \"stays\" {}\n"
	for name, c := range map[string]struct{ more, differsIn string }{
		"as expected":              {fixed, ""},
		"expected to stay":         {"", "main.tf"},
		"with its findings":        {fixed + "-- case/expected/findings.txt --\nmain.tf:1: review [r]\n", ""},
		"another grade":            {fixed + "-- case/expected/findings.txt --\nmain.tf:1: safe [r]\n", "findings.txt"},
		"a file that nothing made": {fixed + "-- case/expected/other.tf --\nlocals {}\n", "other.tf"},
	} {
		t.Run(name, func(t *testing.T) {
			testtree.Parse(common + c.more).Enter(t)
			outcomes, err := Run(t.Context(), propose.Request{Paths: []string{"."}, Rules: []string{"rules.hcl"}})
			if err != nil || len(outcomes) != 1 {
				t.Fatalf("got %v and %v", outcomes, err)
			}
			if diff := string(outcomes[0].Diff); (diff == "") != (c.differsIn == "") || !strings.Contains(diff, c.differsIn) {
				t.Errorf("want a difference in %q, got:\n%s", c.differsIn, diff)
			}
		})
	}
}
