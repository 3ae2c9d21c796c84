package transforms

import (
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
)

func TestNarrow(t *testing.T) {
	ignores := func(list string) string { return resource("t", "x = 1", list) }
	graded := func(g grade, says string) []finding { return []finding{{g, "t.a", 4, says}} }
	drift := func(texts ...string) (e Evidence) {
		for _, text := range texts {
			e.Drift = append(e.Drift, addr.MustParsePath(text))
		}
		return e
	}
	all, protected := ignores("all"), ignores("all\n    prevent_destroy = true")
	for _, c := range []struct {
		named    bool // by --resource
		evidence Evidence
		testCase
	}{
		{false, drift("y", `tags["k"]`), testCase{name: "drift", input: all, found: graded(safe, "y"), output: ignores(`[y, tags["k"]]`)}},
		{false, drift(), testCase{name: "no drift", input: all, found: graded(safe, "ignore_changes"), output: "resource \"t\" \"a\" {\n  x = 1\n}"}},
		{false, drift(`tags["k"]`, "y"), testCase{name: "a kept attribute covers drift", options: keep("tags"), input: all, found: graded(safe, "tags"), output: ignores("[tags, y]")}},
		{false, Evidence{Drift: drift("y").Drift, Doubts: []string{"a doubt"}}, testCase{name: "a doubt", input: all, found: graded(review, "a doubt"), output: ignores("[y]")}},
		{false, Evidence{Refusal: "a reason"}, testCase{name: "a refusal", input: all, found: graded(manual, "a reason")}},
		{false, Evidence{Trial: true}, testCase{name: "a trial lifts prevent_destroy", input: protected, found: graded(safe, "ignore_changes"), has: "prevent_destroy = false"}},
		{false, drift("y"), testCase{name: "the fix does not", input: protected, found: graded(safe, "y"), has: "prevent_destroy = true"}},
		{false, drift("y"), testCase{name: "a list in an override", input: all + "-- override.tf --\n\n" + ignores("[x]"), found: graded(safe, "y"),
			output: ignores("[y, x]") + "-- override.tf --\n\n" + ignores("[y, x]")}},
		{false, drift(), testCase{name: "a list is left alone", input: ignores("[y]")}},
		{true, drift("y", `tags["k"]`, "pending"), testCase{name: "a named list only shrinks", input: ignores("[x, y, tags]"), found: graded(safe, "y"), output: ignores(`[y, tags["k"]]`)}},
		{true, drift("y"), testCase{name: "a named list that is right", input: ignores("[y]")}},
	} {
		n := Narrow{Evidence: func(*module.Decl) Evidence { return c.evidence }}
		if c.named {
			n.Resource = addr.Resource("t", "a")
		}
		run(t, n.Transform(), []testCase{c.testCase})
	}
}
