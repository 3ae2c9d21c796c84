package propose

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
)

// Request says what to look at, and what to do there. It is the flags as typed.
type Request struct {
	Paths      []string // the working directory if empty
	Only, Skip []string
	With       []string
	SafeOnly   bool
	Engine     string // terraform, tofu, the path of either, or "" to infer it
	Keep       []string
	Exclude    []string
	Since      string

	// CustomTransform, if set, is the one transform to run.
	CustomTransform *rewrite.Transform
	// OneModule makes each path stand for its own directory and none below.
	OneModule bool
	// NoPrefilter loads every module, to show that the prefilter drops nothing.
	NoPrefilter bool
	// NoSuppressionWarnings is for a transform that looks at only some resources.
	NoSuppressionWarnings bool
}

// Check returns an error if the flags or the configuration files have a mistake.
func (r Request) Check() error {
	_, err := r.settings()
	return err
}

// PathsOrDefault returns the paths, or the working directory if there are none.
func (r Request) PathsOrDefault() []string {
	if len(r.Paths) == 0 {
		return []string{"."}
	}
	return r.Paths
}

// settings is a request with the configuration file of one of its paths.
type settings struct {
	transforms []rewrite.Transform
	suggested  []rewrite.Transform // those that the user has neither chosen nor declined
	options    rewrite.Options
	engine     deployment.Engine
	excludes   [2]config.Excludes
}

func (s *settings) excluded(path string) bool {
	return s.excludes[0].Match(path) || s.excludes[1].Match(path)
}

// settingsByRoot holds the settings for each directory at which a walk starts.
type settingsByRoot map[string]*settings

func (r Request) settings() (settingsByRoot, error) {
	roots, err := walk.Roots(r.PathsOrDefault())
	if err != nil {
		return nil, err
	}
	all := settingsByRoot{}
	for _, root := range roots {
		file, err := config.Load(root, transforms.NamesAndGroups())
		if err != nil {
			return nil, err
		}
		if all[root], err = r.with(file); err != nil {
			return nil, err
		}
		if all[""] == nil {
			all[""] = all[root] // for a module outside them all
		}
	}
	return all, nil
}

func (all settingsByRoot) at(dir string) *settings {
	for ; all[dir] == nil; dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return all[""]
		}
	}
	return all[dir]
}

// with lets flags win over the file.
func (r Request) with(file config.Config) (s *settings, err error) {
	s = &settings{engine: deployment.Engine(file.Engine)}
	if s.transforms, s.suggested, err = r.selected(file.Transforms); err != nil {
		return nil, err
	}
	if r.Engine != "" {
		if s.engine, err = engineKind(r.Engine); err != nil {
			return nil, err
		}
	}
	cwd, err := walk.WorkingDir()
	if err != nil {
		return nil, err
	}
	s.excludes[0] = file.Exclude
	if s.excludes[1], err = config.NewExcludes(cwd, r.Exclude); err != nil {
		return nil, fmt.Errorf("--exclude: %w", err)
	}
	var byFlag []config.Keep
	for _, value := range r.Keep {
		keeps, err := config.ParseKeep(value)
		if err != nil {
			return nil, err
		}
		byFlag = append(byFlag, keeps...)
	}
	for _, keep := range slices.Concat(byFlag, file.Keep) {
		if module.IsMetaArgument(keep.Attribute.String()) {
			return nil, fmt.Errorf("%s cannot be kept on %s: it is a meta-argument, which ignore_changes does not take", keep.Attribute, keep.Resource)
		}
	}
	s.options.Keep = [][]rewrite.Keep{keepsOf(byFlag), keepsOf(file.Keep)}
	return s, nil
}

func keepsOf(read []config.Keep) (keeps []rewrite.Keep) {
	for _, keep := range read {
		keeps = append(keeps, rewrite.Keep(keep))
	}
	return keeps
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
