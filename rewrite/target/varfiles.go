package target

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/engine"
)

// varFiles returns the paths of the variable files that the target's plans get.
func (t *Target) varFiles() (paths []string) {
	for _, file := range engine.VariableFiles(t.Args) {
		paths = append(paths, resolve(t.Dir, file))
	}
	return paths
}

// findUnreadVarFiles tells each root of its variable files that no deployment gets. Each may stand for a state
// that nobody planned, or for the values with which a planned one is really applied. A unit's come from its own settings.
func (r *Reach) findUnreadVarFiles() {
	accounted, leftOut := map[string]bool{}, map[state]bool{}
	for _, t := range r.Targets {
		for _, path := range t.varFiles() {
			accounted[path] = true
		}
	}
	for _, l := range r.LeftOut {
		leftOut[state{dir: l.dir, workspace: l.workspace}] = true
		for _, path := range l.varFiles {
			accounted[path] = true
		}
	}
	for _, t := range r.Targets {
		needsNone := t.settings.VarFiles != nil && len(t.settings.VarFiles) == 0
		if t.IsUnit || t.ModuleDir == "" || needsNone {
			continue
		}
		t.UnreadVarFiles = nil
		for _, file := range r.proposer.Deployments.VarFiles(t.Dir, engine.VariableFiles(r.selection.PlanArgs)...) {
			path := resolve(t.Dir, file)
			stem, _, _ := strings.Cut(filepath.Base(file), ".tfvars")
			if !accounted[path] && !leftOut[state{dir: t.Dir, workspace: stem}] && !r.proposer.Excludes(path) {
				t.UnreadVarFiles = append(t.UnreadVarFiles, file)
			}
		}
	}
}

// Suggestions returns the root blocks that would probably help the targets that lack variables.
func (r *Reach) Suggestions() (texts []string) {
	var blocks []config.Root
	for _, t := range r.Targets {
		lacksVariables := t.Before.Failure != nil && t.Before.Failure.LacksVariables
		if !lacksVariables && (t.UnreadVarFiles == nil || t.Obstacle != "") || t.settings.VarFiles != nil {
			continue
		}
		// Two blocks for one root would make two deployments of it.
		block := r.blockFor(t)
		switch at := slices.IndexFunc(blocks, func(b config.Root) bool { return b.Glob == block.Glob }); {
		case block.VarFiles == nil:
		case at < 0:
			blocks = append(blocks, block)
		default:
			blocks[at].VarFiles = append(blocks[at].VarFiles, block.VarFiles...)
		}
	}
	for _, block := range blocks {
		// The last file wins, so a workspace's own comes last.
		slices.SortFunc(block.VarFiles, func(a, b string) int {
			return cmp.Or(strings.Count(a, config.WorkspacePlaceholder)-strings.Count(b, config.WorkspacePlaceholder), cmp.Compare(a, b))
		})
		block.VarFiles = slices.Compact(block.VarFiles)
		texts = append(texts, block.String())
	}
	return texts
}

// blockFor prefers the files that are named after the root or its workspace.
// Without one, it takes the first file that there is.
func (r *Reach) blockFor(t *Target) config.Root {
	dir, _ := filepath.Rel(r.proposer.ConfigDir(t.Dir), t.Dir) // both are absolute
	block, files := config.Root{Glob: config.EscapeGlob(filepath.ToSlash(dir))}, r.proposer.Deployments.VarFiles(t.Dir)
	for _, file := range files {
		folder, name := filepath.Split(file)
		switch stem, suffix, _ := strings.Cut(name, ".tfvars"); stem {
		case t.Workspace:
			block.VarFiles = append(block.VarFiles, folder+config.WorkspacePlaceholder+".tfvars"+suffix)
		case filepath.Base(t.Dir):
			block.VarFiles = append(block.VarFiles, folder+config.NamePlaceholder+".tfvars"+suffix)
			if dir != "." {
				block.Glob = path.Join(config.EscapeGlob(filepath.ToSlash(filepath.Dir(dir))), "*")
			}
		}
	}
	if block.VarFiles == nil && files != nil {
		block.VarFiles = files[:1:1]
	}
	return block
}
