package plan

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func TestIgnoredChangesMayVanish(t *testing.T) {
	const prior = `"before":{"n":1,"v":1,"tags":{"k":"a","j":"a"},"tags_all":{"k":"a","j":"a"}}`
	change := func(action, n, v, tags, more string) string {
		return entry("x.a", action, prior+`,"after":{"n":`+n+`,"v":`+v+`,"tags":`+tags+`,"tags_all":`+tags+`}`+more)
	}
	const tags, replace = `{"k":"a","j":"a"}`, "delete,create"
	bare := func(action, after, unknown string) string {
		return entry("x.a", action, `"before":{"n":1,"v":1},"after":{`+after+`},"after_unknown":{`+unknown+`}`)
	}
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
		"a smaller replacement":      {ignored: "n", before: change(replace, "2", "2", tags, `,"replace_paths":[["v"]]`), after: change(replace, "1", "2", tags, `,"replace_paths":[["v"]]`)},
		"an update is left":          {ignored: "n", before: change(replace, "2", "2", tags, `,"replace_paths":[["n"]]`), after: change("update", "1", "2", tags, "")},
		"defaults of a new object":   {ignored: "n", before: change(replace, "2", "null", tags, `,"replace_paths":[["n"]]`), after: idle},
		"what the provider computes": {ignored: "n", before: bare("update", `"n":2`, `"v":true`), after: bare("no-op", `"n":1,"v":1`, "")},
		"unknown in both":            {ignored: `v["k"]`, before: bare("update", `"n":1,"v":{"k":2}`, `"v":{"j":true}`), after: bare("update", `"n":1,"v":{}`, `"v":{"j":true}`)},
		"an update becomes a replacement": {
			ignored: "n", before: change("update", "2", "1", tags, ""), after: change(replace, "1", "1", tags, ""), want: "x.a: replace instead of update",
		},
		"another order": {
			ignored: "n", before: change(replace, "2", "1", tags, ""), after: change("create,delete", "1", "1", tags, ""),
			want: "x.a: the pending replace is different (n, lifecycle.create_before_destroy)",
		},
		"a destroy": {ignored: "n", before: change("delete", "2", "1", tags, ""), after: idle, want: "x.a: the pending destroy is gone"},
		"a taint":   {ignored: "n", before: change(replace, "1", "1", tags, ""), after: idle, want: "x.a: the pending replace is gone"},
		"a trigger": {
			ignored: "n", before: strings.Replace(change(replace, "2", "1", tags, ""), `"mode"`, `"action_reason":"replace_by_triggers","mode"`, 1), after: idle,
			want: "x.a: the pending replace is gone (lifecycle.replace_triggered_by)",
		},
		"a value is dropped": {
			ignored: "n", before: change("update", "2", "1", tags, ""), after: change("update", "1", "null", tags, ""), want: "x.a: the pending update is different (n, v)",
		},
		"a value is no longer dropped": {ignored: "n", before: change("update", "2", "null", tags, ""), after: idle, want: "x.a: the pending update is gone (n, v)"},
		"an update that was not pending": {
			ignored: "n", before: change(replace, "2", "1", tags, `,"replace_paths":[["n"]]`), after: change("update", "1", "3", tags, ""), want: "x.a: update instead of replace (v)",
		},
		"the replacement differs": {
			ignored: "n", before: change(replace, "2", "2", tags, ""), after: change(replace, "1", "1", tags, ""), want: "x.a: the pending replace is different (n, v)",
		},
		"another key in a replacement": {
			ignored: `tags["k"]`, before: change(replace, "1", "1", `{"k":"b","j":"b"}`, `,"replace_paths":[["tags","k"]]`), after: idle, want: "x.a: the pending replace is gone (tags.k)",
		},
		"a map that was unknown": {
			ignored: `n v["k"]`, before: bare("update", `"n":2`, `"v":true`), after: bare("no-op", `"n":1,"v":1`, ""), want: "x.a: the pending update is gone (n)",
		},
		"a map that is still unknown": {ignored: `n v["k"]`, before: bare("update", `"n":2`, `"v":true`), after: bare("update", `"n":1`, `"v":true`)},
		"a new change":                {ignored: "n", before: idle, after: change("update", "2", "1", tags, ""), want: "x.a: update (n)"},
	} {
		t.Run(name, func(t *testing.T) {
			var want []string
			if c.want != "" {
				want = []string{c.want}
			}
			allowed := Allowed{Ignores: map[addr.Absolute][]addr.Path{inRoot("a"): paths(strings.Fields(c.ignored)...)}}
			wantDifferences(t, planAt(t, "2026-01-01T10:00:00Z", c.before), planAt(t, "2026-01-01T10:00:07Z", c.after), allowed, want...)
		})
	}
}
