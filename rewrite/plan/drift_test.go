package plan

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

const serviceSchema = `{"format_version":"1.0","provider_schemas":{"p":{"resource_schemas":{"x":{"block":{
	"attributes":{
		"id":{"type":"string","optional":true,"computed":true},
		"arn":{"type":"string","computed":true},
		"zone":{"type":"string","optional":true,"computed":true},
		"name":{"type":"string","optional":true},
		"groups":{"type":["set","string"],"optional":true},
		"tags":{"type":["map","string"],"optional":true},
		"tags_all":{"type":["map","string"],"optional":true,"computed":true},
		"spec":{"optional":true,"nested_type":{"nesting_mode":"single","attributes":{
			"size":{"type":"number","optional":true},"etag":{"type":"string","computed":true}}}}},
	"block_types":{
		"scaling":{"nesting_mode":"list","block":{"attributes":{"size":{"type":"number","optional":true}}}},
		"rule":{"nesting_mode":"set","block":{"attributes":{"port":{"type":"number","optional":true}}}}}}}}}}}`

func TestDriftPaths(t *testing.T) {
	types, err := ParseTypes([]byte(serviceSchema), nil)
	must(t, err)
	for name, c := range map[string]struct {
		before, after, more string
		paths, doubtful     []string
	}{
		"tag":                   {before: `"tags":{"a":"1","P":"y"},"tags_all":{"P":"y"}`, after: `"tags":{"a":"1"},"tags_all":{}`, paths: []string{`tags["P"]`}},
		"odd key":               {before: `"tags":{"${a}\"":"y"}`, after: `"tags":null`, paths: []string{`tags["$${a}\""]`}},
		"list block":            {before: `"scaling":[{"size":3}]`, after: `"scaling":[{"size":1}]`, paths: []string{"scaling[0].size"}},
		"longer list":           {before: `"scaling":[{"size":3}]`, after: `"scaling":[]`, paths: []string{"scaling"}},
		"sets":                  {before: `"rule":[{"port":1}],"groups":["a"]`, after: `"rule":[{"port":2}],"groups":["b"]`, paths: []string{"groups", "rule"}},
		"nested":                {before: `"spec":{"size":1,"etag":"a"}`, after: `"spec":{"size":2,"etag":"b"}`, paths: []string{"spec.size"}},
		"computed":              {before: `"arn":"a","zone":"z","id":"1"`, after: `"arn":"b"`, more: `,"after_unknown":{"zone":true,"id":true}`},
		"unknown":               {before: `"name":"a"`, more: `,"after_unknown":{"name":true}`, doubtful: []string{"name"}},
		"null or none":          {before: `"tags":{}`, after: `"tags":null`, doubtful: []string{"tags"}},
		"a new map":             {before: `"tags":null`, after: `"tags":{"k":"1"}`, paths: []string{`tags["k"]`}},
		"new secret keys":       {before: `"tags":{}`, after: `"tags":{"k":"1"}`, more: `,"after_sensitive":{"tags":true}`, paths: []string{"tags"}},
		"a first element":       {before: `"groups":[]`, after: `"groups":["a"]`, paths: []string{"groups"}},
		"a new object":          {before: `"spec":null`, after: `"spec":{"size":1}`, paths: []string{"spec"}},
		"a new member":          {before: `"spec":{"etag":"a"}`, after: `"spec":{"etag":"a","size":1}`, paths: []string{"spec"}},
		"optional, computed":    {before: `"zone":"a"`, after: `"zone":"b"`, paths: []string{"zone"}},
		"a set, partly unknown": {before: `"rule":[{"port":1}]`, after: `"rule":[{}]`, more: `,"after_unknown":{"rule":[{"port":true}]}`, doubtful: []string{"rule"}},
		"a longer set":          {before: `"rule":[{"port":1}]`, after: `"rule":[{},{}]`, more: `,"after_unknown":{"rule":[{"port":true}]}`, paths: []string{"rule"}},
		"secret keys":           {before: `"tags":{"k":"1"}`, after: `"tags":{}`, more: `,"before_sensitive":{"tags":true}`, paths: []string{"tags"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := planAt(t, "", entry("x.a", "update", `"before":{`+c.before+`},"after":{`+c.after+`}`+c.more))
			got, err := p.Drift(types, addr.Absolute{Address: x("a")})
			must(t, err)
			wantEqual(t, "drift", got, Drift{Paths: paths(c.paths...), Doubtful: paths(c.doubtful...), Changing: true})
		})
	}

	replaced := planAt(t, "", entry("x.a", "delete,create", `"before":{"name":"a","groups":["g"]},"after":{},"replace_paths":[["name"]]`))
	got, err := replaced.Drift(types, addr.Absolute{Address: x("a")})
	must(t, err)
	wantEqual(t, "replacement", got.Paths, paths("name"))

	_, err = replaced.Drift(&Types{}, addr.Absolute{Address: x("a")})
	wantError(t, err, "x.a", "no schema")
}

