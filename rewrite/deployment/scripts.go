package deployment

import (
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

	byKey   map[MentionKey][][]script.Mention // in groups that may mean just the same modules
	byScope map[string][]script.Mention       // with the type alone, by the directory whose modules they may mean
	open    []script.Mention                  // with a name that a variable completes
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
	outside    Outside
	repo       string
}

type scriptSearch struct{ top, resourceType string }

// Scripts searches the project around a module, once, for addresses of a resource type.
func (x *Index) Scripts(dir, resourceType string) *Scripts {
	s := x.surveyOf(dir)
	return x.scripts.Get(scriptSearch{s.top, resourceType}, func() *Scripts {
		found := &Scripts{byKey: map[MentionKey][][]script.Mention{}, byScope: map[string][]script.Mention{}}
		if i := slices.IndexFunc(s.files, func(file surveyed) bool { return file.targetLine > 0 }); i >= 0 {
			found.FirstTarget = x.place(s.files[i].path, s.files[i].targetLine)
		}
		groupOf := map[meaning]int{}
		for _, m := range x.searchFor(s, resourceType) {
			switch {
			case m.IsType:
				scope := x.scopeOf(s, m.Path)
				found.byScope[scope] = append(found.byScope[scope], m)
			case !m.NameIsOpen:
				key := MentionKey{name: m.Name, dir: x.moduleMeantBy(m, s), runs: m.Runs}
				key.viaModule = key.dir == "" && m.Call != ""
				group := meaning{key, m.Call, m.PathIsOpen, x.DirOutside(m), x.tree.Top(filepath.Dir(m.Path))}
				if _, known := groupOf[group]; !known {
					groupOf[group], found.byKey[key] = len(found.byKey[key]), append(found.byKey[key], nil)
				}
				found.byKey[key][groupOf[group]] = append(found.byKey[key][groupOf[group]], m)
			case m.Runs:
				found.open = append(found.open, m)
			}
		}
		return found
	})
}

// searchFor reads again the files of a survey that may hold a type.
func (x *Index) searchFor(s *survey, resourceType string) []script.Mention {
	isNeedle := x.tree.IsNeedle(syntax.Needle{Word: strings.TrimPrefix(resourceType, script.DataPrefix)})
	var paths []string
	for _, file := range s.files {
		if file.hasNeedle || !isNeedle {
			paths = append(paths, file.path)
		}
	}
	found := walk.SearchTexts(paths, func(path string, src []byte) []script.Mention { return x.mentionsIn(path, src, resourceType) })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mentions[resourceType] = found
	return found
}

// remoteModule stands in the place of a directory for a module whose code is out of sight.
const remoteModule = "remote"

// moduleMeantBy follows a mention's module path from the directory that its
// command runs in, and returns the module at the end if that has the resource.
func (x *Index) moduleMeantBy(m script.Mention, s *survey) string {
	top := s.top
	starts := []string{x.tree.EnclosingModule(filepath.Dir(m.Path), top)}
	switch {
	case m.PathIsOpen, s.links[m.Path] != nil, x.DirOutside(m).Dir != "": // a linked script also runs where its links are
		return ""
	case m.Dir != "":
		starts = []string{x.tree.Real(walk.Resolve(filepath.Dir(m.Path), m.Dir)), x.tree.Real(walk.Resolve(x.tree.Top(filepath.Dir(m.Path)), m.Dir))}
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
	scripts := x.Scripts(dir, script.Prefix(resource))
	for _, key := range x.MentionKeys(dir, resource, true) {
		found = append(found, scripts.byKey[key]...)
	}
	return append(found, x.OpenMentions(scripts, dir, resource)...)
}

// OpenMentions returns, in groups, the mentions in code that may mean a resource
// without spelling its name: a variable completes it, or the type stands alone.
func (x *Index) OpenMentions(scripts *Scripts, dir string, resource addr.Address) (found [][]script.Mention) {
	for _, m := range scripts.open {
		if strings.HasPrefix(resource.Name, m.Name) {
			found = append(found, []script.Mention{m})
		}
	}
	if len(scripts.byScope) > 0 {
		for _, scope := range x.scopesOver(dir) {
			if group := scripts.byScope[scope]; group != nil {
				found = append(found, group)
			}
		}
	}
	return found
}

// PlaceOfMention returns the file and line of a mention.
func (x *Index) PlaceOfMention(m script.Mention) string { return x.place(m.Path, m.Line) }
