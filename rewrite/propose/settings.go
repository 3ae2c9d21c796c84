package propose

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
)

// settings is a request's flags, on top of the configuration files at and above a directory.
type settings struct {
	files          []config.Config     // nearest first
	mistakes       diag.List           // in those files
	hasRuleMistake bool                // one of them is in a file with rules, and so ends the whole run
	rules          []rewrite.Transform // the user's, whether they run or not
	names          []string            // by which transforms can be chosen
	transforms     []rewrite.Transform
	suggested      []rewrite.Transform // those that the user has neither chosen nor declined
	options        rewrite.Options
	engine         deployment.Engine
	excludes       []config.Excludes
}

func (s *settings) excluded(path string) bool {
	return slices.ContainsFunc(s.excludes, func(e config.Excludes) bool { return e.Match(path) })
}

func (s *settings) isUnrelated(path string) bool {
	return slices.ContainsFunc(s.files, func(file config.Config) bool { return file.Unrelated.Match(path) })
}

// settingsTree knows the settings of every directory, which do not depend on where the run starts.
type settingsTree struct {
	request Request
	flags   *settings
	load    func(dir string, transforms []string) (config.Config, error)
	byDir   memo.Map[string, *settings]
}

// settings also returns the directories at which the walk starts. A mistake that concerns one of them is an error.
func (r Request) settings() (_ *settingsTree, roots []string, err error) {
	roots, err = walk.Roots(r.PathsOrDefault())
	if err != nil {
		return nil, nil, err
	}
	tree := &settingsTree{request: r, load: config.LoadIn}
	tree.flags, err = r.flagSettings()
	if err != nil {
		return nil, nil, err
	}
	for _, root := range roots {
		if mistakes := tree.at(root).mistakes; mistakes != nil {
			return nil, nil, asTyped(mistakes...)
		}
	}
	return tree, roots, nil
}

// at takes an absolute path, of a directory or a file.
func (t *settingsTree) at(path string) *settings {
	return t.byDir.Get(path, func() *settings {
		above := t.flags
		if parent := filepath.Dir(path); parent != path {
			above = t.at(parent)
		}
		file, err := t.load(path, above.names)
		if err == nil && file.Path == "" {
			return above
		}
		s := t.with(above, file)
		if err := checkKeeps(file.Keep); err != nil {
			s.mistakes = append(s.mistakes, diag.Diagnostic{Path: file.Path, Message: err.Error()})
		}
		mistakes, _ := errors.AsType[diag.List](err)
		s.mistakes = append(s.mistakes, mistakes...)
		s.hasRuleMistake = above.hasRuleMistake || file.HasRules && len(s.mistakes) > len(above.mistakes)
		return s
	})
}

// with puts a file on top of those above it. Flags win over all.
func (t *settingsTree) with(above *settings, file config.Config) *settings {
	s := &settings{
		files: slices.Concat([]config.Config{file}, above.files), mistakes: slices.Clip(above.mistakes),
		options: above.options, engine: above.engine, excludes: append(slices.Clip(above.excludes), file.Exclude),
	}
	own, mistakes := readRules(file.RuleFiles)
	s.mistakes = append(s.mistakes, mistakes...)
	s.choose(t.request, overlaid(overlaid(above.rules, own), t.flags.rules))
	s.options.Keep = slices.Insert(slices.Clone(above.options.Keep), 1, file.Keep)
	if t.request.Engine == "" && file.Engine != "" {
		s.engine = deployment.Engine(file.Engine)
	}
	return s
}

func (s *settings) choose(r Request, rules []rewrite.Transform) {
	s.rules, s.names = rules, append(transforms.NamesAndGroups(), namesOf(rules)...)
	s.transforms, s.suggested = r.selected(s.files, rules)
}

func (r Request) flagSettings() (s *settings, err error) {
	rules, err := r.flagRules()
	if err != nil {
		return nil, err
	}
	s = &settings{options: rewrite.Options{WithoutMoved: r.WithoutMoved, Verified: r.Verified}}
	s.choose(r, rules)
	if r.Engine != "" {
		s.engine, err = engineKind(r.Engine)
		if err != nil {
			return nil, err
		}
	}
	cwd, err := walk.WorkingDir()
	if err != nil {
		return nil, err
	}
	excludes, err := config.NewExcludes(cwd, r.Exclude)
	if err != nil {
		return nil, fmt.Errorf("--exclude: %w", err)
	}
	var kept []config.Keep
	for _, value := range r.Keep {
		keeps, err := config.ParseKeep(value)
		if err != nil {
			return nil, err
		}
		kept = append(kept, keeps...)
	}
	s.excludes, s.options.Keep = []config.Excludes{excludes}, [][]config.Keep{kept}
	return s, checkKeeps(kept)
}

func checkKeeps(keeps []config.Keep) error {
	for _, keep := range keeps {
		if module.IsMetaArgument(keep.Attribute.String()) {
			return fmt.Errorf("%s cannot be kept on %s: it is a meta-argument, which ignore_changes does not take", keep.Attribute, keep.Resource)
		}
	}
	return nil
}

// engineKind tells the engines apart by the name of their program.
func engineKind(engine string) (deployment.Engine, error) {
	if _, err := os.Stat(engine); err != nil && strings.ContainsAny(engine, `/\`) {
		return "", fmt.Errorf("--engine: cannot find %s. Give terraform, tofu, or the path of either", engine)
	}
	names := filepath.Base(engine)
	if target, err := filepath.EvalSymlinks(engine); err == nil {
		names += " " + filepath.Base(target)
	}
	names = strings.ToLower(names)
	switch {
	case strings.Contains(names, "tofu") && engine != "opentofu":
		return deployment.OpenTofu, nil
	case strings.Contains(names, "terraform"), strings.ContainsAny(engine, `/\`):
		return deployment.Terraform, nil
	}
	return "", fmt.Errorf("--engine: %q is not terraform, tofu, or the path of either.%s", engine, suggest.Hint(engine, []string{"terraform", "tofu"}))
}
