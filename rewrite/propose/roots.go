package propose

import (
	"cmp"
	"path/filepath"

	"github.com/tfmend/tfmend/rewrite/config"
)

// RootBlocks returns the root blocks for a directory, from the nearest configuration file at or above it that has any.
func (p *Proposer) RootBlocks(dir string) ([]config.Root, error) {
	s := p.settings.at(dir)
	if s.mistakes != nil {
		return nil, s.mistakes
	}
	for _, file := range s.files {
		if blocks := file.RootsFor(dir); blocks != nil {
			return blocks, nil
		}
	}
	return nil, nil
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
