package target

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/config"
)

// Suggestions returns the root blocks that would probably help the targets that lack variables.
func (r *Reach) Suggestions() (blocks []string) {
	for _, t := range r.Targets {
		if t.Before.Failure == nil || !t.Before.Failure.LacksVariables || t.settings.VarFiles != nil {
			continue
		}
		for _, block := range r.blocksFor(t) {
			if text := block.String(); !slices.Contains(blocks, text) {
				blocks = append(blocks, text)
			}
		}
	}
	return blocks
}

// blocksFor prefers the files that are named after the root or its workspace.
// Without one, it takes the first file that there is.
func (r *Reach) blocksFor(t *Target) (blocks []config.Root) {
	dir, _ := filepath.Rel(r.proposer.ConfigDir(t.Dir), t.Dir) // both are absolute
	named := config.Root{Glob: config.EscapeGlob(filepath.ToSlash(dir))}
	for _, file := range varFilesIn(t.Dir) {
		folder, name := filepath.Split(file)
		switch stem, suffix, _ := strings.Cut(name, ".tfvars"); stem {
		case t.Workspace:
			named.VarFiles = append(named.VarFiles, folder+config.WorkspacePlaceholder+".tfvars"+suffix)
		case filepath.Base(t.Dir):
			named.VarFiles = append(named.VarFiles, folder+config.NamePlaceholder+".tfvars"+suffix)
			if dir != "." {
				named.Glob = filepath.ToSlash(filepath.Join(config.EscapeGlob(filepath.ToSlash(filepath.Dir(dir))), "*"))
			}
		default:
			blocks = append(blocks, config.Root{Glob: config.EscapeGlob(filepath.ToSlash(dir)), VarFiles: []string{file}})
		}
	}
	if named.VarFiles != nil {
		return []config.Root{named}
	}
	return blocks[:min(1, len(blocks))]
}

// varFilesIn returns the variable files in a directory and right below it that no engine reads by itself.
func varFilesIn(dir string) (files []string) {
	for _, pattern := range []string{"*.tfvars", "*.tfvars.json", "*/*.tfvars", "*/*.tfvars.json"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are valid
		files = append(files, found...)
	}
	return slices.DeleteFunc(files, func(file string) bool {
		return strings.HasPrefix(file, "terraform.tfvars") || strings.Contains(file, ".auto.tfvars") && !strings.Contains(file, "/")
	})
}
