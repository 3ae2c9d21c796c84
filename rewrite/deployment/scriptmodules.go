package deployment

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// ModulesMeantBy returns the modules of the repository that a mention may mean, in order.
// It is certain if there is one, and no remote module could be meant instead.
func (x *Index) ModulesMeantBy(m script.Mention) (dirs []string, isCertain bool) {
	top := x.tree.Top(filepath.Dir(m.Path))
	if dir := x.moduleMeantBy(m, top); dir != "" {
		return []string{dir}, true
	}
	dirs = x.meant.Get(openMention{top, m.Absolute, m.PathIsOpen}, func() []string {
		return slices.DeleteFunc(slices.Clone(x.holdersOf(top, m.Type)[m.Address]), func(dir string) bool {
			return !m.PathIsOpen && !x.isCalledAs(dir, m.Call.Names())
		})
	})
	return dirs, len(dirs) == 1 && m.Call == "" && !m.PathIsOpen
}

// openMention is an address in a command whose directory is not known.
type openMention struct {
	top        string
	address    addr.Absolute
	pathIsOpen bool
}

// holdersOf returns the modules that have or had each resource of a type.
func (x *Index) holdersOf(top, resourceType string) map[addr.Address][]string {
	return x.holders.Get(scriptSearch{top, resourceType}, func() map[addr.Address][]string {
		files := slices.DeleteFunc(slices.Clone(x.tree.List(top).Present), func(path string) bool { return !walk.IsConfig(path) })
		dirs := walk.SearchTexts(files, func(path string, src []byte) []string {
			if !bytes.Contains(src, []byte(resourceType)) {
				return nil
			}
			return append(x.tree.Readers(path), filepath.Dir(path))
		})
		slices.Sort(dirs)
		holders := map[addr.Address][]string{}
		for _, dir := range slices.Compact(dirs) {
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
