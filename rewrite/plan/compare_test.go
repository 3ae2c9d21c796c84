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
	const nested, marked = `"before":{"v":{"k":"s"}},"after":{"v":{"k":"s"}}`, `,"before_sensitive":{"v":true},"after_sensitive":{"v":true}`
	const keyMarked, recomputed = `,"before_sensitive":{"v":{"k":true}},"after_sensitive":{"v":{"k":true}}`, `"before":{"v":{"k":"s"}},"after":{},"after_unknown":{"v":true}`
	with := func(field, change string) string { return strings.Replace(change, `"mode"`, field+`,"mode"`, 1) }
	updates, creates, prints := Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): paths("v")}}, Allowed{Creates: map[addr.Absolute]bool{inRoot("a"): true}}, Allowed{PrintsAtDestroy: map[addr.Absolute]bool{inRoot("a"): true}}

	for name, c := range map[string]struct {
		before, after, want string
		effects             Allowed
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
			effects: Allowed{PrintsAtDestroy: map[addr.Absolute]bool{inRoot("b"): true}}, want: "x.b: a sensitive value would be printed (v)",
		},
		"a value becomes sensitive": {before: idle, after: entry("x.a", "update", same+`,"after_sensitive":{"v":true}`)},

		"a new read in a check block": {after: with(`"action_reason":"read_because_check_nested"`, entry("data.x.a", "read", `"after":{}`))},
		"vanished read":               {before: entry("data.x.a", "read", `"after":{}`), want: "data.x.a: the pending read is gone"},
		"a deposed object":            {after: with(`"deposed":"d1"`, entry("x.a", "delete", same)), want: "x.a (deposed object d1): destroy"},
		"a trigger fires":             {before: idle, after: with(`"action_reason":"replace_by_triggers"`, entry("x.a", "delete,create", same)), want: "x.a: replace (lifecycle.replace_triggered_by)"},
		"only a type forces it":       {before: idle, after: entry("x.a", "delete,create", same+`,"replace_paths":[["v","k"],["v","j"],[]]`), want: "x.a: replace (v)"},
		"only what forces it": {
			before: idle, want: "x.a: replace (v[0].k)",
			after: entry("x.a", "delete,create", `"before":{"v":[{"k":1}],"n":1},"after":{"v":[{"k":2}],"n":2},"replace_paths":[["v",0]]`),
		},
		"a longer list":              {before: update("[1]"), after: update("[1,2]"), want: differs},
		"another element":            {before: entry("x.a", "create", `"after":{"v":[1]}`), after: entry("x.a", "create", `"after":{"v":[2]}`), want: "x.a: the pending create is different (v[0])"},
		"a list for a map":           {before: update("{}"), after: update("[]"), want: differs},
		"a number for a string":      {before: update(`"2"`), after: update("2"), want: differs},
		"became known":               {before: unknown(`{}`, "true"), after: update("2"), want: differs},
		"partly unknown, then known": {before: unknown(`{"v":{}}`, `{"k":true}`), after: update("2"), want: differs},
		"a real update, moved":       {before: idle, after: entry("x.a>x.b", "update", `"before":{"v":1},"after":{"v":2}`), want: "x.b: update (v)"},
		"vanished in a move":         {before: update("2"), after: entry("x.a>x.b", "no-op", same), want: "x.b: the pending update is gone (v)"},
		"only marks are left":        {before: update("2"), after: entry("x.a", "update", same+`,"after_sensitive":{"v":true}`), want: differs},
		"announced, for a replace":   {before: entry("x.a", "delete,create", same), after: update("2"), effects: updates, want: "x.a: update instead of replace (v)"},
		"announced, but replaced":    {before: idle, after: entry("x.a", "delete,create", same), effects: updates, want: "x.a: replace"},
		"a marker that was there":    {before: idle, after: create("x.a"), effects: creates, want: "x.a: create"},
		"a marker that is no create": {after: update("2"), effects: creates, want: "x.a: update (v)"},

		"a part of a secret shows":         {before: entry("x.a", "no-op", nested+marked), after: entry("x.a", "no-op", nested), want: "x.a: a sensitive value would be printed (v)"},
		"a secret key shows":               {before: entry("x.a", "no-op", nested+keyMarked), after: entry("x.a", "no-op", nested), want: "x.a: a sensitive value would be printed (v.k)"},
		"a wider mark hides it":            {before: entry("x.a", "no-op", nested+keyMarked), after: entry("x.a", "no-op", nested+marked)},
		"a wider mark hides the old value": {before: entry("x.a", "update", recomputed+keyMarked), after: entry("x.a", "update", recomputed+`,"before_sensitive":{"v":true}`)},
		"a new secret shows":               {before: entry("x.a", "create", `"after":{"v":1},"after_sensitive":{"v":true}`), after: create("x.a"), want: "x.a: a sensitive value would be printed (v)"},
		"nothing is known to show": {
			before: entry("x.a", "create", `"after":{},"after_unknown":{"v":true},"after_sensitive":{"v":true}`), after: entry("x.a", "create", `"after":{},"after_unknown":{"v":true}`),
		},
		"it showed before":        {before: entry("x.a", "no-op", same+`,"before_sensitive":{"v":true}`), after: idle},
		"no secret becomes known": {before: entry("x.a", "update", `"before":{},"after":{},"after_unknown":{"v":true}`), after: update("2"), effects: updates},
		"a destroy prints a secret": {
			before: entry("x.a", "delete", same+marked), after: entry("x.a", "delete", same+marked), effects: prints, want: "x.a: a sensitive value would be printed (v)",
		},
		"a destroy without a provisioner": {before: entry("x.a", "delete", same+marked), after: entry("x.a", "delete", same+marked)},
		"a provisioner that does not run": {before: entry("x.a", "no-op", same+marked), after: entry("x.a", "no-op", same+marked), effects: prints},

		"two take one's place":               {before: idle, after: entry("x.a>x.b", "no-op", same) + "," + create("x.a"), want: "x.a: create"},
		"a new one at a moved one's address": {before: entry("x.a>x.b", "no-op", same) + "," + create("x.a"), after: create("x.a") + "," + entry("x.a>x.b", "no-op", same)},
		"moves in a cycle":                   {before: create("x.a"), after: create("x.b"), effects: Allowed{Origins: map[addr.Absolute][]addr.Address{inRoot("b"): {x("a")}, inRoot("a"): {x("b")}}}},
		"the renames of another type": {
			before: create("x.a"), after: create("x.a"),
			effects: Allowed{Renames: []addr.Rename{{FromType: "x", ToType: "y", From: "v", To: "w"}, {FromType: "y", ToType: "x", From: "v", To: "w"}}},
		},

		"an unknown value forces it too": {
			before: idle, want: "x.a: replace (n, v)",
			after: entry("x.a", "delete,create", `"before":{"v":{"k":1},"n":1},"after":{"n":2},"after_unknown":{"v":true},"replace_paths":[["n"],["v","k"]]`),
		},
		"a list grows":                {before: idle, after: entry("x.a", "update", `"before":{"v":[1]},"after":{"v":[1,2]}`), want: "x.a: update (v)"},
		"a map becomes a list":        {before: idle, after: entry("x.a", "update", `"before":{"v":{"0":1}},"after":{"v":[2]}`), want: "x.a: update (v)"},
		"keys of an old secret":       {before: idle, after: entry("x.a", "update", `"before":{"v":{"k":1}},"after":{"v":{"k":2}},"before_sensitive":{"v":true}`), want: "x.a: update (v)"},
		"a null at the end of a list": {before: update("[1]"), after: update("[1,null]"), want: differs},
		"a pending change goes with its object": {
			before: update("2"), after: entry("x.a>x.b", "update", `"before":{"v":1},"after":{"v":2}`) + "," + create("x.a"), want: "x.a: create",
		},
		"a move takes the place of a create": {before: idle + "," + create("x.b"), after: entry("x.a>x.b", "no-op", same), want: "x.b: the pending create is gone"},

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

		"announced update":                   {before: idle, after: update("2"), effects: Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): paths("v")}}},
		"announced, on top of a pending one": {before: update("2"), after: update("3"), effects: Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): paths("v")}}},
		"another value than announced":       {before: idle, after: update("2"), effects: Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): nil}}, want: "x.a: update (v)"},
		"another pending value than announced": {
			before: update("2"), after: update("3"), effects: Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): paths("w")}}, want: "x.a: the pending update is different (v)",
		},
		"announced, and an attribute is computed anew": {before: idle, after: entry("x.a", "update", `"before":{"v":1},"after":{"v":2},"after_unknown":{"arn":true}`), effects: updates},
		"more than announced": {
			before: update("2"), after: entry("x.a", "delete,create", same), effects: Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): paths("v")}},
			want: "x.a: replace instead of update",
		},
		"announced, but another replace": {
			before: entry("x.a", "delete,create", same), after: entry("x.a", "delete,create", `"before":{"v":1},"after":{"v":2}`),
			effects: Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): paths("v")}}, want: "x.a: the pending replace is different (v)",
		},
		"announced, but another create": {
			before: create("x.a"), after: entry("x.a", "create", `"after":{"v":2}`),
			effects: Allowed{Updates: map[addr.Absolute][]addr.Path{inRoot("a"): paths("v")}}, want: "x.a: the pending create is different (v)",
		},
		"marker":             {after: create("x.m[0]"), effects: Allowed{Creates: map[addr.Absolute]bool{inRoot("m"): true}}},
		"unannounced create": {after: create("x.n"), effects: Allowed{Creates: map[addr.Absolute]bool{inRoot("m"): true}}, want: "x.n: create"},

		"empty update, moved":   {before: idle, after: entry("x.a>x.b", "update", same)},
		"empty update, unmoved": {before: idle, after: entry("x.a", "update", same), want: "x.a: update"},
		"move pending in both":  {before: entry("x.a>x.b", "no-op", same), after: entry("x.a>x.c", "no-op", same)},
		"chain without state": {
			before: create("x.a[1]"), after: create("x.c[1]"), effects: Allowed{Origins: map[addr.Absolute][]addr.Address{inRoot("c"): {x("b")}, inRoot("b"): {x("a")}}},
		},
		"move that did not happen": {
			before: idle, after: entry("x.a", "delete", `"before":{"v":1}`) + "," + create("x.b[0]"),
			effects: Allowed{Origins: map[addr.Absolute][]addr.Address{inRoot("b"): {x("a")}}}, want: "x.a: destroy\nx.b[0]: create",
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := planAt(t, "2026-01-01T10:00:00Z", c.before), planAt(t, "2026-01-01T10:00:07Z", c.after)
			wantDifferences(t, before, after, c.effects, strings.FieldsFunc(c.want, func(r rune) bool { return r == '\n' })...)
		})
	}
}

