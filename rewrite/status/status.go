// Package status says how far each deployment has come on its way off the null and
// template providers. It reads states, never writes them, and keeps none of their values.
package status

import (
	"context"
	"errors"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/state"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/transforms"
)

// Report is the status of all deployments that reach the user's paths.
type Report struct {
	Deployments []Deployment
	LeftOut     []target.LeftOut
	Scripts     []rewrite.Mention // that name an address which has moved
	Problems    diag.List
	Next        Step   // the first step that is left anywhere
	Checklist   []Step // every step that is left or can be foreseen, in order, from Next on
}

// LeavesOut reports whether a state that may hold something was not read, as the user asked.
func (r Report) LeavesOut() bool {
	return slices.ContainsFunc(r.LeftOut, func(l target.LeftOut) bool { return !l.IsEmpty })
}

// IsComplete reports whether every state was read, and nothing is left in any.
func (r Report) IsComplete() bool {
	return !r.Next.IsLeft() && r.Problems == nil && r.Deployments != nil && !r.LeavesOut() &&
		!slices.ContainsFunc(r.Deployments, func(d Deployment) bool { return len(d.Notes) > 0 })
}

// Deployment is the status of one state.
type Deployment struct {
	Name, Dir, Workspace string
	Unknown              string   // why its state could not be read, or ""
	Notes                []string // what its state does not show
	Moves                []Move   // that its state has not applied
	Needs                []Need
	Next                 Step

	later []Step
}

// Move is a move as the root sees it.
type Move struct{ From, To addr.Absolute }

// Need is what keeps a deployment on one provider.
type Need struct {
	Provider string
	Code     []string // the places of the blocks that use it
	Declared []string // the places that declare it
	State    []addr.Absolute
	LockFile string // "" if that does not list it
}

// Request returns the request whose proposer Read takes. It looks at every module.
func Request(request propose.Request) propose.Request {
	request.Only, request.NoPrefilter, request.NoSuppressionWarnings = transforms.Migration(), true, true
	request.Verified = true // as the fixes that it suggests are
	return request
}

// Read finds the deployments that reach the proposer's paths, and reads their states.
func Read(ctx context.Context, planner target.Planner, proposer *propose.Proposer, selection target.Selection) (Report, error) {
	var modules []rewrite.Result
	for _, candidate := range proposer.Tree.Candidates {
		if !proposer.Excludes(candidate.Dir) {
			modules = append(modules, rewrite.Result{Dir: candidate.Dir})
		}
	}
	// A unit under the paths has a state, wherever its module lies.
	units := proposer.Deployments.UnitsInScope()
	for _, unit := range units {
		if unit.ModuleDir != "" && !proposer.Tree.Covers(unit.ModuleDir) {
			modules = append(modules, rewrite.Result{Dir: unit.ModuleDir})
		}
	}
	reach, err := target.Find(proposer, modules, selection, units...)
	if err == nil {
		err = planner.ListWorkspaces(ctx, reach)
	}
	if err != nil {
		return Report{}, err
	}
	states, err := target.Map(ctx, planner, reach.Plannable(), "", func(ctx context.Context, t *target.Target) ([]plan.Stored, error) {
		resources, err := engine.State(ctx, planner.Runner, t.Deployment)
		if failure, refused := errors.AsType[*engine.Failure](err); refused {
			t.Obstacle, t.Before.Failure = "its state cannot be read", failure
			return nil, nil
		}
		return resources, err
	})
	if err != nil {
		return Report{}, err
	}
	code := &code{proposer: proposer, selection: selection, results: map[string]rewrite.Result{}, guarded: map[string]rewrite.Result{}, anyIsReadable: len(reach.Plannable()) > 0}
	report := Report{LeftOut: reach.LeftOut}
	for _, t := range reach.Targets {
		report.Deployments = append(report.Deployments, code.statusOf(t, states[t]))
	}
	report.Scripts, report.Problems = code.scripts(), code.problems()
	steps := []Step{code.scriptStep(report.Scripts)}
	if report.Deployments == nil && report.LeavesOut() {
		steps = append(steps, Step{"Every deployment is left out, so no state was read. Check --workspace, the root blocks and what is excluded.", "", byHand})
	}
	for _, d := range report.Deployments {
		steps = append(steps, d.Next)
	}
	report.Next = slices.MaxFunc(steps, func(a, b Step) int { return int(a.urgency - b.urgency) })
	for _, d := range report.Deployments {
		steps = append(steps, d.later...)
	}
	report.Checklist = checklistOf(steps)
	return report, nil
}

