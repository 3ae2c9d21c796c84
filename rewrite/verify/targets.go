package verify

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/propose"
)

// Target is a deployment whose plan a proposal may change.
type Target struct {
	deployment.Deployment
	Modules  []rewrite.Result // the changed modules in or below it
	Obstacle string           // why it cannot be planned, as a clause with the next step, or ""
	Before   Attempt          // the plan of the code as it is
}

// Reach is what a proposal's changes lead to.
type Reach struct {
	Targets   []*Target // ordered by directory
	Excluded  []string  // the names of the roots that the user leaves out
	Unreached []rewrite.Result
}

// FindReach finds the roots that call a changed module, or are one. Each plan gets planArgs.
func FindReach(proposer *propose.Proposer, proposal propose.Proposal, planArgs []string) Reach {
	changed := proposer.ChangedModules(proposal)
	index := proposer.Deployments
	var reach Reach
	modulesOf := map[string][]rewrite.Result{}
	for _, result := range changed {
		roots := slices.DeleteFunc(append([]string{result.Dir}, index.Ancestors(result.Dir)...), func(dir string) bool { return !index.IsRoot(dir) })
		for _, root := range roots {
			modulesOf[root] = append(modulesOf[root], result)
		}
		if len(slices.DeleteFunc(roots, proposer.Excludes)) == 0 {
			reach.Unreached = append(reach.Unreached, result)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(modulesOf)) {
		if proposer.Excludes(dir) {
			reach.Excluded = append(reach.Excluded, index.Show(dir))
			continue
		}
		program := cmp.Or(proposer.Request().Engine, string(index.Engine(dir)))
		t := &Target{Deployment: deployment.Deployment{Dir: dir, Name: index.Show(dir), Program: program, Args: planArgs}, Modules: modulesOf[dir]}
		if !index.IsInUse(dir) {
			t.Obstacle = "it is not initialised, has no state, and no root calls it. If it is a root, run `" + program + " init` there; if not, --exclude it"
		}
		reach.Targets = append(reach.Targets, t)
	}
	return reach
}

// Plannable returns the targets that have no obstacle.
func (r Reach) Plannable() []*Target {
	return slices.DeleteFunc(slices.Clone(r.Targets), func(t *Target) bool { return t.Obstacle != "" })
}

// CallsOf returns the call paths by which a plan of the target reaches a directory.
func (t *Target) CallsOf(made *plan.Plan, dir string) (paths []addr.CallPath) {
	for _, m := range made.Modules() {
		if m.Dir != "" && t.resolve(m.Dir) == dir {
			paths = append(paths, m.Path)
		}
	}
	return paths
}

// resolve turns a path that the engine gives into one such as the walk gives.
func (t *Target) resolve(relative string) string {
	path := filepath.Join(t.Dir, relative)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
