package deployment

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfmend/tfmend/rewrite/deployment/versionfile"
	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// survey is one reading of all the files of a project that no engine reads. Any of them
// may pin an engine or name an address, so one that cannot be read is a doubt.
type survey struct {
	top        string
	files      []surveyed
	links      map[string][]string // the symlinks to each file
	unread     []unreadFile
	keepsLock  string          // the first file that does
	hasModules map[string]bool // the directories with configuration in or below them

	mu       sync.Mutex
	mentions map[string][]script.Mention // by the type that was searched for
}

type surveyed struct {
	path       string
	stamp      walk.Stamp
	isLink     bool
	err        error
	hasNeedle  bool
	targetLine int  // of its first -target, or 0
	keepsLock  bool // it runs init -lockfile=readonly
	versions   []versionfile.Entry
}

type unreadFile struct{ path, why string }

func (x *Index) surveyOf(dir string) *survey {
	top := x.tree.Project(dir)
	return x.surveys.Get(top, func() *survey {
		listing := x.tree.ListProject(top)
		s := &survey{top: top, links: map[string][]string{}, mentions: map[string][]script.Mention{}, hasModules: dirsWithModules(top, listing.Present)}
		s.files = walk.ReadTexts(x.possibleScripts(top, listing.Present), x.surveyFile)
		s.files = append(s.files, walk.ReadTexts(x.possibleScripts(top, s.followLinks(listing.Present)), x.surveyFile)...)
		for _, path := range listing.Hidden {
			// Hidden configuration is an unresolved caller.
			if !walk.IsConfig(path) && !x.isNoScript(top, path) && script.MayRun(path) && !x.IsUnrelated(path) {
				s.unread = append(s.unread, unreadFile{path, "the sparse checkout hides it"})
			}
		}
		for _, file := range s.files {
			if file.err != nil && script.MayRun(file.path) {
				s.unread = append(s.unread, unreadFile{file.path, file.err.Error()})
			}
			if file.keepsLock && s.keepsLock == "" {
				s.keepsLock = x.Show(file.path)
			}
		}
		x.surveysMade.Store(top, true)
		return s
	})
}

func (x *Index) possibleScripts(top string, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return x.isNoScript(top, path) })
}

// isNoScript leaves out the configuration, which is edited. That of a Terragrunt
// unit stays in: it is copied beside the module's, and tfmend does not edit it.
func (x *Index) isNoScript(top, path string) bool {
	if walk.IsConfig(path) {
		unit := x.units().byDir[filepath.Dir(path)]
		return unit == nil || unit.ModuleDir == unit.Dir
	}
	return walk.HasBinaryName(path) || script.IsRecord(path) || script.IsVendoredGo(strings.TrimPrefix(path, top))
}

func (x *Index) surveyFile(text walk.Text) []surveyed {
	file := surveyed{path: text.Path, stamp: text.Stamp, isLink: text.IsLink, err: text.Err}
	if text.Src != nil {
		file.hasNeedle = x.tree.Matters(text.Src) || textsearch.Contains(text.Src, `\_`) // as Markdown writes an underscore
		file.targetLine = script.FirstTarget(text.Path, text.Src)
		file.keepsLock = textsearch.Contains(text.Src, "-lockfile") && !script.IsProse(text.Path)
		file.versions = looseVersionsIn(text.Path, text.Src)
	} else if text.IsLink { // Hermit has the version in the name of one
		file.versions = versionfile.Search("", []byte(strings.TrimPrefix(filepath.Base(text.Path), ".")))
	}
	if (file.targetLine > 0 || file.keepsLock || file.versions != nil || file.err != nil) && x.IsUnrelated(text.Path) {
		file = surveyed{path: text.Path, stamp: text.Stamp}
	}
	return []surveyed{file}
}

// mentionsIn asks the user's settings only about a file that has some, since that reads each directory above it.
func (x *Index) mentionsIn(path string, src []byte, resourceType string) []script.Mention {
	if found := script.Find(path, src, resourceType); len(found) > 0 && !x.IsUnrelated(path) {
		return outsideRetypes(&syntax.File{Path: path, Src: src}, found)
	}
	return nil
}

