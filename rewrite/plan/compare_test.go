package plan

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func TestCompare(t *testing.T) {
	const same = `"before":{"v":1},"after":{"v":1}`
	idle := entry("x.a", "no-op", same)
	update := func(to string) string { return entry("x.a", "update", `"before":{"v":1},"after":{"v":`+to+`}`) }
	create := func(address string) string { return entry(address, "create", `"after":{"v":1}`) }
	unknown := func(after, mask string) string {
		return entry("x.a", "update", `"before":{"v":1},"after":`+after+`,"after_unknown":{"v":`+mask+`}`)
	}
	const differs = "x.a: the pending update is different (v)"

	for name, c := range map[string]struct {
		before, after, want string
		effects             Effects
	}{
		"new update":      {before: idle, after: update("2"), want: "x.a: update (v)"},
		"pending update":  {before: update("2"), after: update("2")},
		"other values":    {before: update("2"), after: update("3"), want: differs},
		"large numbers":   {before: update("9007199254740992"), after: update("9007199254740993"), want: differs},
		"other type":      {before: update("2"), after: update(`"2"`), want: differs},
		"vanished":        {before: update("2"), after: idle, want: "x.a: the pending update is gone (v)"},
		"vanished create": {before: create("x.a"), want: "x.a: the pending create is gone"},
		"another root":    {before: idle, want: "x.a: is missing from the second plan"},
		"forget":          {before: idle, after: entry("x.a", "forget", `"before":{}`), want: "x.a: forget"},
		"import":          {after: entry("x.a", "no-op", same+`,"importing":{"id":"1"}`), want: "x.a: import"},
		"deferred read":   {after: entry("data.x.a", "read", `"after":{}`), want: "data.x.a: read"},

		"read in a check block": {
			before: strings.Replace(entry("data.x.a", "read", `"after":{"v":1}`), `"mode"`, `"action_reason":"read_because_check_nested","mode"`, 1),
			after:  entry("data.x.a", "read", `"after":{},"after_unknown":{"v":true}`),
		},
		"a secret loses its mark": {
			before: entry("x.a", "no-op", same+`,"before_sensitive":{"v":true},"after_sensitive":{"v":true}`), after: entry("x.a>x.b", "no-op", same),
			want: "x.b: a sensitive value would be printed (v)",
		},
		"a secret gets its mark back": {
			before: entry("x.a", "no-op", same+`,"before_sensitive":{"v":true},"after_sensitive":{"v":true}`),
			after:  entry("x.a>x.b", "update", same+`,"after_sensitive":{"v":true}`),
		},
		"an old secret shows in a replacement": {
			before: entry("x.a", "delete,create", `"before":{"v":1},"after":{},"after_unknown":{"v":true},"before_sensitive":{"v":true}`),
			after:  entry("x.a>x.b", "delete,create", `"before":{"v":1},"after":{},"after_unknown":{"v":true}`),
			want:   "x.b: a sensitive value would be printed (v)",
		},
		"a destroy provisioner prints a secret": {
			before:  entry("x.a", "delete,create", same+`,"before_sensitive":{"v":true},"after_sensitive":{"v":true}`),
			after:   entry("x.a>x.b", "delete,create", same+`,"after_sensitive":{"v":true}`),
			effects: Effects{PrintsAtDestroy: []addr.Address{x("b")}}, want: "x.b: a sensitive value would be printed (v)",
		},
		"a value becomes sensitive": {before: idle, after: entry("x.a", "update", same+`,"after_sensitive":{"v":true}`)},

		"both unknown":    {before: unknown(`{}`, "true"), after: unknown(`{"v":{}}`, `{"k":true}`)},
		"became unknown":  {before: update("2"), after: unknown(`{}`, "true"), want: differs},
		"plantimestamp":   {before: update(`"at 2026-01-01T10:00:00Z"`), after: update(`"at 2026-01-01T10:00:07Z"`)},
		"timeadd":         {before: update(`"2026-01-02T10:00:00Z"`), after: update(`"2026-01-02T10:00:07Z"`)},
		"formatdate":      {before: update(`"b-20260101100000"`), after: update(`"b-20260101100007"`)},
		"some other time": {before: update(`"2026-01-02T10:00:00Z"`), after: update(`"2026-01-03T10:00:00Z"`), want: differs},
		"refreshed in between": {
			before: entry("x.a", "update", `"before":{"v":1,"n":5},"after":{"v":2,"n":5}`),
			after:  entry("x.a", "update", `"before":{"v":1,"n":6},"after":{"v":2,"n":6}`),
		},
		"keys of a secret": {
			before: idle, want: "x.a: update (v)",
			after: entry("x.a", "update", `"before":{"v":{"key":1}},"after":{"v":{"key":2}},"after_sensitive":{"v":true}`),
		},
		"order of replacement": {
			before: entry("x.a", "delete,create", same), after: entry("x.a", "create,delete", same),
			want: "x.a: the pending replace is different (lifecycle.create_before_destroy)",
		},

		"announced update":                   {before: idle, after: update("2"), effects: Effects{Updates: []addr.Address{x("a")}}},
		"announced, on top of a pending one": {before: update("2"), after: update("3"), effects: Effects{Updates: []addr.Address{x("a")}}},
		"more than announced": {
			before: update("2"), after: entry("x.a", "delete,create", same), effects: Effects{Updates: []addr.Address{x("a")}},
			want: "x.a: replace instead of update",
		},
		"announced, but another replace": {
			before: entry("x.a", "delete,create", same), after: entry("x.a", "delete,create", `"before":{"v":1},"after":{"v":2}`),
			effects: Effects{Updates: []addr.Address{x("a")}}, want: "x.a: the pending replace is different (v)",
		},
		"announced, but another create": {
			before: create("x.a"), after: entry("x.a", "create", `"after":{"v":2}`),
			effects: Effects{Updates: []addr.Address{x("a")}}, want: "x.a: the pending create is different (v)",
		},
		"marker":             {after: create("x.m[0]"), effects: Effects{Creates: []addr.Address{x("m")}}},
		"unannounced create": {after: create("x.n"), effects: Effects{Creates: []addr.Address{x("m")}}, want: "x.n: create"},

		"empty update, moved":   {before: idle, after: entry("x.a>x.b", "update", same)},
		"empty update, unmoved": {before: idle, after: entry("x.a", "update", same), want: "x.a: update"},
		"move pending in both":  {before: entry("x.a>x.b", "no-op", same), after: entry("x.a>x.c", "no-op", same)},
		"chain without state": {
			before: create("x.a[1]"), after: create("x.c[1]"), effects: Effects{Moves: []addr.Move{{From: x("b"), To: x("c")}, {From: x("a"), To: x("b")}}},
		},
		"move that did not happen": {
			before: idle, after: entry("x.a", "delete", `"before":{"v":1}`) + "," + create("x.b[0]"),
			effects: Effects{Moves: []addr.Move{{From: x("a"), To: x("b")}}}, want: "x.a: destroy\nx.b[0]: create",
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := planAt(t, "2026-01-01T10:00:00Z", c.before), planAt(t, "2026-01-01T10:00:07Z", c.after)
			wantDifferences(t, before, after, Allowed{"": c.effects}, strings.FieldsFunc(c.want, func(r rune) bool { return r == '\n' })...)
		})
	}
}

func TestCompareWithoutAWholePlan(t *testing.T) {
	pending := entry("x.a", "create", `"after":{}`)
	whole, errored := planAt(t, "", pending), planAt(t, "", pending)
	errored.errored = true
	wantDifferences(t, nil, whole, nil, "x.a: create")
	wantDifferences(t, errored, whole, nil, "x.a: create")
	_, err := Compare(whole, errored, nil)
	wantError(t, err, "incomplete")
}

func TestCompareInvocations(t *testing.T) {
	quiet := planAt(t, "", "")
	invoking, err := Parse([]byte(`{"format_version":"1.2","resource_changes":[],"action_invocations":[{"address":"action.x.a"}]}`))
	must(t, err)
	wantDifferences(t, quiet, invoking, nil, "action.x.a: invoke")
	wantDifferences(t, invoking, quiet, nil, "action.x.a: the pending invoke is gone")
	wantDifferences(t, invoking, invoking, nil)
}
