package plan

import (
	"fmt"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func TestRenamesInPlans(t *testing.T) {
	const created = `"resource_changes": [{"address": "module.%[1]s[\"k\"].t.r", "module_address": "module.%[1]s[\"k\"]", "mode": "managed", "type": "t", "name": "r",
		"change": {"actions": ["create"], "after": {"v": 1}}}]`
	const kept = `"output_changes": {"a": {"actions": ["no-op"], "before": 1, "after": 1}}`
	const renamed = `"output_changes": {"a": {"actions": ["delete"], "before": 1}, "b": {"actions": ["create"], "after": %d}}`
	announced := NewAllowed()
	announced.Origins[addr.Absolute{Address: addr.Output("b")}] = []addr.Address{addr.Output("a")}
	announced.Origins[addr.Absolute{Address: addr.Module("b")}] = []addr.Address{addr.Module("a")}
	parsed := func(members string) *Plan {
		p, err := Parse([]byte(`{"format_version": "1.2", "planned_values": {}, ` + members + "}"))
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	for _, c := range []struct {
		name, before, after string
		allowed             Allowed
		differences         int
	}{
		{"an output", kept, fmt.Sprintf(renamed, 1), announced, 0},
		{"an output with another value", kept, fmt.Sprintf(renamed, 2), announced, 1},
		{"an output, unannounced", kept, fmt.Sprintf(renamed, 1), Allowed{}, 2},
		{"a pending create in a call", fmt.Sprintf(created, "a"), fmt.Sprintf(created, "b"), announced, 0},
		{"a call, unannounced", fmt.Sprintf(created, "a"), fmt.Sprintf(created, "b"), Allowed{}, 2},
	} {
		if found, err := Compare(parsed(c.before), parsed(c.after), c.allowed); err != nil || len(found) != c.differences {
			t.Errorf("%s: got %v and %v, want %d differences", c.name, found, err, c.differences)
		}
	}
}
