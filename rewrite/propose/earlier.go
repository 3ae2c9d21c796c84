package propose

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// earlier is the modules and their settings as they were before a change.
type earlier struct {
	*changes
	settings    *settingsTree
	renamedDirs map[string]string                   // by the new name
	untouched   map[string]bool                     // the modules that count as changed only for their settings or a script
	renamedTo   map[string]walk.ChangedFile         // by the old name
	contents    memo.Map[string, map[string][]byte] // by module
}

func newEarlier(c *changes, now *settingsTree, tree *walk.Tree) *earlier {
	e := &earlier{changes: c, renamedDirs: map[string]string{}, untouched: map[string]bool{}, renamedTo: map[string]walk.ChangedFile{}}
	e.settings = &settingsTree{request: now.request, flags: now.flags, load: e.loadSettings}
	for dir, paths := range c.byDir {
		for _, path := range paths {
			if from := c.files[path].RenamedFrom; from != "" {
				e.renamedTo[from] = c.files[path]
			}
			if from := c.files[path].RenamedFrom; walk.IsConfig(path) && walk.IsConfig(from) && !walk.HasConfig(filepath.Dir(from)) && !c.wasModule(dir, tree) {
				e.renamedDirs[dir] = filepath.Dir(from)
			}
		}
	}
	return e
}

// wasModule reports whether a directory had files of its own. One that takes in those of another is then not that one renamed.
func (c *changes) wasModule(dir string, tree *walk.Tree) bool {
	return slices.ContainsFunc(tree.NamesIn(dir), func(name string) bool {
		kind, _ := walk.Classify(name)
		file, isChanged := c.files[filepath.Join(dir, name)]
		// An override file that git ignores goes along with its directory unseen.
		return walk.IsModuleFile(name) && !kind.Override && (!isChanged || file.WasEdited())
	})
}

// dirOf returns where a module was.
func (e *earlier) dirOf(dir string) string { return cmp.Or(e.renamedDirs[dir], dir) }

func (e *earlier) loadSettings(dir string, transforms []string) (config.Config, error) {
	path := filepath.Join(dir, config.FileName)
	file, isChanged := e.files[path]
	if !isChanged {
		return config.LoadIn(dir, transforms)
	}
	if file.RenamedFrom != "" {
		return config.Config{}, nil
	}
	if renamed, isRenamed := e.renamedTo[path]; isRenamed {
		file = renamed
	}
	return config.Parse(dir, file.Earlier(), transforms)
}

// wasChecked reports whether a changed file was, under its earlier name, a part of the same module that was not excluded.
func (e *earlier) wasChecked(file walk.ChangedFile) bool {
	from, dir := file.RenamedFrom, filepath.Dir(file.Path)
	isSameModule := filepath.Dir(from) == dir || filepath.Dir(from) == e.dirOf(dir)
	return from == "" || isSameModule && walk.IsConfig(from) == walk.IsConfig(file.Path) && !e.settings.at(from).excluded(from)
}

// earlierModule returns a module as it was before the change.
func (p *Proposer) earlierModule(m *module.Module) *module.Module {
	return m.WithVersions(p.earlier.contents.Get(m.Dir, func() map[string][]byte { return p.earlier.filesOf(m) }))
}

// filesOf returns the former content of a module's files that have changed, and nil for those that are new to it.
func (e *earlier) filesOf(m *module.Module) map[string][]byte {
	paths := slices.DeleteFunc(slices.Clone(e.byDir[m.Dir]), func(path string) bool { return !walk.IsConfig(path) })
	for _, f := range m.Files() {
		paths = append(paths, f.Path)
	}
	slices.Sort(paths)
	content := map[string][]byte{}
	var newlyLinked []string
	for _, path := range slices.Compact(paths) {
		file, isChanged := e.files[path]
		switch {
		case !isChanged:
		case isLink(path): // the module knows the file by its target
			if target, err := filepath.EvalSymlinks(path); err == nil && (!file.IsSameLink || !e.wasChecked(file)) {
				newlyLinked = append(newlyLinked, target)
			}
		case e.renamedTo[path].Path != "" && filepath.Dir(e.renamedTo[path].Path) != m.Dir: // it went to another module
			content[path] = e.renamedTo[path].Earlier()
		case e.wasChecked(file):
			content[path] = file.Earlier()
		default:
			content[path] = nil
		}
	}
	for _, path := range newlyLinked {
		content[path] = nil
	}
	return content
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