// outsideRetypes leaves out the mentions in a rule that changes a type, which names the old one on purpose.
func outsideRetypes(f *syntax.File, found []script.Mention) []script.Mention {
	if filepath.Ext(f.Path) != ".hcl" {
		return found
	}
	for _, s := range f.Sections() {
		if len(s.Head) != 2 || s.Head[0] != "rule" {
			continue
		}
		if blocks, _ := s.Blocks(); len(blocks) == 1 && blocks[0].Nested("retype") != nil {
			lines := blocks[0].Range
			found = slices.DeleteFunc(found, func(m script.Mention) bool { return lines.Start.Line <= m.Line && m.Line <= lines.End.Line })
		}
	}
	return found
}

// followLinks notes where the symlinks lead, and returns the files that only a link shows.
func (s *survey) followLinks(listed []string) (more []string) {
	for _, file := range s.files {
		if file.isLink {
			for _, target := range walk.LinkedFiles(file.path) {
				s.links[target] = append(s.links[target], file.path)
			}
		}
	}
	isNew := map[string]bool{}
	for target := range s.links {
		isNew[target] = true
	}
	for _, path := range listed {
		delete(isNew, path)
	}
	for target := range isNew {
		more = append(more, target)
	}
	slices.Sort(more)
	return more
}

func dirsWithModules(top string, paths []string) map[string]bool {
	dirs := map[string]bool{top: true}
	for _, path := range paths {
		if walk.IsModuleFile(path) || walk.IsUnitFile(filepath.Base(path)) {
			for dir := filepath.Dir(path); !dirs[dir]; dir = filepath.Dir(dir) {
				dirs[dir] = true
			}
		}
	}
	return dirs
}

// isCI reports whether a file is a CI system's, and returns its repository.
func (x *Index) isCI(path string) (top string, _ bool) {
	top = x.tree.Top(filepath.Dir(path))
	return top, versionfile.IsCI(filepath.ToSlash(strings.TrimPrefix(path, top)))
}

// scopeOf returns the directory whose modules a file may run: the nearest above it that
// has any. For a CI file that is its repository, and for a linked file the whole project.
func (x *Index) scopeOf(s *survey, path string) string {
	if s.links[path] != nil {
		return s.top
	}
	start := filepath.Dir(path)
	if top, isCI := x.isCI(path); isCI {
		start = top
	}
	scope := s.top
	for dir := range walk.Upwards(start) {
		if s.hasModules[dir] {
			scope = dir
			break
		}
	}
	for _, entered := range x.dirsEnteredBy(path) {
		for _, from := range []string{start, s.top} {
			for dir := walk.Resolve(from, entered); s.hasModules[dir] && !walk.Within(scope, dir); {
				scope = filepath.Dir(scope)
			}
		}
	}
	return scope
}

func (x *Index) dirsEnteredBy(path string) []string {
	return x.dirsEntered.Get(path, func() []string {
		return walk.SearchTexts([]string{path}, func(_ string, src []byte) []string { return script.DirsEntered(src) })
	})
}

// scopesOver returns the directories at and above a module and its roots.
func (x *Index) scopesOver(dir string) []string {
	return x.scopes.Get(dir, func() (scopes []string) {
		seen := map[string]bool{}
		for _, root := range append([]Root{{Dir: dir}}, x.Roots(dir)...) {
			for above := range walk.Upwards(root.Dir) {
				if seen[above] {
					break
				}
				seen[above], scopes = true, append(scopes, above)
			}
		}
		return scopes
	})
}

// ReadOnlyInit names a script of a module's project in which init may not change the lock file, or returns "".
func (x *Index) ReadOnlyInit(dir string) string { return x.surveyOf(dir).keepsLock }

// unreadAround describes a file that may run a module and cannot be read, or returns "".
func (x *Index) unreadAround(dir string) string {
	s := x.surveyOf(dir)
	if s.unread == nil {
		return ""
	}
	return x.Show(s.unread[0].path) + " may pin an older engine or name an address that changes, and tfmend cannot read it: " + s.unread[0].why
}
