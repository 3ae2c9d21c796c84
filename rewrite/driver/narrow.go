package driver

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/store"
	"github.com/tfmend/tfmend/transforms"
)

// NarrowOptions are the flags of narrow.
type NarrowOptions struct {
	Yes      bool
	Resource string // an address within a module, or "" for all that ignore everything
	PlanArgs []string
}

// narrowing is the search for the lists that keep the plans as they are.
type narrowing struct {
	*Proposal
	planner
	locked   *store.Tree
	subjects map[subjectID]*subject
	byDir    map[string]map[string]*subject // by module and address
	surveys  map[*root]*survey
}

// subjectID goes by file, so that modules that share one get the same list.
type subjectID struct{ path, address string }

func subjectOf(r *module.Decl) subjectID { return subjectID{r.File.Path, r.Address} }

// subject is a resource block that is being narrowed.
type subject struct {
	transforms.Evidence
	growths   int  // how often its list has grown
	hasState  bool // in a root that planned
	wantsPlan bool // a root that may hold it could not be planned
}

// maxGrowths stops a list that would grow for ever, as under a key that is a time.
const maxGrowths = 12

var resourceAddress = regexp.MustCompile(`^[\pL_][\pL\pN_-]*\.[\pL_][\pL\pN_-]*$`)

// Narrow finds by plan what ignore_changes must list, and offers that as a diff.
func Narrow(ctx context.Context, c Console, request Request, options NarrowOptions) (Status, error) {
	if options.Resource != "" && (!resourceAddress.MatchString(options.Resource) || !isResource(options.Resource)) {
		return Failed, fmt.Errorf("--resource: %q is not TYPE.NAME. Leave out instance keys and modules, and give the module's directory as PATH", options.Resource)
	}
	if err := plan.CheckArgs(options.PlanArgs); err != nil {
		return Failed, err
	}
	n := &narrowing{planner: planner{c, options.PlanArgs}, subjects: map[subjectID]*subject{}, surveys: map[*root]*survey{}}
	request.Instead = new(transforms.Narrow{Resource: options.Resource, Evidence: n.evidence}.Transform())
	var err error
	if n.locked, err = lock("narrow", request); err != nil {
		return Failed, err
	}
	defer n.locked.Unlock()
	if n.Proposal, err = Propose(ctx, request, c.progress()); err != nil {
		return Failed, err
	}
	if err := n.checkResource(options.Resource); err != nil {
		return Failed, err
	}
	if changedFiles(n.modules) > 0 {
		if err := n.search(ctx); err != nil {
			return Failed, err
		}
	}
	if options.Resource != "" {
		for i := range n.modules {
			n.modules[i].Warnings = nil // the suppressions of other resources only look unused
		}
		if results := n.Results(); len(results) == 0 {
			c.Out.Say("Nothing to change: " + options.Resource + " ignores no more than it must, or a comment or an exclusion keeps tfmend from it.")
			return Done, nil
		}
	}
	status, err := n.offer(ctx, c, n.locked, WriteOptions{Yes: options.Yes})
	for _, s := range n.subjects {
		if s.wantsPlan && s.Refusal != "" {
			status = max(status, Unmet)
		}
	}
	return status, err
}

// evidence lifts a resource of which nothing is known yet as far as it goes.
func (n *narrowing) evidence(r *module.Decl) transforms.Evidence {
	if s := n.subjects[subjectOf(r)]; s != nil {
		return s.Evidence
	}
	return transforms.Evidence{Trial: true}
}

// checkResource makes sure that an address names one block.
func (n *narrowing) checkResource(address string) error {
	if address == "" {
		return nil
	}
	var files []string
	for _, result := range n.modules {
		if r := n.workspace.Load(result.Dir).Lookup(address); r != nil {
			files = append(files, n.tree.Show(r.File.Path))
		}
	}
	slices.Sort(files)
	switch files = slices.Compact(files); {
	case len(files) > 1:
		return fmt.Errorf("--resource: %s is declared in %s. Give one of these files as PATH", address, strings.Join(files, " and "))
	case len(files) == 0 && !hasProblems(n.modules):
		return fmt.Errorf("--resource: no module under %s declares %s. Check the address, and the PATH", strings.Join(n.request.paths(), ", "), address)
	}
	return nil
}

