// Package target turns the roots that reach some modules into deployments that
// can be planned: one for each root block and workspace. It then runs the engine on many at once.
package target

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/propose"
)

// Selection is what the user says about the plans.
type Selection struct {
	PlanArgs   []string
	Workspaces []string // nil for all
}

// Target is a deployment, with the modules of interest that it reaches.
type Target struct {
	deployment.Deployment
	Modules  []rewrite.Result
	Obstacle string  // why it cannot be planned, as a clause with the next step, or ""
	Before   Attempt // the plan of the code as it is
	Notes    []string

	settings config.Root
	isListed bool // its workspace is settled
}

// LeftOut is a deployment that is not planned, for a reason that does not weaken a proof of the others.
type LeftOut struct {
	Name, Why string
	Modules   []rewrite.Result // whose fixes stay untried in a state that holds them
}

// Reach is the deployments that some modules lead to.
type Reach struct {
	Targets []*Target // ordered by directory
	LeftOut []LeftOut

	modules   []rewrite.Result
	proposer  *propose.Proposer
	selection Selection
}

// Find returns a target for each root and unit that reaches one of the modules, or
// may. It runs nothing, so each stands for all its workspaces until Planner.ListWorkspaces.
func Find(proposer *propose.Proposer, modules []rewrite.Result, selection Selection) (*Reach, error) {
	index := proposer.Deployments
	reach := &Reach{modules: modules, proposer: proposer, selection: selection}
	modulesOf, unresolved := map[deployment.Root][]rewrite.Result{}, map[string]*Target{}
	for _, result := range modules {
		for _, root := range index.Roots(result.Dir) {
			modulesOf[root] = append(modulesOf[root], result)
		}
		for _, caller := range index.UnresolvedCallers(result.Dir) {
			if unresolved[caller.Dir] == nil {
				d := deployment.Deployment{Root: deployment.Root{Dir: caller.Dir}, Name: index.Show(caller.Dir)}
				unresolved[caller.Dir] = &Target{Deployment: d, Obstacle: caller.Why + ". Compare its plans with `tfmend verify`, or --exclude it", isListed: true}
			}
			unresolved[caller.Dir].Modules = append(unresolved[caller.Dir].Modules, result)
		}
		if place := index.StacksComponent(result.Dir); place != "" {
			d := deployment.Deployment{Root: deployment.Root{Dir: result.Dir}, Name: place}
			reach.Targets = append(reach.Targets, &Target{Deployment: d, Modules: []rewrite.Result{result}, Obstacle: "tfmend cannot plan a Stacks component", isListed: true})
		}
	}
	for root, reached := range modulesOf {
		targets, err := reach.targetsAt(root, reached)
		if err != nil {
			return nil, err
		}
		reach.Targets = append(reach.Targets, targets...)
	}
	reach.Targets = slices.AppendSeq(reach.Targets, maps.Values(unresolved))
	slices.SortStableFunc(reach.Targets, func(a, b *Target) int { return cmp.Or(cmp.Compare(a.Dir, b.Dir), cmp.Compare(a.Obstacle, b.Obstacle)) })
	reach.Targets = slices.DeleteFunc(reach.Targets, func(t *Target) bool {
		if proposer.Excludes(t.Dir) {
			reach.LeftOut = append(reach.LeftOut, LeftOut{Name: t.Name, Why: "excluded, so not planned"})
		}
		return proposer.Excludes(t.Dir)
	})
	return reach, nil
}

// targetsAt returns a target for each root block that matches a root, or one if none does.
func (r *Reach) targetsAt(root deployment.Root, modules []rewrite.Result) (targets []*Target, _ error) {
	index := r.proposer.Deployments
	blocks, err := r.proposer.RootBlocks(root.Dir)
	if len(blocks) == 0 {
		blocks = []config.Root{{}}
	}
	for _, block := range blocks {
		t := &Target{Modules: modules, settings: block, Deployment: deployment.Deployment{
			Root: root, Name: index.Show(root.Dir), Engine: index.Engine(root.Dir), Program: r.proposer.ChosenProgram(root.Dir),
			DataDir: config.Fill(block.DataDir, root.Dir, ""), Args: r.selection.PlanArgs,
		}}
		if !root.IsUnit {
			t.Program = cmp.Or(t.Program, string(t.Engine))
		}
		if !index.IsInUse(t.Deployment) {
			t.Obstacle = "it is not initialised, has no state, and no root calls it. If it is a root, run `" + t.Program + " init` there; if not, --exclude it"
		}
		if t.DataDir == "" && index.HasPartialBackend(t.Deployment) {
			t.Notes = []string{"its backend block is partial, so only the initialised backend was planned. Give each other one a root block with a data_dir"}
		}
		targets = append(targets, t)
	}
	return targets, err
}

// Plannable returns the targets that have no obstacle.
func (r *Reach) Plannable() []*Target {
	return slices.DeleteFunc(slices.Clone(r.Targets), func(t *Target) bool { return t.Obstacle != "" })
}

// Unreached returns the modules that no target reaches.
func (r *Reach) Unreached() []rewrite.Result {
	reached := map[string]bool{}
	for _, t := range r.Targets {
		for _, result := range t.Modules {
			reached[result.Dir] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.modules), func(result rewrite.Result) bool { return reached[result.Dir] })
}

// PlansRemotely reports whether a plan of a target would become a run on a server.
func (r *Reach) PlansRemotely(t *Target) bool {
	return t.Obstacle == "" && r.proposer.Deployments.PlansRemotely(t.Deployment)
}

// RemoteWarnings says which plans would become runs on a server, and how to avoid that.
func (r *Reach) RemoteWarnings() (warnings []string) {
	for _, t := range r.Targets {
		if r.PlansRemotely(t) {
			warnings = append(warnings, t.Name+" has a cloud or remote backend. There, each plan creates a saved run that someone could apply, or is refused. "+
				"To plan on this machine instead, set TF_FORCE_LOCAL_BACKEND=1.")
		}
	}
	return slices.Compact(warnings)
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
	path := filepath.Join(t.ModuleDir, relative)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
