package main

import (
	"encoding/json"
	"errors"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
)

func TestTable(t *testing.T) {
	var schemas tfjson.ProviderSchemas
	var deprecated notices
	text := []byte(`{"format_version": "1.0", "provider_schemas": {"p": {
		"resource_schemas": {"p_r": {"block": {
			"attributes": {"tags": {"type": ["map", "string"], "deprecated": true, "deprecation_message": "Go."}, "any": {"type": "dynamic"}},
			"block_types": {"login": {"nesting_mode": "set", "block": {"attributes": {"key": {"type": "string", "sensitive": true}}}}}}}},
		"data_source_schemas": {"p_d": {"block": {
			"attributes": {"login": {"nested_type": {"nesting_mode": "single", "attributes": {"key": {"type": "string", "sensitive": true}}}}}}}}}}}`)
	if err := errors.Join(json.Unmarshal(text, &schemas), json.Unmarshal(text, &deprecated)); err != nil {
		t.Fatal(err)
	}
	want := `#	{"kinds":{"string":["key"]},"sensitive":["key"],"holdsSensitive":true}
data.p_d.*	{"kinds":{"object":["login"]},"nested":{"login":"#"},"holdsSensitive":true}
deprecated p_r.*	[{"path":["tags"],"message":"Go."}]
p_r.*	{"kinds":{"":["any"],"list":["login"],"map":["tags"]},"ofStrings":["tags"],"blocks":["login"],"nested":{"login":"#"},"deprecated":["tags"],"holdsSensitive":true}
versions	{"p":"1.0.0"}
`
	got := regexp.MustCompile(`#\w+`).ReplaceAllString(tableOf(schemas, deprecated, map[string]string{"p": "1.0.0"}), "#")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