// search leaves the files as they were, and the proposal with the lists that it found.
func (n *narrowing) search(ctx context.Context) error {
	n.enrol()
	reached, err := n.reach(ctx)
	if err != nil {
		return err
	}
	for _, name := range reached.excluded {
		n.c.Err.Say(name + " is excluded, so not planned.")
	}
	if err := n.baseline(ctx, reached.roots, "as it is"); err != nil {
		return err
	}
	for _, r := range reached.roots {
		n.surveys[r] = &survey{root: r, subjects: n.byDir}
	}
	for round, pending := 1, plannable(reached.roots); ; round++ {
		if pending = slices.DeleteFunc(pending, func(r *root) bool { return !n.surveys[r].isOpen() }); len(pending) == 0 {
			break
		}
		if err := n.trial(ctx, pending, round); err != nil {
			return err
		}
		changed := map[*subject]bool{}
		for _, r := range pending {
			n.surveys[r].learn(changed)
		}
		for s := range changed {
			if s.growths++; s.growths > maxGrowths {
				s.Refusal = "each plan shows new drift in it; narrow it by hand"
			}
		}
		pending = slices.DeleteFunc(plannable(reached.roots), func(r *root) bool {
			return !slices.ContainsFunc(n.surveys[r].uses, func(u use) bool { return changed[u.subject] })
		})
	}
	for _, r := range reached.roots {
		if err := n.surveys[r].conclude(n.c); err != nil {
			return err
		}
	}
	for _, s := range n.subjects {
		s.conclude()
	}
	n.proposeAgain()
	return nil
}

// enrol makes a subject of each resource that the first proposal found.
func (n *narrowing) enrol() {
	n.byDir = map[string]map[string]*subject{}
	for _, result := range slices.Concat(n.modules, n.changedModules()) {
		if len(result.Items) == 0 || n.byDir[result.Dir] != nil {
			continue
		}
		m := n.workspace.Load(result.Dir)
		n.byDir[result.Dir] = map[string]*subject{}
		for _, item := range result.Items {
			r := m.Lookup(item.Address)
			if r == nil { // its file has changed just now, which the write will say
				continue
			}
			if n.subjects[subjectOf(r)] == nil {
				n.subjects[subjectOf(r)] = &subject{Evidence: transforms.Evidence{Trial: true}}
			}
			s := n.subjects[subjectOf(r)]
			if n.byDir[result.Dir][item.Address] = s; !item.Applied {
				s.Refusal = item.Message
			}
		}
	}
}

// proposeAgain brings the proposal up to date with the evidence.
func (n *narrowing) proposeAgain() {
	for i, result := range n.modules {
		if n.byDir[result.Dir] != nil {
			n.modules[i] = n.run(result.Dir)
		}
	}
	n.reconcile()
}

// trial writes the lists so far, plans, and restores the files.
func (n *narrowing) trial(ctx context.Context, roots []*root, round int) error {
	n.proposeAgain()
	if _, complete := write(n.c, n.locked, n.Results()); !complete {
		return rollBack(n.locked, errors.New("narrow must change these files to plan. Remove the obstacle, or --exclude that module"))
	}
	err := n.each(ctx, roots, fmt.Sprintf("with trial list %d", round), func(ctx context.Context, r *root) error {
		return n.surveys[r].plan(ctx, n.planner)
	})
	if err != nil {
		return takeBack(n.c, n.locked, err)
	}
	return rollBack(n.locked, nil)
}

// conclude turns the trial into the offer. Without a state, no drift is no evidence.
func (s *subject) conclude() {
	s.Trial = false
	switch {
	case s.Refusal != "", s.hasState:
	case len(s.Doubts) > 0:
		s.Refusal = strings.Join(s.Doubts, "; ")
	default:
		s.Refusal = "no root that was planned has a state for it, so no drift can show; apply it first, or name the attributes with `tfmend fix --keep`"
	}
}
