package state

import (
	"encoding/json"
	"errors"
	"strconv"
)

// The resource types before and after the conversion.
const (
	oldType = "null_resource"
	newType = "terraform_data"
)

var errInstance = errors.New("it is stored in a form that tfmend does not know. Apply the old code with a current null provider, and pull the state again")

// dynamic is how a state stores an attribute that can have any type, and a key in a path.
type dynamic struct {
	Value json.RawMessage `json:"value"`
	Type  json.RawMessage `json:"type"`
}

// pathStep is a step of the path to a sensitive value.
type pathStep struct {
	Type  string          `json:"type"`
	Value json.RawMessage `json:"value"`
}

// convertInstance gives a null_resource's instance the attributes of a terraform_data. Its
// taint, its deposed key, its dependencies and create_before_destroy stay.
func convertInstance(instance object, at key) error {
	var attributes object
	var id string
	var triggers map[string]*string
	var version int
	var sensitive [][]pathStep
	if errors.Join(instance.get("attributes", &attributes), attributes.get("id", &id), attributes.get("triggers", &triggers),
		instance.get("schema_version", &version), instance.get("sensitive_attributes", &sensitive)) != nil || attributes["id"] == nil || version != 0 {
		return errInstance
	}
	for name := range attributes {
		if name != "id" && name != "triggers" {
			return errInstance
		}
	}
	converted := object{"id": attributes["id"], "input": nil, "output": nil, "triggers_replace": nil}
	if triggers != nil {
		types := map[string]string{}
		for name := range triggers {
			types[name] = "string"
		}
		converted["triggers_replace"] = encode(dynamic{attributes["triggers"], encode([]json.RawMessage{encode("object"), encode(types)})})
	}
	instance["attributes"] = encode(converted)

	for _, path := range sensitive {
		if !convertPath(path) {
			return errInstance
		}
	}
	if sensitive != nil {
		instance["sensitive_attributes"] = encode(sensitive)
	}
	delete(instance, "private") // the null provider's own
	delete(instance, "index_key")
	switch at.kind {
	case numberKey:
		instance["index_key"] = json.RawMessage(at.text)
	case stringKey:
		instance["index_key"] = encode(at.text)
	}
	return nil
}

// convertPath turns a key of the map triggers into an attribute of the object triggers_replace.
func convertPath(path []pathStep) (ok bool) {
	var attribute string
	if len(path) == 0 || json.Unmarshal(path[0].Value, &attribute) != nil || attribute != "triggers" {
		return len(path) < 2
	}
	path[0].Value = encode("triggers_replace")
	if len(path) == 2 && path[1].Type == "index" {
		var index dynamic
		if json.Unmarshal(path[1].Value, &index) != nil || index.Value == nil {
			return false
		}
		path[1] = pathStep{"get_attr", index.Value}
	}
	return len(path) <= 2
}

func keyIn(instance object) (key, error) {
	var text string
	var number int
	switch raw := instance["index_key"]; {
	case raw == nil, string(raw) == "null":
		return key{}, nil
	case json.Unmarshal(raw, &text) == nil:
		return key{stringKey, text}, nil
	case json.Unmarshal(raw, &number) == nil:
		return key{numberKey, strconv.Itoa(number)}, nil
	}
	return key{}, errInstance
}
