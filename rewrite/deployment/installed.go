package deployment

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// installedModules returns the directories in which init has found a deployment's modules, by their calls' names joined with dots.
func installedModules(d Deployment) map[string]string {
	var manifest struct {
		Modules []struct{ Key, Dir string }
	}
	content, _ := os.ReadFile(filepath.Join(d.dataDir(), "modules", "modules.json")) // a root without modules has none
	_ = json.Unmarshal(content, &manifest)
	dirs := map[string]string{}
	for _, installed := range manifest.Modules {
		if dirs[installed.Key] = installed.Dir; !filepath.IsAbs(installed.Dir) {
			dirs[installed.Key] = filepath.Join(d.Dir, installed.Dir)
		}
	}
	return dirs
}

func installedRemoteModules(d Deployment) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Values(installedModules(d))), func(dir string) bool { return !walk.Within(d.dataDir(), dir) })
}

// DeploymentIn returns the Terragrunt unit in a directory, or else the root module there.
func (x *Index) DeploymentIn(dir string) Deployment {
	if unit := x.UnitIn(dir); unit != nil {
		return Deployment{Root: unit.Root()}
	}
	return At(dir)
}

// CodeOf returns a function that finds the code at the end of a path of calls: a local module, or a remote one
// that init has installed. A unit's root has the files of its source and its own.
func (x *Index) CodeOf(d Deployment) func(addr.CallPath) []*module.Module {
	var roots []*module.Module
	dirs := []string{d.ModuleDir}
	if unit := x.UnitIn(d.Dir); d.IsUnit && unit != nil {
		dirs = append(dirs, unit.OwnDir)
	}
	for _, dir := range slices.Compact(dirs) {
		if dir != "" && len(x.Module(dir).Files()) > 0 {
			roots = append(roots, x.Module(dir))
		}
	}
	installed := installedModules(d)
	return func(path addr.CallPath) []*module.Module {
		modules, names := roots, path.Names()
		for i, name := range names {
			at := slices.IndexFunc(modules, func(m *module.Module) bool { return m.Declares(addr.Module(name)) })
			if at < 0 {
				return nil
			}
			callee := x.Callee(modules[at], addr.Module(name))
			if dir := installed[strings.Join(names[:i+1], ".")]; callee == nil && dir != "" {
				callee = x.Module(dir)
			}
			if callee == nil {
				return nil
			}
			modules = []*module.Module{callee}
		}
		return modules
	}
}
