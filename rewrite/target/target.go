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
	"github.com/tfmend/tfmend/rewrite/engine"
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
	Obstacle string   // why it cannot be planned, as a clause with the next step, or ""
	Before   Attempt  // the plan of the code as it is
	Notes    []string // about other states that may reach the modules
	// UnreadVarFiles lie beside the root and set its variables, and none of its deployments is given them.
	UnreadVarFiles []string
	NeedsWorkspace bool // a command for it must choose its workspace, which is not a lone default

	settings config.Root
	unit     *deployment.Unit // nil for a root
	isListed bool             // its workspace is settled
}

// LeftOut is a deployment that is not planned, for a reason that does not weaken a proof of the others.
type LeftOut struct {
	Name, Why string
	Modules   []rewrite.Result // whose fixes stay untried in a state that holds them
	IsEmpty   bool             // its state is known to hold nothing

	state
	varFiles []string
}

// state is the same for the targets that plan one state.
type state struct{ dir, workspace, dataDir string }

func (t *Target) state() state { return state{t.Dir, t.Workspace, t.DataDir} }

// Reach is the deployments that some modules lead to.
type Reach struct {
	Targets []*Target // ordered by directory
	LeftOut []LeftOut

	modules   []rewrite.Result
	proposer  *propose.Proposer
	selection Selection
}

// Find returns a target for each root and unit that reaches one of the modules, or
// may, and for each of units. It runs nothing, so each stands for all its workspaces until Planner.ListWorkspaces.
func Find(proposer *propose.Proposer, modules []rewrite.Result, selection Selection, units ...*deployment.Unit) (*Reach, error) {
	index := proposer.Deployments
	reach := &Reach{modules: modules, proposer: proposer, selection: selection}
	modulesOf, unresolved := map[deployment.Root][]rewrite.Result{}, map[string]*Target{}
	for _, result := range modules {
		for _, root := range rootsOf(index, result.Dir) {
			if !slices.ContainsFunc(modulesOf[root], func(known rewrite.Result) bool { return known.Dir == result.Dir }) {
				modulesOf[root] = append(modulesOf[root], result)
			}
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
	for _, unit := range units {
		root := unit.Root()
		if modulesOf[root] == nil && unresolved[unit.Dir] == nil {
			modulesOf[root] = []rewrite.Result{}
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
		if !proposer.Excludes(t.Dir) {
			return false
		}
		excluded := LeftOut{Name: t.Name, Why: "excluded, so not planned", state: state{dir: t.Dir}}
		if t.IsUnit || index.KeepsState(index.Module(t.Dir)) {
			excluded.Modules = t.Modules
		}
		reach.LeftOut = append(reach.LeftOut, excluded)
		return true
	})
	return reach, nil
}

// rootsOf returns the roots and units that reach a module, and the units that may. It takes a unit's own
// directory for that unit: Terragrunt copies the files there beside those of its source, so they are no root by themselves.
func rootsOf(index *deployment.Index, dir string) (roots []deployment.Root) {
	units := slices.Clone(index.UnseenUnits())
	for _, root := range index.Roots(dir) {
		joining := slices.Clone(index.UnitsJoining(root.Dir))
		if unit := index.UnitIn(root.Dir); unit != nil {
			joining = append(joining, unit)
		}
		if joining == nil || deployment.At(root.Dir).IsInitialised() {
			roots = append(roots, root)
		} else {
			units = append(units, joining...)
		}
	}
	for _, unit := range units {
		roots = append(roots, unit.Root())
	}
	return roots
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
		if root.IsUnit {
			t.unit = index.UnitIn(root.Dir)
		} else {
			t.Program = cmp.Or(t.Program, string(t.Engine))
		}
		if !index.IsInUse(t.Deployment) {
			t.Obstacle = "it is not initialised, has no state, and no root calls it. If it is a root, run " + t.howToInitialise() + "; if not, --exclude it"
		}
		if t.unit != nil && t.unit.MissingFrom != "" {
			t.Obstacle = "its stack has not generated it. Run `terragrunt stack generate` in " + index.Show(t.unit.MissingFrom)
		}
		if at := slices.IndexFunc(modules, func(m rewrite.Result) bool { return index.NeighboursAreUnseen(m.Dir, t.Dir) }); at >= 0 {
			t.Notes = append(t.Notes, "there is no git repository, so other callers of "+index.Show(modules[at].Dir)+" were not looked for. Run tfmend from a directory that holds them all")
		}
		targets = append(targets, t)
	}
	targets = append(targets, inOtherDataDirs(targets)...)
	otherStates := index.OtherStates(deploymentsOf(targets))
	for _, t := range targets {
		t.Notes = slices.Concat(otherStates, t.Notes)
	}
	return targets, err
}

func deploymentsOf(targets []*Target) (deployments []deployment.Deployment) {
	for _, t := range targets {
		deployments = append(deployments, t.Deployment)
	}
	return deployments
}

// Unit returns the target's Terragrunt unit, or nil for a root.
func (t *Target) Unit() *deployment.Unit { return t.unit }

// OwnDir returns the directory of the root's files, or of those that a unit lays over its source.
func (t *Target) OwnDir() string {
	if t.unit != nil {
		return t.unit.OwnDir
	}
	return t.Dir
}

// inOtherDataDirs returns a target that cannot be planned for each backend that a
// root has been initialised with, and that none of its targets has.
func inOtherDataDirs(ofOneRoot []*Target) (targets []*Target) {
	first := ofOneRoot[0]
	for _, name := range deployment.OtherDataDirs(deploymentsOf(ofOneRoot)) {
		t := &Target{Deployment: first.Deployment, Modules: first.Modules, isListed: true}
		t.DataDir, t.Obstacle = name, "it is initialised with another backend, and no root block has this data_dir. Give each data directory a root block of its own"
		targets = append(targets, t)
	}
	return targets
}

// howToInitialise is a phrase that follows "run".
func (t *Target) howToInitialise() string {
	phrase := "`" + engine.ProgramOf(t.Deployment) + " init` there"
	if t.DataDir != "" {
		phrase += " with TF_DATA_DIR set to " + t.DataDir
	}
	return phrase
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
		if m.Dir != "" && t.names(m.Dir, dir) {
			paths = append(paths, m.Path)
		}
	}
	return paths
}

// names reports whether a path that the engine gives stands for one that the walk gives.
// A unit's copy holds the files of its source and its own.
func (t *Target) names(relative, path string) bool {
	return resolve(t.ModuleDir, relative) == path || t.IsUnit && resolve(t.OwnDir(), relative) == path
}

func resolve(dir, relative string) string {
	path := relative
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, relative)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
