package propose

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tfmend/tfmend/rewrite/walk"
)

// UnmatchedRoots returns a warning for each root block whose glob matches no module and no Terragrunt unit.
func (p *Proposer) UnmatchedRoots() (warnings []string) {
	seen := map[string]bool{}
	for _, dir := range slices.Concat(p.Tree.Roots(), p.Tree.WithSettings) {
		for _, file := range p.settings.at(dir).files {
			for _, block := range file.Roots {
				if !seen[file.Path] && !p.matchesRoot(filepath.Dir(file.Path), block.Glob) {
					warnings = append(warnings, fmt.Sprintf("%s: root %q matches no directory with a module or a Terragrunt unit. Its glob starts at this file.", p.Tree.Show(file.Path), block.Glob))
				}
			}
			seen[file.Path] = true
		}
	}
	return warnings
}

func (p *Proposer) matchesRoot(base, glob string) (found bool) {
	_ = doublestar.GlobWalk(os.DirFS(base), glob, func(path string, _ fs.DirEntry) error { // the glob is valid, and the only error is ours
		dir := filepath.Join(base, path)
		if found = walk.HasConfig(dir) || slices.ContainsFunc(p.Tree.NamesIn(dir), walk.IsUnitFile); found {
			return fs.SkipAll
		}
		return nil
	}, doublestar.WithNoFollow())
	return found
}
