package propose

import (
	"cmp"
	"path/filepath"

	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/transforms"
)

// RootBlocks returns the root blocks for a directory, from the nearest configuration file at or above it that has any.
func (p *Proposer) RootBlocks(dir string) ([]config.Root, error) {
	for at := dir; ; {
		file, err := config.Load(at, transforms.NamesAndGroups())
		if blocks := file.RootsFor(dir); err != nil || file.Path == "" || blocks != nil {
			return blocks, err
		}
		holder := filepath.Dir(file.Path)
		if holder == filepath.Dir(holder) {
			return nil, nil
		}
		at = filepath.Dir(holder)
	}
}

// ConfigDir returns the directory of the configuration file for dir, or where one would go.
func (p *Proposer) ConfigDir(dir string) string {
	if file, _ := config.Load(dir, transforms.NamesAndGroups()); file.Path != "" { // RootBlocks reports its mistakes
		return filepath.Dir(file.Path)
	}
	return p.Tree.Top(dir)
}

// ChosenProgram returns the engine's program that the user chose for a directory, or "".
func (p *Proposer) ChosenProgram(dir string) string {
	return cmp.Or(p.request.Engine, string(p.chosenEngine(dir)))
}
