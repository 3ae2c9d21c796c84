package propose

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/rule"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
)

// readRules turns the rules of one configuration file, or of the flags, into transforms.
func readRules(files []*syntax.File) (rules []rewrite.Transform, _ diag.List) {
	if files == nil {
		return nil, nil
	}
	var sources []rule.Source
	for _, f := range files {
		sources = append(sources, rule.Source{File: f, HasSettings: filepath.Base(f.Path) == config.FileName})
	}
	read, mistakes := rule.Read(sources, transforms.NamesAndGroups())
	for _, r := range read {
		rules = append(rules, r.Transform())
	}
	return rules, mistakes
}

func (r Request) flagRules() ([]rewrite.Transform, error) {
	var files []*syntax.File
	for _, path := range r.Rules {
		path, _ = filepath.Abs(path) // without a working directory, the read fails
		if slices.ContainsFunc(files, func(f *syntax.File) bool { return f.Path == path }) {
			continue
		}
		f, fault := config.ReadRuleFile(path)
		if fault != nil {
			return nil, asTyped(*fault)
		}
		files = append(files, f)
	}
	rules, mistakes := readRules(files)
	if mistakes != nil {
		return nil, asTyped(mistakes...)
	}
	return overlaid(r.GivenRules, rules), nil
}

// overlaid puts some rules after others, and in the place of those that have their names.
func overlaid(below, above []rewrite.Transform) []rewrite.Transform {
	isAbove := map[string]bool{}
	for _, t := range above {
		isAbove[t.Name] = true
	}
	return append(slices.DeleteFunc(slices.Clone(below), func(t rewrite.Transform) bool { return isAbove[t.Name] }), above...)
}

// RulesInForce returns the user's rules for the first of the request's paths.
func (r Request) RulesInForce() ([]rewrite.Transform, error) {
	tree, roots, err := r.settings()
	if err != nil {
		return nil, err
	}
	return tree.at(roots[0]).rules, nil
}

// checkRules needs the walk, since a rule may stand in a configuration file below the paths.
func (p *Proposer) checkRules() error {
	var rules []rewrite.Transform
	for _, s := range p.inUse {
		if s.hasRuleMistake {
			return asTyped(s.mistakes...)
		}
		rules = overlaid(rules, s.rules)
	}
	for _, name := range slices.Concat(p.request.Only, p.request.With, p.request.Skip) {
		if err := CheckName(name, rules); err != nil {
			return err
		}
	}
	return nil
}

// CheckName returns an error, with a suggestion, unless a transform, a group or one of some rules has the name.
func CheckName(name string, rules []rewrite.Transform) error {
	known := append(transforms.NamesAndGroups(), namesOf(rules)...)
	if slices.Contains(known, name) {
		return nil
	}
	return fmt.Errorf("there is no transform %q.%s `tfmend list` shows them all", name, suggest.Hint(name, known))
}

// ruleMistakes returns the first mistake that the rules have shown only at work. It ends the whole run.
func ruleMistakes(results []rewrite.Result) error {
	for _, result := range results {
		if result.HasRuleMistake {
			return asTyped(result.Problems[0])
		}
	}
	return nil
}

// asTyped gives the files of some mistakes from the working directory, if they lie in it.
func asTyped(mistakes ...diag.Diagnostic) (shown diag.List) {
	cwd, _ := walk.WorkingDir() // without one, no path is relative to it
	for _, mistake := range mistakes {
		if relative, err := filepath.Rel(cwd, mistake.Path); err == nil && filepath.IsLocal(relative) {
			mistake.Path = relative
		}
		shown = append(shown, mistake)
	}
	return shown
}

// Transforms returns those that run under any of the paths, each once.
func (p *Proposer) Transforms() (all []rewrite.Transform) {
	isListed := map[string]bool{}
	for _, s := range p.inUse {
		for _, t := range p.runnable(s.transforms) {
			if !isListed[t.Name] {
				all, isListed[t.Name] = append(all, t), true
			}
		}
	}
	return all
}
