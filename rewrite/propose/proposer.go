// Package propose turns paths and settings into a proposal: what the transforms
// would change in each module. It writes nothing until a proposal is told to.
package propose

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/owners"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Proposer makes proposals for one request, all from the same version of the files.
type Proposer struct {
	Tree        *walk.Tree
	Deployments *deployment.Index

	request  Request
	settings *settingsTree
	inUse    []*settings // those of the paths, and of the configuration files below them
	analyses *analysis.Shared
	stages   memo.Map[moduleStage, *module.Module]
	since    *changes // nil without --since
	earlier  *earlier // nil without --since

	codeOwners map[string]*owners.File // by the top of a repository
	ownModules memo.Map[string, bool]
}

// Progress hears how many modules there are, and of each that is done.
type Progress interface {
	Expect(modules int)
	Advance()
}

// New reads the settings, and walks the request's paths.
func New(ctx context.Context, request Request) (*Proposer, error) {
	settings, roots, err := request.settings()
	if err != nil {
		return nil, err
	}
	if err := request.checkSince(); err != nil {
		return nil, err
	}
	p := &Proposer{request: request, settings: settings}
	for _, root := range roots {
		p.inUse = append(p.inUse, settings.at(root))
	}
	if err := p.walk(ctx); err != nil {
		return nil, err
	}
	if err := p.checkRules(); err != nil {
		return nil, err
	}
	if request.Since != "" {
		p.since, err = askGitForChanges(p.Tree, request)
		if err != nil {
			return nil, fmt.Errorf("--since: %w", err)
		}
		p.earlier = newEarlier(p.since, p.settings, p.Tree)
	}
	if request.OwnedBy != "" || request.NeedsOwners {
		if err := p.loadOwners(); err != nil {
			return nil, err
		}
	}
	p.Deployments = deployment.NewIndex(p.Tree, p.chosenEngine)
	p.Deployments.NamedEngine = request.EngineRelease
	p.Deployments.StatedVersions = p.statedVersions
	p.Deployments.StatedVarFiles = p.statedVarFiles
	p.Deployments.IsUnrelated = func(path string) bool { return settings.at(filepath.Dir(path)).isUnrelated(path) }
	p.analyses = &analysis.Shared{Deployments: p.Deployments}
	return p, nil
}

// walk goes through the tree a second time if a configuration file below the paths turns more transforms on.
func (p *Proposer) walk(ctx context.Context) (err error) {
	options := walk.Options{Needles: p.needles(), Signs: p.signs(), OneModule: p.request.OneModule, SettingsFile: config.FileName}
	p.Tree, err = walk.Find(ctx, p.request.PathsOrDefault(), options)
	if err != nil {
		return err
	}
	for _, dir := range p.Tree.WithSettings {
		if !p.Excludes(dir) {
			p.inUse = append(p.inUse, p.settings.at(dir))
		}
	}
	if !slices.Equal(options.Needles, p.needles()) {
		options.Needles = p.needles()
		p.Tree, err = walk.Find(ctx, p.request.PathsOrDefault(), options)
	}
	return err
}

// Run makes the one proposal of a request.
func Run(ctx context.Context, request Request) (Proposal, error) {
	p, err := New(ctx, request)
	if err != nil {
		return Proposal{}, err
	}
	return p.Propose(ctx, nil)
}

// parseBudget bounds the bytes of source that are worked on at once, since the
// parser takes a hundred times as many.
const parseBudget = syntax.MaxFileSize

// workersPerCore keeps the cores busy while workers wait for git, or for a
// caller that another is reading.
const workersPerCore = 2

// Propose runs the transforms in memory. Faults in a module are in its result. progress may be nil.
func (p *Proposer) Propose(ctx context.Context, progress Progress) (Proposal, error) {
	if p.request.OnlyNew {
		p.addIndirectChanges()
	}
	candidates := slices.DeleteFunc(slices.Clone(p.Tree.Candidates), func(c walk.Candidate) bool { return p.leavesOut(c.Dir) })
	if progress != nil {
		progress.Expect(len(candidates))
	}
	done := make(chan []rewrite.Result, 1)
	go func() { done <- p.runAll(ctx, candidates, progress) }()
	var results []rewrite.Result
	select {
	case results = <-done:
	case <-ctx.Done(): // without a wait for the modules that are at work
	}
	if err := cmp.Or(ctx.Err(), ruleMistakes(results)); err != nil {
		return Proposal{}, err
	}
	var terms terms
	if p.request.OnlyNew {
		terms.only = p.keepNew(results)
	}
	proposal := p.reconcile(results, terms)
	if !hasFindings(results) && p.request.Since == "" && !p.request.OneModule {
		proposal.others = append(proposal.others, p.findingsOutside()...)
	}
	return proposal, nil
}

