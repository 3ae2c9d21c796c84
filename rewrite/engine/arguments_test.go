package engine

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/deployment"
)

func TestWithRenamedVariable(t *testing.T) {
	t.Setenv("TF_VAR_a", "1")
	const given = "-var a=2 --var=a=3 -var ab=4 -var-file a=5"
	d := deployment.Deployment{Args: strings.Fields(given)}
	renamed := WithRenamedVariable(d, "a", "b")
	if got := strings.Join(renamed.Args, " "); got != "-var b=2 -var=b=3 -var ab=4 -var-file a=5" || !slices.Equal(renamed.Env, []string{"TF_VAR_b=1"}) {
		t.Errorf("got %s with %v", got, renamed.Env)
	}
	if strings.Join(d.Args, " ") != given {
		t.Errorf("the first plan's arguments have become %v", d.Args)
	}
}
