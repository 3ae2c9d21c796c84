package plan

import (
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
		"tag":          {before: `"tags":{"a":"1","P":"y"},"tags_all":{"P":"y"}`, after: `"tags":{"a":"1"},"tags_all":{}`, paths: []string{`tags["P"]`}},
		"odd key":      {before: `"tags":{"${a}\"":"y"}`, after: `"tags":null`, paths: []string{`tags["$${a}\""]`}},
		"list block":   {before: `"scaling":[{"size":3}]`, after: `"scaling":[{"size":1}]`, paths: []string{"scaling[0].size"}},
		"longer list":  {before: `"scaling":[{"size":3}]`, after: `"scaling":[]`, paths: []string{"scaling"}},
		"sets":         {before: `"rule":[{"port":1}],"groups":["a"]`, after: `"rule":[{"port":2}],"groups":["b"]`, paths: []string{"groups", "rule"}},
		"nested":       {before: `"spec":{"size":1,"etag":"a"}`, after: `"spec":{"size":2,"etag":"b"}`, paths: []string{"spec.size"}},
		"computed":     {before: `"arn":"a","zone":"z","id":"1"`, after: `"arn":"b"`, more: `,"after_unknown":{"zone":true,"id":true}`},
		"unknown":      {before: `"name":"a"`, more: `,"after_unknown":{"name":true}`, doubtful: []string{"name"}},
		"null or none": {before: `"tags":{}`, after: `"tags":null`, doubtful: []string{"tags"}},
		"secret keys":  {before: `"tags":{"k":"1"}`, after: `"tags":{}`, more: `,"before_sensitive":{"tags":true}`, paths: []string{"tags"}},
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
