package plan

import (
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func TestIgnoredChangesMayVanish(t *testing.T) {
	const prior = `"before":{"n":1,"v":1,"tags":{"k":"a","j":"a"},"tags_all":{"k":"a","j":"a"}}`
	change := func(action, n, v, tags, more string) string {
		return entry("x.a", action, prior+`,"after":{"n":`+n+`,"v":`+v+`,"tags":`+tags+`,"tags_all":`+tags+`}`+more)
	}
	const tags, replace = `{"k":"a","j":"a"}`, "delete,create"
	idle := change("no-op", "1", "1", tags, "")
	for name, c := range map[string]struct{ ignored, before, after, want string }{
		"the only change":     {ignored: "n", before: change("update", "2", "1", tags, ""), after: idle},
		"one of two":          {ignored: "n", before: change("update", "2", "2", tags, ""), after: change("update", "1", "2", tags, "")},
		"a key, and its copy": {ignored: `tags["k"]`, before: change("update", "1", "1", `{"j":"a"}`, ""), after: idle},
		"a replacement":       {ignored: "n", before: change(replace, "2", "1", tags, `,"replace_paths":[["n"]]`), after: idle},

		"another attribute too": {ignored: "n", before: change("update", "2", "2", tags, ""), after: idle, want: "x.a: the pending update is gone (n, v)"},
		"another key": {
			ignored: `tags["k"]`, before: change("update", "1", "1", `{"k":"a"}`, ""), after: idle,
			want: `x.a: the pending update is gone (tags.j, tags_all.j)`,
		},
		"the rest differs": {
			ignored: "n", before: change("update", "2", "2", tags, ""), after: change("update", "1", "3", tags, ""),
			want: "x.a: the pending update is different (n, v)",
		},
		"replaced for another reason": {
			ignored: "n", before: change(replace, "2", "2", tags, `,"replace_paths":[["v"]]`), after: idle,
			want: "x.a: the pending replace is gone (v)",
		},
		"a new change": {ignored: "n", before: idle, after: change("update", "2", "1", tags, ""), want: "x.a: update (n)"},
	} {
		t.Run(name, func(t *testing.T) {
			var want []string
			if c.want != "" {
				want = []string{c.want}
			}
			allowed := Allowed{"": {Ignores: map[addr.Address][]addr.Path{x("a"): paths(c.ignored)}}}
			wantDifferences(t, planAt(t, "2026-01-01T10:00:00Z", c.before), planAt(t, "2026-01-01T10:00:07Z", c.after), allowed, want...)
		})
	}
}
