package golden

import (
	"fmt"
	"testing"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
)

// rootsWithWorkflows has a workflow for each root, whose command may mean any of them.
func rootsWithWorkflows(n int) files {
	all := files{}
	for i := range n {
		all[fmt.Sprintf("r%d/main.tf", i)] = resource("a", "triggers = { k = 1 }")
		all[fmt.Sprintf("ci/r%d.yml", i)] = fmt.Sprintf("- run: terraform apply -replace=null_resource.a\n  working-directory: r%d\n", i)
	}
	return all
}

func TestScriptsCostLinearAllocations(t *testing.T) {
	allocations := func(n int) float64 {
		dir := tempDir(t)
		rootsWithWorkflows(n).write(t, dir)
		return testing.AllocsPerRun(1, func() {
			if changed := rewrite.ChangedFiles(resultsIn(t, dir, propose.Request{With: []string{"script-addresses"}})); changed != 2*n {
				t.Fatalf("%d files change, want %d", changed, 2*n)
			}
		})
	}
	if small, large := allocations(25), allocations(100); large > 4.5*small {
		t.Errorf("four times the roots take %.0f allocations instead of %.0f", large, small)
	}
}