func (p *Proposer) runAll(ctx context.Context, candidates []walk.Candidate, progress Progress) []rewrite.Result {
	results := make([]rewrite.Result, len(candidates))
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
			results[i] = p.run(candidate.Dir, terms{})
			if progress != nil {
				progress.Advance()
			}
			return nil
		})
	}
	_ = group.Wait() // faults are in the results
	return results
}

// Choices narrow or change what an earlier proposal offered.
type Choices struct {
	Accepts      func(rewrite.Item) bool // nil accepts every fix
	Transform    *rewrite.Transform      // runs in the place of the request's transforms
	WithoutMoved bool                    // as if the request had that
}

// Revise returns what a proposal becomes with other choices.
func (p *Proposer) Revise(previous Proposal, choices Choices) Proposal {
	terms := terms{Choices: choices, frozen: maps.Clone(previous.terms.frozen), only: previous.terms.only}
	results := slices.Clone(previous.modules)
	for i, result := range results {
		if len(result.Items) > 0 {
			results[i] = p.run(result.Dir, terms)
		}
	}
	return p.reconcile(results, terms)
}

// Preview returns what one module of a proposal would become with other choices.
func (p *Proposer) Preview(proposal Proposal, dir string, choices Choices) rewrite.Result {
	result := p.run(dir, terms{Choices: choices, frozen: proposal.terms.frozen, only: proposal.terms.only})
	for i, change := range result.Changes {
		result.Changes[i].After = change.Content()
	}
	return result
}

// Alone returns what some fixes of a module change when all others are left. The module is as Results shows it.
func (p *Proposer) Alone(proposal Proposal, dir string, items []rewrite.Item) []rewrite.Change {
	accepts := func(item rewrite.Item) bool {
		return slices.ContainsFunc(items, func(chosen rewrite.Item) bool { return chosen.ID == item.ID })
	}
	return p.Preview(proposal, p.Tree.Abs(dir), Choices{Accepts: accepts}).Changes
}

// Excludes reports whether the user leaves a path out.
func (p *Proposer) Excludes(path string) bool { return p.settings.at(path).excluded(path) }

// Runs reports whether a transform runs under any of the paths.
func (p *Proposer) Runs(transform string) bool {
	return slices.Contains(namesOf(p.Transforms()), transform)
}

// Request returns the request that the proposals answer.
func (p *Proposer) Request() Request { return p.request }

func (p *Proposer) chosenEngine(dir string) deployment.Engine { return p.settings.at(dir).engine }

func (p *Proposer) needles() []syntax.Needle {
	needles := syntax.Words(config.Needle)
	for _, s := range p.inUse { // two rules of one name may differ
		for _, t := range p.runnable(s.transforms) {
			if p.request.NoPrefilter || t.Needles == nil {
				return nil
			}
			needles = append(needles, t.Needles...)
		}
	}
	return eachOnce(needles)
}

func eachOnce(needles []syntax.Needle) []syntax.Needle {
	slices.SortFunc(needles, func(a, b syntax.Needle) int { return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.Form, b.Form)) })
	return slices.Compact(needles)
}

// leavesOut reports whether an exclusion, --since or --owned-by keeps a module out of the run.
func (p *Proposer) leavesOut(dir string) bool {
	return p.Excludes(dir) || p.since != nil && !p.since.modules[dir] || !p.hasOwnFile(dir)
}

// walkFaults returns what the walk could not read or ask.
func (p *Proposer) walkFaults() (results []rewrite.Result) {
	for _, s := range p.inUse {
		if s.mistakes != nil {
			results = append(results, rewrite.Result{Dir: filepath.Dir(s.mistakes[0].Path), Problems: s.mistakes})
		}
	}
	for _, failure := range p.Tree.Unreadable {
		if !p.Excludes(failure.Path) {
			results = append(results, rewrite.Result{Dir: failure.Path, Problems: diag.List{diag.Unreadable(failure.Path, walk.Cause(failure.Err))}})
		}
	}
	for _, top := range slices.Sorted(maps.Keys(p.codeOwners)) {
		if skipped := p.codeOwners[top].Skipped; skipped != nil {
			results = append(results, rewrite.Result{Dir: top, Warnings: skipped})
		}
	}
	for _, failure := range p.Tree.Warnings {
		results = append(results, rewrite.Result{Dir: failure.Path, Warnings: diag.List{{Path: failure.Path, Message: failure.Err.Error()}}})
	}
	return results
}
