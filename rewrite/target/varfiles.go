package target

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/module"
)

// Suggestions returns the root blocks that would probably help the targets that lack variables.
func (r *Reach) Suggestions() (texts []string) {
	var blocks []config.Root
	for _, t := range r.Targets {
		lacksVariables := t.Before.Failure != nil && t.Before.Failure.LacksVariables
		if !lacksVariables && !t.mayLackVarFiles() || t.settings.VarFiles != nil {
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
	block, files := config.Root{Glob: config.EscapeGlob(filepath.ToSlash(dir))}, r.varFilesOf(t.Dir)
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

// varFilesOf returns the variable files in a root and right below it that no engine reads by itself.
// It leaves out those of other modules, and those that set none of its variables, such as a backend's settings.
func (r *Reach) varFilesOf(dir string) (files []string) {
	index := r.proposer.Deployments
	for _, pattern := range []string{"*.tfvars", "*.tfvars.json", "*/*.tfvars", "*/*.tfvars.json"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are valid
		files = append(files, found...)
	}
	m := index.Module(dir)
	if unit := index.UnitIn(dir); unit != nil && unit.ModuleDir != "" {
		m = index.Module(unit.ModuleDir)
	}
	return slices.DeleteFunc(files, func(file string) bool {
		folder, name := path.Split(file)
		if folder == "" && (strings.HasPrefix(name, "terraform.tfvars") || strings.Contains(name, ".auto.tfvars")) {
			return true
		}
		return folder != "" && len(index.Module(filepath.Join(dir, folder)).Files()) > 0 || !setsVariableOf(m, filepath.Join(dir, file))
	})
}

// assignment finds the names that a variable file may set, in either syntax, and keys within their values too.
var assignment = regexp.MustCompile(`([\pL_][\pL\pN_-]*)(\s*=|"\s*:)`)

func setsVariableOf(m *module.Module, file string) bool {
	src, err := os.ReadFile(file)
	return err != nil || slices.ContainsFunc(assignment.FindAllSubmatch(src, -1), func(match [][]byte) bool {
		return m.Declares(addr.Variable(string(match[1])))
	})
}
