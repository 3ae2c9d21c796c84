package propose

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// terms are what a run of a module depends on, besides the request.
type terms struct {
	Choices
	frozen  map[string]string       // why a file that several modules read must not change
	last    string                  // the transform after which to stop, or ""
	only    map[rewrite.ItemID]bool // the findings to report, or nil for all
	earlier bool                    // take the module as it was before the change that --since looks at
}

// run puts one module through the pipeline. A panic costs only that module.
func (p *Proposer) run(dir string, terms terms) (result rewrite.Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = rewrite.Result{Dir: dir, Problems: diag.List{diag.Bug(dir, fmt.Sprint("it panicked with ", cause))}}
		}
	}()
	s, m := p.settings.at(dir), p.Deployments.Load(dir)
	if terms.earlier {
		s, m = p.earlier.settings.at(p.earlier.dirOf(dir)), p.earlierModule(m)
	}
	suppressions, problems := suppressionsIn(m, s.names)
	problems = append(problems, s.mistakes...)
	if problems != nil {
		return rewrite.Result{Dir: dir, Problems: problems}
	}
	running := p.runnable(s.transforms)
	if terms.Transform != nil {
		running = []rewrite.Transform{*terms.Transform}
	}
	if terms.last != "" {
		running = running[:1+slices.Index(namesOf(running), terms.last)]
	}
	pipeline := rewrite.Pipeline{
		Transforms: running,
		Options:    s.options,
		Analyses:   p.analyses,
		Frozen:     func(path string) string { return p.whyFrozen(dir, path, terms) },
		RunsIn:     func(transform, other string) bool { return terms.Transform == nil && p.runsIn(transform, other) },
		After:      func(transform, other string) *module.Module { return p.moduleAfter(transform, other, terms) },
		Decide: func(item rewrite.Item) rewrite.Decision {
			switch path := item.Place.Path; {
			case isSuppressed(suppressions[path], item, running), s.excluded(path), p.belongsToLinkers(m, path), p.isAnotherTeams(item), terms.only != nil && !terms.only[item.ID]:
				return rewrite.Suppress
			case p.request.SafeOnly && item.Grade != rewrite.GradeSafe, terms.Accepts != nil && !terms.Accepts(item):
				return rewrite.Leave
			}
			return rewrite.Apply
		},
	}
	pipeline.Options.WithoutMoved = s.options.WithoutMoved || terms.WithoutMoved
	if p.since != nil && !terms.earlier {
		pipeline.Earlier = sync.OnceValue(func() *module.Module { return p.earlierModule(m) })
	}
	result = pipeline.Run(m)
	if result.Problems != nil {
		return result
	}
	p.noteOtherOwners(result)
	if terms.only != nil && !pipeline.Options.WithoutMoved {
		p.noteNewResources(m, result)
	}
	for _, path := range slices.Sorted(maps.Keys(suppressions)) {
		if !s.excluded(path) && !p.request.NoSuppressionWarnings {
			result.Warnings = append(result.Warnings, suppressions[path].Unused(withWholeGroups(namesOf(p.runnable(s.transforms))))...)
		}
	}
	for _, oldType := range movedTypes(pipeline.Transforms) {
		result.EarlierMoves = append(result.EarlierMoves, deployment.Retyped(m, oldType)...)
	}
	return result
}

func (p *Proposer) runsIn(transform, dir string) bool {
	return p.Tree.Covers(dir) && !p.leavesOut(dir) && slices.ContainsFunc(p.settings.at(dir).transforms, func(t rewrite.Transform) bool { return t.Name == transform })
}

type moduleStage struct{ transform, dir string }

// moduleAfter returns a module as the run leaves it, up to and with a transform.
func (p *Proposer) moduleAfter(transform, dir string, terms terms) *module.Module {
	terms.last, terms.earlier = transform, false
	fix := func() *module.Module { return p.withFixes(p.run(dir, terms)) }
	if terms.Accepts != nil || len(terms.frozen) > 0 || terms.only != nil || terms.WithoutMoved {
		return fix()
	}
	return p.stages.Get(moduleStage{transform, dir}, fix)
}

func (p *Proposer) whyFrozen(dir, path string, terms terms) string {
	switch {
	case !p.Tree.Owns(dir, path) && (!p.request.EditsAround || !walk.Within(p.Tree.Top(dir), path)):
		return "lies outside the given paths and their repository; run tfmend on a directory that holds it too"
	case p.settings.at(dir).excluded(path):
		return "is excluded; stop excluding it, or make the change by hand"
	}
	return terms.frozen[path]
}

func suppressionsIn(m *module.Module, names []string) (found map[string]*config.Suppressions, problems diag.List) {
	found = map[string]*config.Suppressions{}
	for _, f := range m.FilesWith(config.Needle) {
		if refusal := f.Refusal(); refusal != nil {
			problems = append(problems, *refusal)
			continue
		}
		suppressions, mistakes := config.FindSuppressions(f.Path, f.Src, names)
		found[f.Path], problems = suppressions, append(problems, mistakes...)
	}
	return found, problems
}

func namesOf(list []rewrite.Transform) (names []string) {
	for _, t := range list {
		names = append(names, t.Name)
	}
	return names
}

// movedTypes returns the resource types that some transforms move away from, each once.
func movedTypes(list []rewrite.Transform) (types []string) {
	for _, t := range list {
		for _, move := range t.Moves {
			types = append(types, move.From)
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// AnalyseResult returns the analyses of a module as it is with its fixes.
func (p *Proposer) AnalyseResult(result rewrite.Result) *analysis.Set {
	return p.analyses.Analyse(p.withFixes(result))
}

func (p *Proposer) withFixes(result rewrite.Result) *module.Module {
	content := map[string][]byte{}
	for _, change := range result.Changes {
		content[change.Path] = change.After
	}
	return p.Deployments.Module(result.Dir).With(content)
}