func TestDriftOfInstances(t *testing.T) {
	types, err := ParseTypes([]byte(serviceSchema), nil)
	must(t, err)
	const renamed = `"before":{"name":"a"},"after":{"name":"b"}`
	for name, c := range map[string]struct {
		entry string
		want  Drift
	}{
		"a map that is not there": {entry("x.a", "update", `"before":{"tags":{"k":"1"}},"after":{"tags":"k"}`), Drift{Paths: paths("tags"), Changing: true}},
		"a replacement":           {entry("x.a", "delete,create", renamed+`,"replace_paths":[["name"]]`), Drift{Paths: paths("name"), Changing: true}},
		"another resource":        {entry("x.b", "update", renamed), Drift{}},
		"a deposed object":        {strings.Replace(entry("x.a", "update", renamed), `"mode"`, `"deposed":"d","mode"`, 1), Drift{}},
		"only a type forces it":   {entry("x.a", "delete,create", `"before":{"name":"a","zone":"z"},"after":{"name":"a","zone":"z"},"replace_paths":[["name"]]`), Drift{Doubtful: paths("name"), Changing: true}},
		"a computed value forces it": {
			entry("x.a", "delete,create", `"before":{"zone":"z"},"after":{},"after_unknown":{"zone":true},"replace_paths":[["zone"]]`), Drift{Doubtful: paths("zone"), Changing: true},
		},
	} {
		got, err := planAt(t, "", c.entry).Drift(types, addr.Absolute{Address: x("a")})
		must(t, err)
		wantEqual(t, name, got, c.want)
	}
}

func TestDriftTakesDynamicTypesFromTheState(t *testing.T) {
	const schema = `{"format_version":"1.0","provider_schemas":{"p":{"resource_schemas":{"x":{"block":{"attributes":{"v":{"type":"dynamic","optional":true}}}}}}}}`
	for _, c := range []struct{ key, indexKey, stored, value, want string }{
		{"", "", `"dynamic"`, `{"k":[N]}`, "v.k[0]"},
		{"", "", `"dynamic"`, `{"a b":N}`, "v"},
		{"", "", `["map","number"]`, `{"k":N}`, `v["k"]`},
		{"[0]", `"index_key":0,`, `["list",["map","number"]]`, `[{"k":N}]`, `v[0]["k"]`},
		{`[\"a\"]`, `"index_key":"a",`, `["object",{"o":["map","number"]}]`, `{"o":{"k":N}}`, `v.o["k"]`},
		{"", "", `["tuple",[["map","number"]]]`, `[{"k":N}]`, `v[0]["k"]`},
	} {
		types, err := ParseTypes([]byte(schema), []byte(`{"resources":[{"mode":"managed","type":"x","name":"a","instances":[{`+c.indexKey+`"attributes":{"v":{"type":`+c.stored+`}}}]}]}`))
		must(t, err)
		change := entry("x.a", "update", `"before":{"v":`+strings.ReplaceAll(c.value, "N", "1")+`},"after":{"v":`+strings.ReplaceAll(c.value, "N", "2")+`}`)
		got, err := planAt(t, "", strings.Replace(change, "x.a", "x.a"+c.key, 1)).Drift(types, addr.Absolute{Address: x("a")})
		must(t, err)
		wantEqual(t, c.stored, got.Paths, paths(c.want))
	}
}
