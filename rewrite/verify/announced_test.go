package verify

import (
	"slices"
	"testing"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/target"
)

func TestAnAnnouncedUpdateHidesNoDrift(t *testing.T) {
	service, other := addr.Resource("t", "service"), addr.Resource("t", "other")
	fix := func(on addr.Address, grade rewrite.Grade, updates ...addr.Address) placedFix {
		return placedFix{Item: rewrite.Item{Grade: grade, Effects: rewrite.Effects{Updates: updates}}, resource: addr.Absolute{Address: on}}
	}
	redeploy := fix(service, rewrite.GradeReview, service)
	for _, c := range []struct {
		name    string
		second  placedFix
		allowed bool
	}{
		{"a safe fix", fix(service, rewrite.GradeSafe), true},
		{"a fix that may show drift", fix(service, rewrite.GradeReview), false},
		{"one on another resource", fix(other, rewrite.GradeReview), true},
	} {
		if got := announced([]placedFix{redeploy, c.second}).Updates[addr.Absolute{Address: service}]; got != c.allowed {
			t.Errorf("beside %s, the update is allowed: %v", c.name, got)
		}
	}
}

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
