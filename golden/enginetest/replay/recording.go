package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// answer is the engine's standard output, or its error output if it fails.
type answer struct {
	text             string
	fails, savesPlan bool
}

// A recording is a txtar archive with a file for each question. These lines may start an answer.
const (
	savesPlanLine = "(saves a plan)\n"
	failsLine     = "(fails)\n"
)

// read takes a missing file for a test that asks nothing.
func read(path string) (map[string]answer, error) {
	answers := map[string]answer{}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return answers, nil
	}
	for _, f := range txtar.Parse(data).Files {
		var a answer
		a.text, a.savesPlan = strings.CutPrefix(string(f.Data), savesPlanLine)
		a.text, a.fails = strings.CutPrefix(a.text, failsLine)
		answers[f.Name] = a
	}
	return answers, err
}

func write(path string, answers map[string]answer) error {
	if len(answers) == 0 {
		return os.RemoveAll(path)
	}
	archive := &txtar.Archive{Comment: []byte("Written by go test -record.\n")}
	for _, question := range slices.Sorted(maps.Keys(answers)) {
		a := answers[question]
		if a.fails {
			a.text = failsLine + a.text
		}
		if a.savesPlan {
			a.text = savesPlanLine + a.text
		}
		archive.Files = append(archive.Files, txtar.File{Name: question, Data: []byte(a.text)})
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, txtar.Format(archive), 0o644)
}

const topPlaceholder = "$TOP"

var providerHost = regexp.MustCompile(`\b[a-z][a-z.]*\.[a-z]+/(hashicorp|builtin)/`)

// portable takes the test's directory and the providers' hosts out of a text.
func (r *Runner) portable(text string) string {
	return providerHost.ReplaceAllString(strings.ReplaceAll(text, filepath.ToSlash(r.top), topPlaceholder), "example.com/$1/")
}

const largestAnswer = 32 << 10

// compact drops the bulky parts of a JSON answer that tfmend does not read.
func compact(out []byte) (string, error) {
	var top map[string]json.RawMessage
	if json.Unmarshal(out, &top) != nil {
		return string(out), nil //nolint:nilerr // not every command answers in JSON
	}
	delete(top, "planned_values")
	delete(top, "relevant_attributes")
	if schemas := top["provider_schemas"]; schemas != nil {
		var err error
		top["provider_schemas"], err = resourceSchemas(schemas)
		if err != nil {
			return "", err
		}
	}
	out, err := json.Marshal(top)
	if len(out) > largestAnswer {
		return "", fmt.Errorf("an answer of %d bytes is too large to record; use fewer resources, or a smaller provider", len(out))
	}
	return string(out), err
}

var description = regexp.MustCompile(`,?"description(_kind)?":"(\\.|[^"\\])*"`)

// resourceSchemas keeps only the schemas of managed resources, without their descriptions.
func resourceSchemas(all []byte) ([]byte, error) {
	var providers map[string]struct {
		Resources json.RawMessage `json:"resource_schemas,omitempty"`
	}
	if err := json.Unmarshal(all, &providers); err != nil {
		return nil, err
	}
	kept, err := json.Marshal(providers)
	return bytes.ReplaceAll(description.ReplaceAll(kept, nil), []byte(`{,"`), []byte(`{"`)), err
}
