package differential

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
	"github.com/tfmend/tfmend/rewrite/propose"
)

var claims = flag.Int("claims", 1000, "how many inferred types to put to each engine")

// claim is a value of triggers about which tfmend took something for proven.
type claim struct{ before, after string }

var (
	migratedValue = regexp.MustCompile(`triggers_replace = (.*)`)
	asInTheState  = regexp.MustCompile(`^\{"value":\[(null\],"type":\["tuple",\["dynamic"|\{.*\}\],"type":\["tuple",\[\["object",\{("[^"]*":"string",?)*\}\])`)
)

// newClaims keeps only the values that tfmend leaves without a conversion or
// without a guard for null, because only there can its inference do harm.
func newClaims(t *testing.T, random *rand.Rand, n int) (found []claim) {
	g, dir, seen := &generator{Rand: random}, newModule(t), map[string]bool{}
	for len(found) < n {
		var values []string
		var code strings.Builder
		for len(values) < n {
			v := g.value("map", 1+g.IntN(3)).code
			if g.oneIn(2) {
				v = "{ k = " + g.value("scalar", 1+g.IntN(4)).code + " }"
			}
			if !seen[v] {
				seen[v], values = true, append(values, v)
				fmt.Fprintf(&code, "resource \"null_resource\" \"r%d\" {\n  triggers = %s\n}\n\n", len(values), v)
			}
		}
		write(t, dir, "main.tf", code.String())
		proposal, err := propose.Run(t.Context(), propose.Request{Paths: []string{dir}})
		must(t, err)
		result := proposal.Results()[0]
		if result.Problems != nil {
			t.Fatal(result.Problems)
		}
		for i, block := range strings.Split(string(result.Changes[0].After), "resource \"")[1:] {
			after := migratedValue.FindStringSubmatch(block)
			if after != nil && !strings.Contains(after[1], "== 0 ? null") && !strings.HasPrefix(after[1], "{ k = tostring(") {
				found = append(found, claim{values[i], after[1]})
			}
		}
	}
	return found[:n]
}

// TestInferredTypesHold needs no resources, and so tries far more values: the
// engine only has to show that each is an object of strings, as the state holds it.
func TestInferredTypesHold(t *testing.T) {
	const perApply = 500
	enginetest.Each(t, func(t *testing.T, engine enginetest.Engine) {
		t.Parallel()
		random, valid := rand.New(rand.NewPCG(*seed, 1)), 0
		for range (*claims + perApply - 1) / perApply {
			dir, made := newModule(t), newClaims(t, random, perApply)
			var code strings.Builder
			for i, c := range made {
				fmt.Fprintf(&code, "output \"c%d\" {\n  sensitive = true\n  value = can([for m in [%s] : [for v in m : tostring(v)] if m != null]) ? true : null\n}\n", i, c.before)
				fmt.Fprintf(&code, "output \"t%d\" {\n  sensitive = true\n  value = try([%s], \"fails\")\n}\n", i, c.after)
			}
			write(t, dir, "main.tf", code.String())
			engine.Apply(t, dir)
			seen := outputs(t, dir)
			for i, c := range made {
				if seen[fmt.Sprint("c", i)] == "" {
					continue
				}
				valid++
				if got := seen[fmt.Sprint("t", i)]; !asInTheState.MatchString(got) {
					t.Errorf("%s\nbecomes %s\nwhich is %s", c.before, c.after, got)
				}
			}
		}
		if t.Logf("%d valid values", valid); valid < *claims/3 {
			t.Error("too few values are valid to show anything")
		}
	})
}
