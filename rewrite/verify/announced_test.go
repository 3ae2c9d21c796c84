package verify

import (
	"slices"
	"testing"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/target"
)

func TestOnlyAResourceThatWasThereNeedsAState(t *testing.T) {
	made, err := plan.Parse([]byte(planOf()))
	must(t, err)
	marker := addr.Resource("t", "marker")
	items := []rewrite.Item{
		{Applied: true, Address: addr.Resource("t", "a"), Effects: rewrite.Effects{Creates: []addr.Address{marker}}},
		{Applied: true, Address: marker},
		{Applied: true, Address: addr.Variable("v")},
	}
	var got []string
	for _, fix := range fixesIn(&target.Target{Modules: []rewrite.Result{{Dir: ".", Items: items}}}, made) {
		got = append(got, fix.resource.String())
	}
	if !slices.Equal(got, []string{"t.a", "", ""}) {
		t.Errorf("the fixes are about %q", got)
	}
}
