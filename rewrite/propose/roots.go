package propose

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/diag"
)

// RootBlocks returns the root blocks for a directory, from the nearest configuration file at or above it that has any.
func (p *Proposer) RootBlocks(dir string) ([]config.Root, error) {
	s := p.settings.at(dir)
	if s.mistakes != nil {
		return nil, s.mistakes
	}
	for _, file := range s.files {
		if blocks := slices.DeleteFunc(file.RootsFor(dir), config.Root.IsOnlyAPin); len(blocks) > 0 {
			return blocks, nil
		}
	}
	return nil, nil
}

// statedVersions returns the engine versions that root blocks name for a directory, from the nearest file that names any.
func (p *Proposer) statedVersions(dir string) (versions []deployment.StatedVersion, faults diag.List) {
	s := p.settings.at(dir)
	for _, file := range s.files {
		for _, block := range file.RootsFor(dir) {
			if block.EngineVersion != "" {
				versions = append(versions, deployment.StatedVersion{Version: block.EngineVersion, Path: file.Path, Line: block.EngineVersionLine})
			}
		}
		if versions != nil {
			break
		}
	}
	return versions, s.mistakes
}

// statedVarFiles returns globs for the variable files that root blocks name for a directory, in any workspace.
func (p *Proposer) statedVarFiles(dir string) (globs []string) {
	blocks, _ := p.RootBlocks(dir) // the run reports a mistake
	for _, block := range blocks {
		for _, file := range block.VarFiles {
			globs = append(globs, config.Fill(file, dir, "*"))
		}
	}
	return globs
}

// ConfigDir returns the directory of the configuration file for dir, or where one would go.
func (p *Proposer) ConfigDir(dir string) string {
	if s := p.settings.at(dir); s.files != nil && s.mistakes == nil {
		return filepath.Dir(s.files[0].Path)
	}
	return p.Tree.Top(dir)
}

// ChosenProgram returns the engine's program that the user chose for a directory, or "".
func (p *Proposer) ChosenProgram(dir string) string {
	return cmp.Or(p.request.Engine, string(p.chosenEngine(dir)))
}
