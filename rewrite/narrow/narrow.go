// Package narrow finds by plans what ignore_changes must list. It writes trial
// lists, plans them, and always restores the files; its result is a proposal.
package narrow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/rewrite/target"
)

// Options says what to narrow, and how to plan.
type Options struct {
	Resource addr.Address // the zero Address for all that ignore everything
	target.Selection
}

// Result is the lists that the plans call for.
type Result struct {
	Proposal     propose.Proposal
	EngineErrors []target.EngineError // behind the resources that are left
	Suggestions  []string             // root blocks that would probably help
	LacksPlan    bool                 // a resource is left because a deployment could not be planned
}

// Request returns the request for the first proposal, which Search starts from.
func Request(request propose.Request, options Options) propose.Request {
	request.CustomTransform = new(subjects{}.transform(options.Resource))
	request.NoSuppressionWarnings = options.Resource.Exists() // those of other resources only look unused
	return request
}

// search is the state of one Search.
type search struct {
	Options
	planner  target.Planner
	proposer *propose.Proposer
	files    *store.Tree
	proposal propose.Proposal
	subjects subjects
}

// maxGrowths stops a list that would grow for ever, as under a key that is a time.
const maxGrowths = 12

// Search leaves the files as they were, and returns a proposal with the lists that it found.
func Search(ctx context.Context, planner target.Planner, proposer *propose.Proposer, first propose.Proposal, files *store.Tree, options Options) (Result, error) {
	if err := checkResource(proposer, first, options.Resource); err != nil {
		return Result{}, err
	}
	if rewrite.ChangedFiles(first.Modules()) == 0 {
		return Result{Proposal: first}, nil
	}
	s := &search{options, planner, proposer, files, first, findSubjects(proposer, first)}
	reach, err := s.findTargets(ctx)
	if err != nil {
		return Result{}, err
	}
	surveys := map[*target.Target]*survey{}
	for _, t := range reach.Targets {
		surveys[t] = &survey{Target: t, subjects: s.subjects}
	}
	if err := s.growLists(ctx, reach, surveys); err != nil {
		return Result{}, err
	}
	result := Result{Suggestions: reach.Suggestions()}
	for _, t := range reach.Targets {
		if failure := surveys[t].conclude(); failure != nil && !failure.NotInitialised {
			result.EngineErrors = append(result.EngineErrors, target.EngineError{Deployment: t.Name, Program: engine.ProgramOf(t.Deployment), Output: failure.Output})
		}
	}
	for _, subject := range s.subjects.byBlock {
		subject.conclude()
		result.LacksPlan = result.LacksPlan || subject.lacksPlan && subject.Refusal != ""
	}
	result.Proposal = s.revised()
	return result, nil
}

// findTargets returns the deployments with their plans of the code as it is.
func (s *search) findTargets(ctx context.Context) (*target.Reach, error) {
	reach, err := target.Find(s.proposer, s.proposer.ChangedModules(s.proposal), s.Selection)
	if err != nil {
		return nil, err
	}
	for _, t := range reach.Targets {
		if reach.PlansRemotely(t) && s.subjects.anyProtectedIn(t.Modules) {
			t.Obstacle = "narrow must plan without prevent_destroy, and this backend would save that plan as a run that someone could apply. Set TF_FORCE_LOCAL_BACKEND=1 to plan on this machine"
		}
	}
	for _, warning := range reach.RemoteWarnings() {
		s.planner.Say("warning: " + warning)
	}
	err = s.planner.Baseline(ctx, reach, "as it is")
	if err == nil && !reach.IsListed() {
		err = s.withTrialLists(func() error { return s.planner.ListWorkspaces(ctx, reach) })
	}
	for _, leftOut := range reach.LeftOut {
		s.planner.Say(leftOut.Name + " is " + leftOut.Why + ".")
		s.subjects.doubt(leftOut.Modules, leftOut.Name+" is "+leftOut.Why)
	}
	return reach, err
}

// growLists plans trial lists until no plan shows anything new.
func (s *search) growLists(ctx context.Context, reach *target.Reach, surveys map[*target.Target]*survey) error {
	pending := reach.Plannable()
	for round := 1; ; round++ {
		pending = slices.DeleteFunc(pending, func(t *target.Target) bool { return !surveys[t].isOpen() })
		if len(pending) == 0 {
			return nil
		}
		err := s.withTrialLists(func() error {
			trials, err := target.Map(ctx, s.planner, pending, fmt.Sprintf("with trial list %d", round), func(ctx context.Context, t *target.Target) (target.Attempt, error) {
				return surveys[t].plan(ctx, s.planner)
			})
			for t, trial := range trials {
				surveys[t].trial = trial
			}
			return err
		})
		if err != nil {
			return err
		}
		changed := map[*subject]bool{}
		for _, t := range pending {
			surveys[t].learn(changed)
		}
		for subject := range changed {
			subject.growths++
			if subject.growths > maxGrowths {
				subject.Refusal = "each plan shows new drift in it; narrow it by hand"
			}
		}
		pending = slices.DeleteFunc(reach.Plannable(), func(t *target.Target) bool {
			return !slices.ContainsFunc(surveys[t].uses, func(u use) bool { return changed[u.subject] })
		})
	}
}

// revised brings the proposal up to date with the evidence.
func (s *search) revised() propose.Proposal {
	s.proposal = s.proposer.Revise(s.proposal, propose.Choices{Transform: new(s.subjects.transform(s.Resource))})
	return s.proposal
}

// withTrialLists writes the lists so far, plans, and restores the files.
func (s *search) withTrialLists(plan func() error) error {
	err := errors.Join(s.revised().Write(s.files).Failures...)
	if err != nil {
		err = fmt.Errorf("%w\nnarrow must change these files to plan. Remove the obstacle, or --exclude that module", err)
	} else {
		err = plan()
	}
	// The user must learn that files are still changed, so that outranks even an interrupt.
	if err := s.files.Rollback(); err != nil {
		return err
	}
	if err != nil {
		s.planner.Say("The files are back as they were.")
	}
	return err
}

// checkResource makes sure that an address names one block.
func checkResource(proposer *propose.Proposer, first propose.Proposal, resource addr.Address) error {
	if !resource.Exists() {
		return nil
	}
	var files []string
	for _, result := range first.Modules() {
		if r := proposer.Deployments.Module(result.Dir).Lookup(resource); r != nil {
			files = append(files, proposer.Tree.Show(r.File.Path))
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	switch {
	case len(files) > 1:
		return fmt.Errorf("--resource: %s is declared in %s. Give one of these files as PATH", resource, strings.Join(files, " and "))
	case len(files) == 0 && !rewrite.HasProblems(first.Modules()):
		return fmt.Errorf("--resource: no module under %s declares %s. Check the address, and the PATH", strings.Join(proposer.Request().PathsOrDefault(), ", "), resource)
	}
	return nil
}
