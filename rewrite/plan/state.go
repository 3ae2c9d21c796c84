package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// storedState is the part of a state file that tfmend reads.
type storedState struct {
	Resources []struct {
		Module, Type, Name, Provider string
		Mode                         tfjson.ResourceMode
		Instances                    []struct {
			IndexKey   json.RawMessage `json:"index_key"`
			Attributes map[string]json.RawMessage
		}
	}
}

// parseStored takes no output for an empty state.
func parseStored(state []byte) (stored storedState, _ error) {
	if len(bytes.TrimSpace(state)) > 0 && json.Unmarshal(state, &stored) != nil {
		return stored, errors.New("cannot read the output of `state pull`") // the cause could quote a secret
	}
	return stored, nil
}

// Stored is a resource or a data source that a state holds, before any pending move.
type Stored struct {
	addr.Absolute
	Provider string // the last part of its source, such as null
}

var providerName = regexp.MustCompile(`provider(?:\["[^"]*/|\.)([\w-]+)`)

// ParseState reads the output of `state pull`. It keeps no value and no instance key.
func ParseState(state []byte) (resources []Stored, _ error) {
	stored, err := parseStored(state)
	seen := map[addr.Absolute]bool{}
	for _, r := range stored.Resources {
		resource := Stored{Absolute: resourceAt(r.Module, r.Mode, r.Type, r.Name)}
		if match := providerName.FindStringSubmatch(r.Provider); match != nil {
			resource.Provider = match[1]
		}
		if len(r.Instances) > 0 && !seen[resource.Absolute] {
			seen[resource.Absolute] = true
			resources = append(resources, resource)
		}
	}
	return resources, err
}
