package deployment

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// VarFiles returns the variable files in and below a root, in its scripts, and beside some given ones, that no engine reads by itself.
// It leaves out those of other modules and of tests, and those that set none of its variables, such as a backend's settings.
func (x *Index) VarFiles(dir string, beside ...string) []string {
	files := x.filesAround(dir, "*.tfvars", "*.tfvars.json")
	for _, given := range beside {
		folder := filepath.Dir(given)
		if filepath.IsLocal(folder) || filepath.IsAbs(folder) {
			continue
		}
		for _, name := range x.filesAround(filepath.Join(dir, folder), "*.tfvars", "*.tfvars.json") {
			files = append(files, path.Join(filepath.ToSlash(folder), name))
		}
	}
	for _, file := range x.varFilesInScripts(dir) {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	m := x.Module(dir)
	if unit := x.UnitIn(dir); unit != nil && unit.ModuleDir != "" {
		m = x.Module(unit.ModuleDir)
	}
	return slices.DeleteFunc(files, func(file string) bool {
		folder, name := path.Split(file)
		if folder == "" && (strings.HasPrefix(name, "terraform.tfvars") || strings.Contains(name, ".auto.tfvars")) {
			return true
		}
		return !setsVariableOf(m, filepath.Join(dir, file))
	})
}

// aroundDepth reaches a file such as envs/prod/terraform.tfvars.
const aroundDepth = 2

// filesAround returns the files in and a little below a directory whose names match a pattern, as slashed paths from it.
// It leaves out hidden directories, tests, and the directories of other modules and units.
func (x *Index) filesAround(dir string, patterns ...string) (files []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, file == ".": // what cannot be listed holds nothing for this user's engine either
		case entry.IsDir():
			below, name := filepath.Join(dir, file), entry.Name()
			if strings.Count(file, "/") >= aroundDepth || name[0] == '.' || name == "tests" || walk.HasConfig(below) || x.UnitIn(below) != nil {
				return fs.SkipDir
			}
		case slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, entry.Name()) }):
			files = append(files, file)
		}
		return nil
	})
	slices.SortStableFunc(files, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	return files
}

// assignment finds the names that a variable file may set, in either syntax, and keys within their values too.
var assignment = regexp.MustCompile(`([\pL_][\pL\pN_-]*)(\s*=|"\s*:)`)

func setsVariableOf(m *module.Module, file string) bool {
	src, err := os.ReadFile(file)
	return err != nil || slices.ContainsFunc(assignment.FindAllSubmatch(src, -1), func(match [][]byte) bool {
		return m.Declares(addr.Variable(string(match[1])))
	})
}
