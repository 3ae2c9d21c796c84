package report

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tfmend/tfmend/golden/enginetest"
	"github.com/tfmend/tfmend/rewrite"
)

func TestSARIFMatchesItsSchema(t *testing.T) {
	path := filepath.Join(enginetest.Need(t), "sarif.json")
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, results := range [][]rewrite.Result{nil, sample(), awkwardResults()} {
		doc, err := jsonschema.UnmarshalJSON(strings.NewReader(render(t, "sarif", results)))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(doc); err != nil {
			t.Error(err)
		}
	}
}

// reviewdog drops the fields that it does not know, so getting all back shows that it read them.
func TestReviewdogReadsEveryField(t *testing.T) {
	enginetest.Need(t, "reviewdog")
	cmd := exec.Command("reviewdog", "-f=rdjson", "-reporter=rdjson", "-filter-mode=nofilter")
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(render(t, "rdjson", sample()))
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var got rdResult
	if err := json.Unmarshal(out, &got); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	want := decode[rdResult](t, "rdjson", sample())
	// It spells that one field in camel case on the way out.
	if diff := cmp.Diff(want.Diagnostics, got.Diagnostics, cmpopts.IgnoreFields(rdDiagnostic{}, "Original")); diff != "" {
		t.Error(diff)
	}
}
