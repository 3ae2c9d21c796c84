package plan

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func stateOf(resources string) string {
	return `"prior_state":{"format_version":"1.0","values":{"root_module":{"resources":[` + resources + `]}}}`
}

func TestIncomplete(t *testing.T) {
	const (
		stored   = `{"mode":"managed","type":"x","name":"a"}`
		declared = `,"configuration":{"root_module":{"resources":[` + stored + `]}}`
	)
	changes := func(entries string) string { return `,"resource_changes":[` + entries + `]` }
	destroy := entry("x.a", "delete", `"before":{}`)
	deposed := strings.Replace(destroy, `"mode"`, `"deposed":"d","mode"`, 1)
	idle := entry("x.a", "no-op", `"before":{},"after":{}`)
	for name, c := range map[string]struct {
		fields string
		want   bool
	}{
		"whole":                      {stateOf(stored) + changes(idle), false},
		"the engine says so":         {stateOf(stored) + changes(idle) + `,"complete":false`, true},
		"a resource is left out":     {stateOf(stored) + changes(""), true},
		"only its deposed object":    {stateOf(stored) + changes(deposed), true},
		"beside a deposed object":    {stateOf(stored+`,{"mode":"managed","type":"x","name":"a","deposed_key":"d"}`) + changes(idle+","+deposed) + declared, false},
		"a destroy with no reason":   {stateOf(stored) + changes(destroy) + declared, true},
		"a destroy of what is gone":  {stateOf(stored) + changes(destroy), false},
		"nulls in the place of data": {stateOf("null") + changes("null,{}") + `,"deferred_changes":[null,{},{"resource_change":{}}],"output_changes":{"o":null},"action_invocations":[null]`, false},
	} {
		wantEqual(t, name, parsed(t, c.fields).Incomplete(), c.want)
	}
}

func TestWhatAPlanHolds(t *testing.T) {
	a, b, c := addr.Absolute{Address: x("a")}, addr.Absolute{Address: x("b")}, addr.Absolute{Address: x("c")}
	p := planAt(t, "", entry("x.a", "delete,create", `"before":{},"after":{}`)+","+entry("x.b", "update", `"before":{},"after":{}`))
	wantEqual(t, "replaced", []bool{p.Replaces(a), p.Replaces(b)}, []bool{true, false})
	wantEqual(t, "deleted", planAt(t, "", entry("x.a[1]", "delete", `"before":{}`)+","+entry("x.b", "forget", `"before":{}`)+","+entry("x.c", "delete,create", `"before":{},"after":{}`)).Deleted(),
		map[addr.Absolute]bool{a: true, b: true})
	wantEqual(t, "a state of outputs", parsed(t, `"output_changes":{"o":{"actions":["no-op"],"before":1,"after":1}}`).HasAnyState(), true)
	wantEqual(t, "a new output", parsed(t, `"output_changes":{"o":{"actions":["create"],"after":1}}`).HasAnyState(), false)
	wantEqual(t, "a state of data sources", parsed(t, stateOf(`{"mode":"data","type":"x","name":"a"}`)).HasAnyState(), false)

	p = parsed(t, stateOf(`{"mode":"managed","type":"x","name":"a","depends_on":["x.b","nonsense"]},{"mode":"managed","type":"x","name":"b","depends_on":["x.c","x.b"]}`))
	wantEqual(t, "dependencies", p.Dependencies(a), map[addr.Absolute]bool{b: true, c: true})

	p = parsed(t, `"configuration":{"root_module":{"resources":[null],"module_calls":{"none":null,"local":{"source":"./l"},
		"remote":{"source":"a/b/c","module":{"module_calls":{"inner":{"source":"./i"}}}}}}}`)
	wantEqual(t, "modules", p.Modules(), []Module{{"", "."}, {"module.local", "l"}, {"module.remote", ""}, {"module.remote.module.inner", ""}})
}

func TestParseState(t *testing.T) {
	got, err := ParseState([]byte(`{"resources":[
		{"module":"module.m[0]","mode":"managed","type":"x","name":"a","provider":"provider[\"h/n/p\"]","instances":[{}]},
		{"module":"module.m[1]","mode":"managed","type":"x","name":"a","provider":"provider[\"h/n/p\"]","instances":[{}]},
		{"mode":"managed","type":"x","name":"b","instances":[{}]},
		{"mode":"managed","type":"x","name":"empty","instances":[]}]}`))
	must(t, err)
	wantEqual(t, "resources", got, []Stored{{addr.Absolute{Call: "module.m", Address: x("a")}, "p"}, {Absolute: addr.Absolute{Address: x("b")}}})
}
