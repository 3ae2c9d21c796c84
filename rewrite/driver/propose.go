package driver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/report"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
)

// Proposal is what a request would do. Nothing has been written.
type Proposal struct {
	request   Request
	settings  settingsByRoot
	tree      *walk.Tree
	workspace *module.Workspace

	modules []rewrite.Result  // one for each module, with absolute paths
	shared  map[string]string // why a file that several modules read must not change
	merged  map[string][]byte // the test files with the changes of several modules
	accepts func(rewrite.Item) bool
}

// fixID tells a finding apart from the others, whichever fixes are applied before it.
type fixID struct {
	transform, path string
	start           int
}

func idOf(item rewrite.Item) fixID { return fixID{item.Transform, item.Place.Path, item.Place.Start} }

// parseBudget bounds the bytes of source that are worked on at once, since the
// parser takes a hundred times as many.
const parseBudget = syntax.MaxFileSize

// workersPerCore keeps the cores busy while workers wait for git, or for a
// caller that another is reading.
const workersPerCore = 4

// Propose runs the transforms in memory. Faults in a module are in its result.
func Propose(ctx context.Context, request Request, progress *report.Progress) (*Proposal, error) {
	defer progress.Stop()
	all, err := request.settings()
	if err != nil {
		return nil, err
	}
	p := &Proposal{request: request, settings: all, shared: map[string]string{}, accepts: func(rewrite.Item) bool { return true }}
	if p.tree, err = walk.Find(ctx, request.paths(), walk.Options{Needles: p.needles(), OneModule: request.OneModule}); err != nil {
		return nil, err
	}
	p.workspace = module.NewWorkspace(p.tree, func(dir string) module.Engine { return all.at(dir).engine })
	candidates, err := p.candidates()
	if err != nil {
		return nil, err
	}
	progress.Expect(len(candidates))
	p.modules = make([]rewrite.Result, len(candidates))
	budget := semaphore.NewWeighted(parseBudget)
	var group errgroup.Group
	group.SetLimit(workersPerCore * runtime.GOMAXPROCS(0))
	for i, candidate := range candidates {
		weight := min(candidate.Size, parseBudget)
		if budget.Acquire(ctx, weight) != nil {
			break
		}
		group.Go(func() error {
			defer budget.Release(weight)
			defer progress.Advance()
			if p.modules[i] = p.run(candidate.Dir); len(p.modules[i].Changes) > 0 {
				p.tree.Readers(p.modules[i].Changes[0].Path) // asks git while other modules are at work
			}
			return nil
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	p.reconcile()
	return p, nil
}

func (p *Proposal) needles() []string {
	needles := []string{config.Needle}
	for _, s := range p.settings {
		for _, t := range s.transforms {
			if p.request.NoPrefilter || t.Needles == nil {
				return nil
			}
			needles = append(needles, t.Needles...)
		}
	}
	slices.Sort(needles)
	return slices.Compact(needles)
}

func (p *Proposal) candidates() ([]walk.Candidate, error) {
	changed, err := p.changedSince()
	return slices.DeleteFunc(p.tree.Candidates, func(c walk.Candidate) bool {
		return p.settings.at(c.Dir).excluded(c.Dir) || changed != nil && !changed[c.Dir]
	}), err
}

// changedSince returns the modules that --since leaves, or nil without it.
func (p *Proposal) changedSince() (map[string]bool, error) {
	if p.request.Since == "" {
		return nil, nil
	}
	var files, asked []string
	for _, root := range p.tree.Roots() {
		repo := p.tree.Repo(root)
		if repo == "" {
			return nil, fmt.Errorf("--since: %s is not in a git repository", p.tree.Show(root))
		}
		if !slices.Contains(asked, repo) {
			changed, err := walk.ChangedSince(repo, p.request.Since)
			if err != nil {
				return nil, fmt.Errorf("--since: %w", err)
			}
			files, asked = append(files, changed...), append(asked, repo)
		}
	}
	return p.tree.Affected(files), nil
}

// run puts one module through the pipeline. A panic costs only that module.
func (p *Proposal) run(dir string) (result rewrite.Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = rewrite.Result{Dir: dir, Problems: []diag.Diagnostic{diag.Bug(dir, fmt.Sprint("it panicked with ", cause))}}
		}
	}()
	s, m := p.settings.at(dir), p.workspace.Load(dir)
	suppressions, problems := suppressionsIn(m)
	if problems != nil {
		return rewrite.Result{Dir: dir, Problems: problems}
	}
	result = rewrite.Pipeline{
		Transforms: s.transforms,
		Options:    s.options,
		Frozen:     func(path string) string { return p.frozen(dir, path) },
		Decide: func(item rewrite.Item) rewrite.Decision {
			switch {
			case suppressions[item.Place.Path].Suppressed(item.Transform, item.Place.Start), s.excluded(item.Place.Path), p.onlyStores(m, item.Place.Path):
				return rewrite.Suppress
			case p.request.SafeOnly && item.Grade != rewrite.GradeSafe, !p.accepts(item):
				return rewrite.Leave
			}
			return rewrite.Apply
		},
	}.Run(m)
	for _, path := range slices.Sorted(maps.Keys(suppressions)) {
		if result.Problems == nil && !s.excluded(path) {
			result.Warnings = append(result.Warnings, problemsOf(suppressions[path].Unused(namesOf(s.transforms)))...)
		}
	}
	return result
}

func (p *Proposal) frozen(dir, path string) string {
	switch {
	case !p.tree.Owns(dir, path):
		return "lies outside the given paths and their repository; run tfmend on a directory that holds it too"
	case p.settings.at(dir).excluded(path):
		return "is excluded; stop excluding it, or make the change by hand"
	}
	return p.shared[path]
}

func suppressionsIn(m *module.Module) (found map[string]*config.Suppressions, problems []diag.Diagnostic) {
	found = map[string]*config.Suppressions{}
	for _, f := range m.FilesWith(config.Needle) {
		if refusal := f.Refusal(); refusal != nil {
			problems = append(problems, diag.Diagnostic(*refusal))
			continue
		}
		suppressions, mistakes := config.FindSuppressions(f.Path, f.Src, transforms.Names())
		found[f.Path], problems = suppressions, append(problems, problemsOf(mistakes)...)
	}
	return found, problems
}

func problemsOf(mistakes diag.List) (problems []diag.Diagnostic) {
	for _, mistake := range mistakes {
		problems = append(problems, diag.Diagnostic(mistake))
	}
	return problems
}

func namesOf(list []rewrite.Transform) (names []string) {
	for _, t := range list {
		names = append(names, t.Name)
	}
	return names
}