func TestCompareWithoutAWholePlan(t *testing.T) {
	pending := entry("x.a", "create", `"after":{}`)
	whole, errored := planAt(t, "", pending), planAt(t, "", pending)
	errored.errored = true
	wantDifferences(t, nil, whole, Allowed{}, "x.a: create")
	wantDifferences(t, errored, whole, Allowed{}, "x.a: create")
	_, err := Compare(whole, errored, Allowed{})
	wantError(t, err, "incomplete")
}

func TestCompareInvocations(t *testing.T) {
	quiet := planAt(t, "", "")
	invoking, err := Parse([]byte(`{"format_version":"1.2","resource_changes":[],"action_invocations":[{"address":"action.x.a"}]}`))
	must(t, err)
	wantDifferences(t, quiet, invoking, Allowed{}, "action.x.a: invoke")
	wantDifferences(t, invoking, quiet, Allowed{}, "action.x.a: the pending invoke is gone")
	wantDifferences(t, invoking, invoking, Allowed{})
}

func TestCompareOutputs(t *testing.T) {
	planned := func(change string) *Plan { return parsed(t, `"output_changes":{"o":{`+change+`}}`) }
	idle := planned(`"actions":["no-op"],"before":1,"after":1`)
	wantDifferences(t, idle, planned(`"actions":["update"],"before":1,"after":2`), Allowed{}, "output.o: update (value)")
	wantDifferences(t, nil, planned(`"actions":["create"],"after":2`), Allowed{}, "output.o: create (value)")
}

func TestAllowUpdate(t *testing.T) {
	p := parsed(t, `"resource_changes":[`+entry("x.a[0]", "update", `"before":{},"after":{}`)+`],"output_changes":{"o":{"actions":["create"]}}`)
	allowed := NewAllowed()
	must(t, allowed.AllowUpdate(p, "x.a"))
	wantEqual(t, "updates", allowed.Updates, map[addr.Absolute][]addr.Path{inRoot("a"): {{}}})
	wantError(t, allowed.AllowUpdate(p, "x.a[0]"), "names an instance")
	for _, address := range []string{"x.b", "output.o", "x.a.v"} {
		wantError(t, allowed.AllowUpdate(p, address), "no resource "+address)
	}
}
