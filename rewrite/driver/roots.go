package driver

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// root is a directory whose plan a proposal may change.
type root struct {
	dir, name string // absolute, and as the user would write it
	engine    plan.Engine
	reaches   []rewrite.Result // the changed modules in or below it
	obstacle  string           // why it cannot be planned, as a clause with the next step, or ""

	before, after attempt
}

// reach is what a proposal's changes lead to.
type reach struct {
	roots     []*root  // ordered by directory
	excluded  []string // the names of the roots that the user leaves out
	unreached []rewrite.Result
}

// reach finds the roots that call a changed module, or are one. A root is a
// directory that keeps a state, or that nothing calls.
func (p *Proposal) reach(ctx context.Context) (reach, error) {
	changed := p.changedModules()
	around, err := p.surroundings(ctx, changed)
	if err != nil {
		return reach{}, err
	}
	var found reach
	byDir := map[string]*root{}
	for _, result := range changed {
		reached := false
		for _, dir := range append([]string{result.Dir}, around.Ancestors(result.Dir)...) {
			if byDir[dir] == nil {
				byDir[dir] = p.rootAt(around, dir)
			}
			if r := byDir[dir]; r != nil {
				r.reaches = append(r.reaches, result)
				reached = reached || !p.settings.at(dir).excluded(dir)
			}
		}
		if !reached {
			found.unreached = append(found.unreached, result)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		switch r := byDir[dir]; {
		case r == nil:
		case p.settings.at(dir).excluded(dir):
			found.excluded = append(found.excluded, r.name)
		default:
			found.roots = append(found.roots, r)
		}
	}
	return found, nil
}

// changedModules includes the modules outside the run that link to a changed file.
func (p *Proposal) changedModules() []rewrite.Result {
	changed := slices.DeleteFunc(slices.Clone(p.modules), func(r rewrite.Result) bool { return len(r.Changes) == 0 })
	known := map[string]bool{}
	for _, result := range changed {
		known[result.Dir] = true
	}
	for _, result := range slices.Clone(changed) {
		for _, change := range result.Changes {
			for _, reader := range p.tree.Readers(change.Path) {
				if !known[reader] && (reader != filepath.Dir(change.Path) || !p.workspace.Load(reader).IsFragment(change.Path)) {
					known[reader] = true
					changed = append(changed, p.run(reader))
				}
			}
		}
	}
	return slices.DeleteFunc(changed, p.onlyStoresFiles)
}

// onlyStoresFiles reports whether a directory is no module, but holds files for others to link to.
func (p *Proposal) onlyStoresFiles(result rewrite.Result) bool {
	for _, change := range result.Changes {
		if filepath.Dir(change.Path) != result.Dir || len(p.tree.Readers(change.Path)) < 2 || !p.workspace.Load(result.Dir).IsFragment(change.Path) {
			return false
		}
	}
	return len(result.Changes) > 0
}

// surroundings walks wider than the request, since callers need not lie under its
// paths: each changed module's repository, or else the working directory if it is above.
func (p *Proposal) surroundings(ctx context.Context, changed []rewrite.Result) (*module.Workspace, error) {
	cwd, err := walk.WorkingDir()
	if err != nil {
		return nil, err
	}
	paths := p.tree.Roots()
	for _, result := range changed {
		if repo := p.tree.Repo(result.Dir); repo != "" {
			paths = append(paths, repo)
		} else if walk.Within(cwd, result.Dir) {
			paths = append(paths, cwd)
		}
	}
	slices.Sort(paths)
	tree, err := walk.Find(ctx, slices.Compact(paths), walk.Options{})
	if err != nil {
		return nil, err
	}
	return module.NewWorkspace(tree, func(dir string) module.Engine { return p.settings.at(dir).engine }), nil
}

// rootAt returns nil for a directory that is only a called module. Having been
// initialised makes no root of that: people run init just to validate.
func (p *Proposal) rootAt(around *module.Workspace, dir string) *root {
	keepsState := exists(dir, "terraform.tfstate") || exists(dir, "terraform.tfstate.d") || around.Load(dir).HasBackend()
	if !keepsState && len(around.Ancestors(dir)) > 0 {
		return nil
	}
	r := &root{dir: dir, name: p.tree.Show(dir), engine: plan.Engine(cmp.Or(p.request.Engine, string(around.Engine(dir))))}
	if !keepsState && !exists(dir, cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")) {
		r.obstacle = "it is not initialised, has no state, and no root calls it. If it is a root, run `" + string(r.engine) + " init` there; if not, --exclude it"
	}
	return r
}

func exists(dir, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	_, err := os.Stat(path)
	return err == nil
}

// callsOf returns the call paths by which a plan of the root reaches a directory.
func (r *root) callsOf(made *plan.Plan, dir string) (paths []string) {
	for _, m := range made.Modules() {
		if m.Dir != "" && r.resolve(m.Dir) == dir {
			paths = append(paths, m.Path)
		}
	}
	return paths
}

// resolve turns a path that the engine gives into one such as the walk gives.
func (r *root) resolve(relative string) string {
	path := filepath.Join(r.dir, relative)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
