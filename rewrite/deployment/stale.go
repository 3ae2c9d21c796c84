package deployment

import (
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// StaleModules returns, for each of some modules, a file that its fixes may have been
// computed from and that has changed since. Modules with no such file are left out.
func (x *Index) StaleModules(dirs []string) map[string]string {
	stale := map[string]string{}
	for _, dir := range dirs {
		if path := x.tree.NewTest(dir); path != "" {
			stale[dir] = path
		}
	}
	changes := x.loader.ChangedOnDisk()
	if changes == nil {
		return stale
	}
	families := map[string][]string{}
	for _, dir := range dirs {
		families[dir] = x.family(dir)
	}
	for _, change := range changes {
		affected := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
			return !slices.ContainsFunc(families[dir], func(member string) bool { return concerns(change, member) })
		})
		if len(affected) == 0 && change.Module == "" { // such as a CI file, which any of them may have read
			affected = dirs
		}
		for _, dir := range affected {
			stale[dir] = change.Path
		}
	}
	return stale
}

// family returns the directories that are in one configuration with a module, and those of its units.
func (x *Index) family(dir string) (members []string) {
	starts := []string{dir}
	for _, root := range x.Roots(dir) {
		members, starts = append(members, root.Dir), append(starts, root.ModuleDir)
	}
	for _, start := range starts {
		x.AnyBelow(x.Module(start), func(below *module.Module) bool {
			members = append(members, below.Dir)
			return false
		})
	}
	return members
}

// concerns reports whether a file is part of a module or, if it is of none, lies in, above or below it.
func concerns(change module.DiskChange, dir string) bool {
	if change.Module != "" {
		return change.Module == dir
	}
	return walk.Within(filepath.Dir(change.Path), dir) || walk.Within(dir, change.Path)
}
