package deployment

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Scripts is what the files that no engine reads say about one resource type, in one repository.
type Scripts struct {
	FirstTarget string // the place of a script that uses -target, or ""

	byKey map[MentionKey][][]script.Mention // in groups that may mean just the same modules
	open  []script.Mention                  // with a name that a variable completes
}

// MentionKey groups the mentions that can be meant for the same modules.
type MentionKey struct {
	name      string
	dir       string // of the module that is meant, or "" if that cannot be told
	viaModule bool   // where it cannot: the address has a module path
	runs      bool
}

// meaning is the same for mentions that may mean just the same modules.
type meaning struct {
	MentionKey
	call       addr.CallPath
	pathIsOpen bool
}

type scriptSearch struct{ top, resourceType string }

// Scripts searches the repository around a module, once, for addresses of a resource type.
func (x *Index) Scripts(dir, resourceType string) *Scripts {
	top := x.tree.Top(dir)
	return x.scripts.Get(scriptSearch{top, resourceType}, func() *Scripts {
		found := &Scripts{byKey: map[MentionKey][][]script.Mention{}}
		groupOf := map[meaning]int{}
		paths := slices.DeleteFunc(slices.Clone(x.tree.List(top).Present), func(path string) bool { return x.isNoScript(top, path) })
		for _, hit := range walk.SearchTexts(paths, func(path string, src []byte) []scriptHit { return searchScript(path, src, resourceType) }) {
			m := hit.Mention
			if hit.isTarget {
				found.FirstTarget = cmp.Or(found.FirstTarget, x.place(m.Path, m.Line))
				continue
			}
			key := MentionKey{name: m.Name, dir: x.moduleMeantBy(m, top), runs: m.Runs}
			key.viaModule = key.dir == "" && m.Call != ""
			if !m.NameIsOpen {
				group := meaning{key, m.Call, m.PathIsOpen}
				if _, known := groupOf[group]; !known {
					groupOf[group], found.byKey[key] = len(found.byKey[key]), append(found.byKey[key], nil)
				}
				found.byKey[key][groupOf[group]] = append(found.byKey[key][groupOf[group]], m)
			} else if m.Runs {
				found.open = append(found.open, m)
			}
		}
		return found
	})
}

// scriptHit is an address in a script, or its first -target.
type scriptHit struct {
	script.Mention
	isTarget bool
}

func searchScript(path string, src []byte, resourceType string) (hits []scriptHit) {
	for _, m := range script.Find(path, src, resourceType) {
		hits = append(hits, scriptHit{Mention: m})
	}
	if line := script.FirstTarget(path, src); line > 0 {
		hits = append(hits, scriptHit{script.Mention{Path: path, Line: line}, true})
	}
	return hits
}

// isNoScript leaves out the configuration, which is edited. That of a Terragrunt
// unit stays in: it is copied beside the module's, and tfmend does not edit it.
func (x *Index) isNoScript(top, path string) bool {
	if walk.IsConfig(path) {
		unit := x.units().byDir[filepath.Dir(path)]
		return unit == nil || unit.ModuleDir == unit.Dir
	}
	return script.IsRecord(path) || script.IsVendoredGo(strings.TrimPrefix(path, top))
}

// remoteModule stands in the place of a directory for a module whose code is out of sight.
const remoteModule = "remote"

// moduleMeantBy follows a mention's module path from the directory that its
// command runs in, and returns the module at the end if that has the resource.
func (x *Index) moduleMeantBy(m script.Mention, top string) string {
	starts := []string{x.tree.EnclosingModule(filepath.Dir(m.Path), top)}
	switch {
	case m.PathIsOpen:
		return ""
	case m.Dir != "":
		starts = []string{x.tree.Real(walk.Resolve(filepath.Dir(m.Path), m.Dir)), x.tree.Real(walk.Resolve(top, m.Dir))}
	case m.ChangesDir:
		return ""
	}
	for _, dir := range starts {
		if !walk.Within(top, dir) {
			continue
		}
		for _, name := range m.Call.Names() {
			if dir == "" {
				break
			}
			caller := x.Module(dir)
			dir = x.CalleeDir(caller, addr.Module(name))
			if call := caller.Lookup(addr.Module(name)); dir == "" && call != nil && isLiteral(call.Get("source")) {
				return remoteModule
			}
		}
		if dir != "" && x.Module(dir).IsTaken(m.Address) {
			return dir
		}
	}
	return ""
}

func isLiteral(e syntax.Expr) bool {
	_, is := e.StringLiteral()
	return is
}

// MentionKeys returns the keys of the mentions that may mean a resource of a
// module: those in code, or else those in prose.
func (x *Index) MentionKeys(dir string, resource addr.Address, runs bool) []MentionKey {
	keys := []MentionKey{{resource.Name, dir, false, runs}, {resource.Name, "", false, runs}}
	if len(x.Calls(dir)) > 0 || !x.Module(dir).HasBackend() {
		keys = append(keys, MentionKey{resource.Name, "", true, runs})
	}
	return keys
}

// Mentions returns the mentions under a key.
func (s *Scripts) Mentions(key MentionKey) []script.Mention { return slices.Concat(s.byKey[key]...) }

// ScriptsNaming returns the mentions in code that may mean a resource of a module, in groups
// for which ModulesMeantBy gives one answer. Thousands of modules may share a group.
func (x *Index) ScriptsNaming(dir string, resource addr.Address) (found [][]script.Mention) {
	spelled := resource.Type
	if resource.Kind == addr.KindData {
		spelled = script.DataPrefix + spelled
	}
	scripts := x.Scripts(dir, spelled)
	for _, key := range x.MentionKeys(dir, resource, true) {
		found = append(found, scripts.byKey[key]...)
	}
	for _, m := range scripts.open {
		if strings.HasPrefix(resource.Name, m.Name) {
			found = append(found, []script.Mention{m})
		}
	}
	return found
}

// PlaceOfMention returns the file and line of a mention.
func (x *Index) PlaceOfMention(m script.Mention) string { return x.place(m.Path, m.Line) }
