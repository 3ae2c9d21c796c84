package golden

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// TestLayoutDoesNotChangeALocal scatters comments and spaces over the data sources that become locals.
func TestLayoutDoesNotChangeALocal(t *testing.T) {
	var cases []plainCase
	for _, c := range changingCases(t) {
		input := c.input(t)
		// A heredoc among mixed line ends is a manual finding.
		hasHeredoc := slices.ContainsFunc(input.names(), func(name string) bool { return strings.Contains(input[name], "<<") })
		if (strings.HasPrefix(c.name, "legacy/template-") || strings.HasPrefix(c.name, "legacy/null-data")) && !hasHeredoc {
			cases = append(cases, plainCase{c.name, input, c.wanted(t)})
		}
	}
	check(t, func(t *rapid.T, dir string) {
		c := rapid.SampledFrom(cases).Draw(t, "case")
		files{".tfmend.hcl": "transforms {\n  legacy = true\n}\n"}.write(t, dir)
		for name, text := range expectSoundFix(t, dir, c.input.roughened(t)) {
			if diff := cmp.Diff(meaning(name, c.want[name]), meaning(name, text)); diff != "" {
				t.Fatalf("%s (-clean +rough):\n%s\n%s", name, diff, text)
			}
		}
	})
}
