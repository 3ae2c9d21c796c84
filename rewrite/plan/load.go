package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const howToMakeOne = "make one with `terraform plan -out=tfplan && terraform show -json tfplan > plan.json` (or the same with tofu)"

const wrapperAdvice = ", such as a wrapper's log lines. Run the engine without the wrapper (terraform_wrapper: false in setup-terraform), or keep stderr out of the file"

// planStart is how the engines begin a plan.
const planStart = `{"format_version"`

// Load reads the output of `terraform show -json PLANFILE`.
func Load(path string) (*Plan, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; a plan in JSON is needed: %s", err, howToMakeOne)
	}
	p, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; %s", path, err, howToMakeOne)
	}
	return p, nil
}

// Parse reads a plan in JSON. It never passes on a decoder's error, which could quote a secret.
func Parse(data []byte) (*Plan, error) {
	// Windows PowerShell redirects output as UTF-16, with a byte order mark.
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("is empty, not a plan")
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, errors.New("is a binary plan file, not a plan in JSON")
	}
	var keys map[string]json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.Decode(&keys) != nil {
		isLogFirst := !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && bytes.Contains(data, []byte(`"format_version"`))
		if isLogFirst || bytes.Contains(data, []byte("\n"+planStart)) {
			return nil, errors.New("has other text before the JSON" + wrapperAdvice)
		}
		return nil, errors.New("is not a complete JSON object, so not a plan in JSON")
	}
	rest := bytes.TrimSpace(data[decoder.InputOffset():])
	switch {
	case keys["format_version"] == nil && bytes.Contains(rest, []byte(`"planned_values"`)): // a log in JSON
		return nil, errors.New("has other text before the JSON" + wrapperAdvice)
	case keys["@level"] != nil:
		return nil, errors.New("is the log that `plan -json` prints, not a plan")
	case keys["encrypted_data"] != nil:
		return nil, errors.New("is an encrypted plan or state file, not a plan in JSON")
	case keys["lineage"] != nil, keys["values"] != nil:
		return nil, errors.New("is a state, not a plan")
	case keys["format_version"] == nil, keys["planned_values"] == nil && keys["resource_changes"] == nil && keys["errored"] == nil:
		return nil, errors.New("is JSON, but not a plan")
	case isAnotherPlan(rest):
		return nil, errors.New("goes on after its first plan, and each root module needs a file of its own")
	case len(rest) > 0:
		return nil, errors.New("has other text after the JSON" + wrapperAdvice)
	}
	var raw tfjson.Plan
	raw.UseJSONNumber(true) // a float would make large numbers equal
	if raw.UnmarshalJSON(data) != nil {
		if raw.FormatVersion != "" {
			return nil, fmt.Errorf("has plan format version %q, and this tfmend reads %s", raw.FormatVersion, tfjson.PlanFormatVersionConstraints)
		}
		return nil, errors.New("does not have the structure of a plan")
	}
	return newPlan(&raw, string(keys["errored"]) == "true"), nil
}

// isAnotherPlan tells a second plan from a log line, which may repeat the first.
func isAnotherPlan(rest []byte) bool {
	var keys map[string]json.RawMessage
	return json.NewDecoder(bytes.NewReader(rest)).Decode(&keys) == nil && keys["format_version"] != nil
}
