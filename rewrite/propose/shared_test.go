package propose

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite"
)

func TestTheFirstModuleOfTheRunReportsAnAddressThatMayMeanSeveral(t *testing.T) {
	const moved = "resource \"terraform_data\" \"a\" {}\nmoved {\n  from = null_resource.a\n  to   = terraform_data.a\n}\n"
	testtree.Parse("-- a/main.tf --\n" + moved + "-- b/main.tf --\n" + job + "-- c/main.tf --\n" + job + "-- run.sh --\ncd $D; terraform taint null_resource.a\n").Enter(t)
	for excluded, want := range map[string]string{"none": "a", "a": "b"} {
		proposal, err := Run(t.Context(), Request{With: []string{"script-addresses"}, Exclude: []string{excluded}})
		must(t, err)
		var got string
		for _, result := range proposal.Modules() {
			if slices.ContainsFunc(result.Changes, func(c rewrite.Change) bool { return c.IsScript }) {
				got += filepath.Base(result.Dir)
			}
		}
		if got != want {
			t.Errorf("with %s excluded, the script is changed by %q, want %q", excluded, got, want)
		}
	}
}

func TestAnEditOfALinkedFileCarriesTheFindingsOfAllItsModules(t *testing.T) {
	testtree.Parse("-- a/main.tf --\n" + job + "-- a/out.tf --\n" + usesA + "-- b/main.tf --\n" + job + "-- b/out.tf --\n-> ../a/out.tf\n").Enter(t)
	proposal, err := Run(t.Context(), Request{})
	must(t, err)
	result := proposal.Results()[0]
	got := result.ChangeOf(filepath.Join("a", "out.tf")).Replacements[0].Findings
	if diff := cmp.Diff([]rewrite.ItemID{result.Items[0].ID, result.Items[1].ID}, got); diff != "" {
		t.Error(diff)
	}
}
