package golden

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
	"github.com/tfmend/tfmend/transforms/packs"
)

const byteOrderMark = "\ufeff"

func isConfiguration(name string) bool {
	_, ok := walk.Classify(path.Base(name))
	return ok
}

func isJSON(name string) bool { return strings.HasSuffix(name, ".json") }

// parse uses the engines' own parsers on the whole file, which tfmend does not.
func parse(name, text string) (*hcl.File, hcl.Diagnostics) {
	src := []byte(strings.TrimPrefix(text, byteOrderMark))
	if isJSON(name) {
		return hcljson.Parse(src, name)
	}
	return hclsyntax.ParseConfig(src, name, hcl.InitialPos)
}

func isFormatted(text string) bool {
	text = strings.TrimPrefix(text, byteOrderMark)
	return string(hclwrite.Format([]byte(text))) == text
}

// expectWellFormed checks that changed files parse, and are formatted if they were.
func expectWellFormed(t failer, input, result files) {
	t.Helper()
	for name, text := range result.changedFrom(input) {
		if !isConfiguration(name) {
			continue
		}
		if _, diags := parse(name, text); diags.HasErrors() {
			t.Errorf("the result does not parse: %v\n%s", diags, text)
		} else if !isJSON(name) && isFormatted(input[name]) && !isFormatted(text) {
			t.Errorf("%s is no longer formatted:\n%s", name, text)
		}
	}
}

// resultsIn runs the pipeline in this process, and writes nothing.
func resultsIn(t failer, dir string, request propose.Request) []rewrite.Result {
	t.Helper()
	request.Paths = []string{dir}
	proposal, err := propose.Run(context.Background(), request)
	must(t, err)
	return proposal.Results()
}

// expectPrefilterDropsNothing takes one transform at a time, so that no needle
// stands in for another's. Errors are left out: only a file that is read has any.
func expectPrefilterDropsNothing(t failer, dir string) {
	t.Helper()
	for _, name := range append(transforms.Names(), packs.Group) {
		if name == transforms.MissingMove.Name { // it compares with a commit
			continue
		}
		found := func(noPrefilter bool) []rewrite.Result {
			results := resultsIn(t, dir, propose.Request{Only: []string{name}, NoPrefilter: noPrefilter})
			return slices.DeleteFunc(append([]rewrite.Result{}, results...), func(r rewrite.Result) bool { return r.Items == nil })
		}
		if diff := cmp.Diff(found(true), found(false)); diff != "" {
			t.Errorf("the prefilter changes the results of %s (-without +with):\n%s", name, diff)
		}
	}
}
