package propose

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/walk"
	"github.com/tfmend/tfmend/transforms"
)

// changes is what git knows to have changed since a ref.
type changes struct {
	modules map[string]bool
	files   map[string]walk.ChangedFile
	byDir   map[string][]string
}

func askGitForChanges(tree *walk.Tree, request Request) (*changes, error) {
	c := &changes{files: map[string]walk.ChangedFile{}, byDir: map[string][]string{}}
	var paths, asked []string
	for _, root := range tree.Roots() {
		repo := tree.Repo(root)
		if repo == "" {
			return nil, fmt.Errorf("%s is not in a git repository", tree.Show(root))
		}
		if slices.Contains(asked, repo) {
			continue
		}
		asked = append(asked, repo)
		files, err := walk.ChangedSince(repo, request.Since)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if file.IsUntracked && request.SkipUntracked {
				continue
			}
			dir := filepath.Dir(file.Path)
			paths, c.files[file.Path], c.byDir[dir] = append(paths, file.Path), file, append(c.byDir[dir], file.Path)
		}
	}
	c.modules = tree.Affected(paths)
	return c, nil
}

// whyNotRun says what the request lacks for a transform, or returns "".
func (r Request) whyNotRun(t rewrite.Transform) string {
	switch {
	case !t.NeedsEarlier:
		return ""
	case r.Since == "":
		return t.Name + " needs --since REF, which says what the code is compared with"
	case r.Verified:
		return t.Name + " changes the next plan on purpose, so --verify cannot prove it. Run it without --verify, and read the plan"
	}
	return ""
}

// checkSince refuses the flags that ask for what cannot be done with the others.
func (r Request) checkSince() error {
	if r.OnlyNew && r.Since == "" {
		return errors.New("--new needs --since REF, which says what the findings are compared with")
	}
	if r.SkipUntracked && r.Since == "" {
		return errors.New("--skip-untracked needs --since REF")
	}
	for _, t := range transforms.All {
		if why := r.whyNotRun(t); why != "" && isNamed(t, slices.Concat(r.Only, r.With)) && !isNamed(t, r.Skip) {
			return errors.New(why)
		}
	}
	return nil
}

// runnable leaves out the transforms that a configuration file turns on and that this request cannot run.
func (p *Proposer) runnable(chosen []rewrite.Transform) []rewrite.Transform {
	cannotRun := func(t rewrite.Transform) bool { return p.request.whyNotRun(t) != "" }
	if !slices.ContainsFunc(chosen, cannotRun) {
		return slices.Clip(chosen)
	}
	return slices.DeleteFunc(slices.Clone(chosen), cannotRun)
}

// passedOver returns a warning for each of those.
func (p *Proposer) passedOver() (warnings []string) {
	for _, s := range p.inUse {
		for _, t := range s.transforms {
			if why := p.request.whyNotRun(t); why != "" && !slices.Contains(warnings, why+".") {
				warnings = append(warnings, why+".")
			}
		}
	}
	return warnings
}
