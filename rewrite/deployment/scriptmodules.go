package deployment

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// ModulesMeantBy returns the modules of the project around from that a mention may mean, in order.
// It is certain if there is one, and no remote module could be meant instead.
func (x *Index) ModulesMeantBy(from string, m script.Mention) (dirs []string, isCertain bool) {
	if m.IsType {
		return nil, false
	}
	s := x.surveyOf(from)
	top := s.top
	if dir := x.moduleMeantBy(m, s); dir != "" {
		return []string{dir}, true
	}
	dirs = x.meant.Get(openMention{top, m.Absolute, m.PathIsOpen}, func() []string {
		return slices.DeleteFunc(x.holding(top, m.Address), func(dir string) bool {
			return !m.PathIsOpen && !x.isCalledAs(dir, m.Call.Names())
		})
	})
	return dirs, len(dirs) == 1 && m.Call == "" && !m.PathIsOpen && x.DirOutside(m).Dir == ""
}

// Outside is a directory that a script enters, and that is not in its project.
type Outside struct {
	Dir      string // as it is written, or "" if there is none
	IsModule bool   // it is on this disk, and holds configuration
}

// DirOutside returns a directory outside the project in which a mention's command may run.
func (x *Index) DirOutside(m script.Mention) Outside {
	if !m.Runs || !m.ChangesDir {
		return Outside{}
	}
	return x.outside.Get(m.Path, func() (outside Outside) {
		own := filepath.Dir(m.Path)
		starts, project := []string{own, x.tree.Top(own)}, x.tree.Project(own)
		for _, entered := range x.dirsEnteredBy(m.Path) {
			var dirs []string
			for _, start := range starts {
				dirs = append(dirs, walk.Resolve(start, entered))
			}
			if strings.HasPrefix(entered, "/") || filepath.IsAbs(entered) {
				dirs = []string{filepath.Clean(entered)}
			}
			if i := slices.IndexFunc(dirs, func(dir string) bool { return exists(dir, ".") && walk.Within(project, x.tree.Real(dir)) }); i >= 0 {
				starts = append(starts, dirs[i]) // a later cd may go on from there
			} else if !outside.IsModule {
				outside = Outside{entered, slices.ContainsFunc(dirs, walk.HasConfig)}
			}
		}
		return outside
	})
}

// IsInRepoOf reports whether a mention lies in the same repository as a module, so that one commit can change both.
func (x *Index) IsInRepoOf(dir string, m script.Mention) bool {
	top := x.tree.Top(dir)
	return walk.Within(top, m.Path) && x.tree.Repo(filepath.Dir(m.Path)) == x.tree.Repo(dir)
}

// openMention is an address in a command whose directory is not known.
type openMention struct {
	top        string
	address    addr.Absolute
	pathIsOpen bool
}

// holding returns the modules of a project that have an address, or had it as a resource of another type.
func (x *Index) holding(top string, address addr.Address) []string {
	if address.IsResource() {
		return slices.Clone(x.holdersOf(top, address.Type)[address])
	}
	return slices.DeleteFunc(x.modulesWith(top, address.Name), func(dir string) bool { return !x.Module(dir).Declares(address) })
}

// modulesWith returns, in order, the modules of a project that read a file with a word.
func (x *Index) modulesWith(top, word string) []string {
	files := slices.DeleteFunc(slices.Clone(x.tree.ListProject(top).Present), func(path string) bool { return !walk.IsConfig(path) })
	dirs := walk.SearchTexts(files, func(path string, src []byte) []string {
		if !bytes.Contains(src, []byte(word)) {
			return nil
		}
		return append(x.tree.Readers(path), filepath.Dir(path))
	})
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// holdersOf returns the modules that have or had each resource of a type.
func (x *Index) holdersOf(top, resourceType string) map[addr.Address][]string {
	return x.holders.Get(scriptSearch{top, resourceType}, func() map[addr.Address][]string {
		holders := map[addr.Address][]string{}
		for _, dir := range x.modulesWith(top, resourceType) {
			for _, r := range x.Module(dir).Resources(resourceType) {
				holders[r.Address] = append(holders[r.Address], dir)
			}
			for _, move := range x.Module(dir).MovedFrom(resourceType) {
				holders[move.From] = append(holders[move.From], dir)
			}
		}
		return holders
	})
}

// isCalledAs reports whether some root reaches a module by a path of call names.
func (x *Index) isCalledAs(dir string, names []string) bool {
	if len(names) == 0 {
		return x.IsRoot(dir) || x.Units(dir) != nil
	}
	last := len(names) - 1
	return slices.ContainsFunc(x.Calls(dir), func(call Call) bool {
		return call.Address.Name == names[last] && x.isCalledAs(call.Caller.Dir, names[:last])
	})
}

// ScriptOf returns the file that holds a mention, or nil if the address is no longer in its place.
func (x *Index) ScriptOf(m script.Mention) *syntax.File {
	src, _ := x.loader.ReadFile(m.Path) // what cannot be read holds no address
	if m.Start > len(src) || !bytes.HasPrefix(src[m.Start:], []byte(m.Address.String())) {
		return nil
	}
	return &syntax.File{Path: m.Path, Src: src}
}
