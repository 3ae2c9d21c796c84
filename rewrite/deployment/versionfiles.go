package deployment

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/deployment/versionfile"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// versionFileKind tells apart the pins of which only the nearest counts: those
// of one version manager, for one engine and one set of directories.
type versionFileKind struct {
	manager versionfile.Manager
	engine  Engine
	forDirs string // a glob, or "" for all below the file
	variant string // the environment in which the file is read, or "" for all
}

// managedPins returns what version managers pick in a directory, from its own
// files, from those that name it and, if inherit is set, from all above.
func (x *Index) managedPins(dir string, inherit bool) (found []pin) {
	nearest := map[versionFileKind]string{}
	for at := range walk.Upwards(dir) {
		byDir := x.versionFilesIn(at)
		relative, _ := filepath.Rel(at, dir) // at lies above dir
		relative = filepath.ToSlash(relative)
		for _, p := range slices.Concat(byDir[""], byDir[relative]) {
			applies := inherit || at == dir
			if p.kind.forDirs != "" {
				applies = doublestar.MatchUnvalidated(p.kind.forDirs, relative)
			}
			if applies && cmp.Or(nearest[p.kind], at) == at {
				nearest[p.kind], found = at, append(found, p)
			}
		}
	}
	return found
}

func (x *Index) hasVersionFileFor(dir string, engine Engine) bool {
	return slices.ContainsFunc(x.managedPins(dir, true), func(p pin) bool { return p.engines == setOf(engine) })
}

// versionFilesIn reads the version managers' files that speak for one directory. A pin that
// names one directory, as each of thousands of Atlantis projects does, stands under that, and any other under "".
func (x *Index) versionFilesIn(dir string) map[string][]pin {
	return x.versionFiles.Get(dir, func() map[string][]pin {
		byDir := map[string][]pin{}
		for _, name := range x.namesAround(dir) {
			manager, isVersionFile := versionfile.ManagerOf(name)
			if !isVersionFile {
				continue
			}
			path := filepath.Join(dir, name)
			entries, fault := x.readVersionFile(manager, path)
			if fault != nil {
				byDir[""] = append(byDir[""], pin{kind: versionFileKind{manager: manager}, fault: fault})
			}
			for _, entry := range entries {
				p, named := x.pinOf(entry, path), entry.ForDirs
				p.kind = versionFileKind{manager, engineOf(entry), entry.ForDirs, versionfile.Variant(name)}
				if strings.ContainsAny(named, `*?[{\`) {
					named = ""
				}
				byDir[named] = append(byDir[named], p)
			}
		}
		slices.SortStableFunc(byDir[""], func(a, b pin) int {
			return cmp.Or(cmp.Compare(a.kind.manager, b.kind.manager), cmp.Compare(a.kind.variant, b.kind.variant))
		})
		return byDir
	})
}

// namesAround lists a directory, and also looks into the directories in which mise keeps its files.
func (x *Index) namesAround(dir string) []string {
	names := slices.Clone(x.tree.NamesIn(dir))
	for i := 0; i < len(names); i++ {
		if versionfile.IsConfigDir(names[i]) {
			for _, name := range x.tree.NamesIn(filepath.Join(dir, names[i])) {
				names = append(names, names[i]+"/"+name)
			}
		}
	}
	return names
}

func (x *Index) readVersionFile(manager versionfile.Manager, path string) ([]versionfile.Entry, *diag.Diagnostic) {
	content, err := x.loader.ReadFile(path)
	if err != nil {
		return nil, new(diag.Unreadable(path, walk.Cause(err)))
	}
	return manager.Parse(path, content)
}

func engineOf(entry versionfile.Entry) Engine {
	if entry.IsOpenTofu {
		return OpenTofu
	}
	return Terraform
}

func (x *Index) pinOf(entry versionfile.Entry, path string) pin {
	where := x.Show(path)
	if entry.Line > 0 {
		where = x.place(path, entry.Line)
	}
	return pin{
		engines: setOf(engineOf(entry)), what: fmt.Sprintf("the version %q in %s", entry.Version, where),
		isUnclear:     !constraint.IsClear(entry.Version),
		isMinRequired: strings.HasPrefix(entry.Version, "min-required"),
		admits: func(engine Engine, floor string) bool {
			return constraint.PinAdmits(entry.Version, floor, engine == OpenTofu)
		},
	}
}
