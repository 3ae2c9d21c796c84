package deployment

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
)

// VarFiles returns the variable files in a root and right below it that no engine reads by itself.
// It leaves out those of other modules, and those that set none of its variables, such as a backend's settings.
func (x *Index) VarFiles(dir string) (files []string) {
	for _, pattern := range []string{"*.tfvars", "*.tfvars.json", "*/*.tfvars", "*/*.tfvars.json"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are valid
		files = append(files, found...)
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
		return folder != "" && len(x.Module(filepath.Join(dir, folder)).Files()) > 0 || !setsVariableOf(m, filepath.Join(dir, file))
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
