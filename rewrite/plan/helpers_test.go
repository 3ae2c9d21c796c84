package plan

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o755))
	return path
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func wantDifferences(t *testing.T, before, after *Plan, allowed Allowed, want ...string) {
	t.Helper()
	found, err := Compare(before, after, allowed)
	must(t, err)
	var got []string
	for _, d := range found {
		got = append(got, d.String())
	}
	wantEqual(t, "differences", got, want)
}

// entry writes a resource change of the root module. The address may be "old>new".
func entry(address, actions, rest string) string {
	previous, current, moved := strings.Cut(address, ">")
	if !moved {
		previous, current = "", address
	}
	mode := "managed"
	name, isData := strings.CutPrefix(addr.WithoutKeys(current), "data.")
	if isData {
		mode = "data"
	}
	resourceType, name, _ := strings.Cut(name, ".")
	return `{"address":"` + current + `","previous_address":"` + previous + `","mode":"` + mode + `","type":"` + resourceType +
		`","name":"` + name + `","provider_name":"p","change":{"actions":["` + strings.ReplaceAll(actions, ",", `","`) + `"],` + rest + `}}`
}

func planAt(t *testing.T, timestamp, entries string) *Plan {
	t.Helper()
	p, err := Parse([]byte(`{"format_version":"1.2","timestamp":"` + timestamp + `","resource_changes":[` + entries + `]}`))
	must(t, err)
	return p
}

// parsed reads a plan with some fields.
func parsed(t *testing.T, fields string) *Plan {
	t.Helper()
	p, err := Parse([]byte(`{"format_version":"1.2","planned_values":{},` + fields + `}`))
	must(t, err)
	return p
}

// x returns the address of a resource of the type that the tests use.
func x(name string) addr.Address { return addr.Resource("x", name) }

func inRoot(name string) addr.Absolute { return addr.Absolute{Address: x(name)} }

func paths(written ...string) (parsed []addr.Path) {
	for _, text := range written {
		parsed = append(parsed, addr.MustParsePath(text))
	}
	return parsed
}
