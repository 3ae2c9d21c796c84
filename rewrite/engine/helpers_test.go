package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/plan"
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

func wantDifferences(t *testing.T, before, after *plan.Plan, allowed plan.Allowed, want ...string) {
	t.Helper()
	found, err := plan.Compare(before, after, allowed)
	must(t, err)
	var got []string
	for _, d := range found {
		got = append(got, d.String())
	}
	wantEqual(t, "differences", got, want)
}

func paths(written ...string) (parsed []addr.Path) {
	for _, text := range written {
		parsed = append(parsed, addr.MustParsePath(text))
	}
	return parsed
}

func at(address string) addr.Absolute {
	parsed, _ := addr.ParseAbsolute(address)
	return parsed
}

func in(program, dir string, args ...string) deployment.Deployment {
	return deployment.Deployment{Root: deployment.Root{Dir: dir}, Program: program, Args: args}
}
