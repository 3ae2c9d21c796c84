package deployment

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/script"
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
	changedScripts := map[*survey]string{}
	for _, dir := range dirs {
		if _, isMade := x.surveysMade.Load(x.tree.Project(dir)); !isMade { // no fix rests on it
			continue
		}
		s := x.surveyOf(dir)
		if _, known := changedScripts[s]; !known {
			changedScripts[s] = x.changedScript(s)
		}
		if path := changedScripts[s]; path != "" {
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
		if len(affected) == 0 && change.Module == "" { // such as a template, which any of them may have read
			affected = dirs
		}
		for _, dir := range affected {
			stale[dir] = change.Path
		}
	}
	return stale
}

// changedScript returns a file that is new or has changed since a survey, and now has
// a version or an address that it did not have then, or "". Other changes cannot lower a grade.
func (x *Index) changedScript(s *survey) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	before, paths := map[string]surveyed{}, x.possibleScripts(s.top, x.tree.ListProjectAgain(s.top).Present)
	for _, file := range s.files {
		before[file.path] = file
	}
	paths = slices.DeleteFunc(slices.AppendSeq(paths, maps.Keys(s.links)), func(path string) bool { return walk.HasStamp(path, before[path].stamp) })
	changed := walk.ReadTexts(x.possibleScripts(s.top, paths), func(text walk.Text) []string {
		versions := x.surveyFile(text)[0].versions
		differs := versions != nil && !slices.Equal(versions, before[text.Path].versions)
		for resourceType, mentions := range s.mentions {
			differs = differs || slices.ContainsFunc(x.mentionsIn(text.Path, text.Src, resourceType), func(now script.Mention) bool {
				return now.Runs && !slices.ContainsFunc(mentions, now.Equal)
			})
		}
		if differs {
			return []string{text.Path}
		}
		return nil
	})
	return cmp.Or(changed...)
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