func (c *code) statusOf(t *target.Target, resources []plan.Stored) Deployment {
	index := c.proposer.Deployments
	d := Deployment{Name: t.Name, Dir: index.Show(t.Dir), Workspace: t.Workspace, Unknown: whyUnknown(t)}
	d.Notes = slices.Clone(t.Notes)
	if d.Unknown == "" && len(resources) == 0 {
		d.Notes = append(d.Notes, "its state is empty. If it has been applied, check its backend")
	}
	if t.Unit() != nil && index.Generated(t.Unit()).Unread != "" {
		d.Notes = append(d.Notes, "tfmend cannot read "+index.Generated(t.Unit()).Unread+", which may declare a provider")
	}
	modules := c.below(t.ModuleDir)
	if t.IsUnit && t.OwnDir() != t.ModuleDir { // its own files join those of its source
		modules = append(modules, slices.DeleteFunc(c.below(t.OwnDir()), func(m *module.Module) bool { return slices.Contains(modules, m) })...)
	}
	var left leftInState
	guarded := state.Guarded(index.CodeOf(t.Deployment))
	for _, provider := range transforms.RetiredProviders {
		need := Need{Provider: provider}
		for _, m := range modules {
			need.Code, need.Declared = append(need.Code, c.uses(m, provider)...), append(need.Declared, c.declarations(m, provider)...)
		}
		if t.Unit() != nil {
			uses, declarations := index.Generated(t.Unit()).ProviderPlaces(provider)
			need.Code, need.Declared = append(need.Code, uses...), append(need.Declared, declarations...)
			left.generated = slices.Concat(left.generated, uses, declarations)
		}
		for _, stored := range resources {
			if stored.Provider == provider {
				need.State = append(need.State, stored.Absolute)
				if to, isGuarded := guarded(stored.Absolute); isGuarded {
					d.Moves, left.guarded = append(d.Moves, Move{stored.Absolute, to}), true
				} else {
					c.classify(t, stored.Absolute, &d, &left)
				}
			}
		}
		if locked := index.LockedVersion(t.Dir, module.ParseProvider(provider)); locked.Exists() {
			need.LockFile = index.Show(locked.File().Path)
		}
		if len(need.Code)+len(need.Declared)+len(need.State)+len(need.LockFile) > 0 {
			d.Needs = append(d.Needs, need)
		}
	}
	d.Next = c.nextStep(t, d, modules, left)
	d.later = c.laterSteps(t, d, modules, left)
	return d
}

func whyUnknown(t *target.Target) string {
	switch failure := t.Before.Failure; {
	case failure == nil:
		return t.Obstacle
	case failure.NotInitialised, failure.Remedy != "":
		return t.EnvironmentFailure(failure)
	default:
		return "its state cannot be read: " + failure.Summary()
	}
}

// leftInState sorts what a state holds of the retired providers, apart from what the code still declares.
type leftInState struct {
	undeclared bool     // an apply moves or drops it
	guarded    bool     // it must be converted
	generated  []string // the places at which Terragrunt generates code that needs one
	remote     string   // the call or the unit's source whose code is out of sight
}

func (c *code) classify(t *target.Target, stored addr.Absolute, d *Deployment, left *leftInState) {
	index := c.proposer.Deployments
	m := index.Module(t.OwnDir())
	if t.Unit() != nil && knows(index.Generated(t.Unit()).Module, stored) {
		return // the step for generated code covers it
	}
	if t.IsUnit && !knows(m, stored) {
		if t.ModuleDir == "" {
			left.remote = "the source of " + index.Show(t.Dir)
			return
		}
		m = index.Module(t.ModuleDir)
	}
	for _, name := range stored.Call.Names() {
		callee := index.Callee(m, addr.Module(name))
		if callee == nil && m.Lookup(addr.Module(name)) != nil {
			left.remote = string(stored.Call)
			return
		}
		if callee == nil {
			left.undeclared = true
			return
		}
		m = callee
	}
	if m.Lookup(stored.Address) != nil {
		return
	}
	if to := m.Moves().Destination(stored.Address); to != stored.Address {
		d.Moves = append(d.Moves, Move{stored, addr.Absolute{Call: stored.Call, Address: to}})
	}
	// A check block's data source has no declaration at the top, and stays as long as the block does.
	left.undeclared = left.undeclared || !slices.ContainsFunc(m.ProviderUsers(stored.Provider()), func(b *syntax.Block) bool { return module.AddressOf(b) == stored.Address })
}

// knows reports whether a root module declares or moves an object, or the call that leads to it.
func knows(m *module.Module, stored addr.Absolute) bool {
	if names := stored.Call.Names(); len(names) > 0 {
		return m.Declares(addr.Module(names[0]))
	}
	return m.Declares(stored.Address) || m.Moves().Destination(stored.Address) != stored.Address
}
