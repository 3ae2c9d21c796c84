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
	"github.com/tfmend/tfmend/rewrite/internal/parallel"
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

// managedPin is a version in a version manager's file, or the fault of such a file.
type managedPin struct {
	versionFileKind
	pins
}

// managedPins returns what version managers pick in a directory, from its own
// files, from those that name it and, if inherit is set, from all above.
func (x *Index) managedPins(dir string, inherit bool) (found pins) {
	nearest := map[versionFileKind]string{}
	for at := range walk.Upwards(dir) {
		byDir := x.versionFilesIn(at)
		relative, _ := filepath.Rel(at, dir) // at lies above dir
		relative = filepath.ToSlash(relative)
		for _, p := range slices.Concat(byDir[""], byDir[relative]) {
			applies := inherit || at == dir
			if p.forDirs != "" {
				applies = doublestar.MatchUnvalidated(p.forDirs, relative)
			}
			if applies && cmp.Or(nearest[p.versionFileKind], at) == at {
				nearest[p.versionFileKind], found = at, found.and(p.pins)
			}
		}
	}
	return found
}

func (x *Index) hasVersionFileFor(dir string, engine Engine) bool {
	return slices.ContainsFunc(x.managedPins(dir, true).all, func(p pin) bool { return p.engines == setOf(engine) })
}

// versionFilesIn reads the version managers' files that speak for one directory. A pin that
// names one directory, as each of thousands of Atlantis projects does, stands under that, and any other under "".
func (x *Index) versionFilesIn(dir string) map[string][]managedPin {
	return x.versionFiles.Get(dir, func() map[string][]managedPin {
		byDir := map[string][]managedPin{}
		for _, name := range x.landmarksAround(dir) {
			manager, isVersionFile := versionfile.ManagerOf(name)
			if !isVersionFile {
				continue
			}
			path := filepath.Join(dir, name)
			entries, fault := x.readVersionFile(manager, path)
			if fault != nil {
				byDir[""] = append(byDir[""], managedPin{versionFileKind{manager: manager}, pins{faults: diag.List{*fault}}})
			}
			for _, entry := range entries {
				kind, named := versionFileKind{manager, engineOf(entry), entry.ForDirs, versionfile.Variant(name)}, entry.ForDirs
				if strings.ContainsAny(named, `*?[{\`) {
					named = ""
				}
				byDir[named] = append(byDir[named], managedPin{kind, pins{all: []pin{x.pinOf(entry, path)}}})
			}
		}
		slices.SortStableFunc(byDir[""], func(a, b managedPin) int {
			return cmp.Or(cmp.Compare(a.manager, b.manager), cmp.Compare(a.variant, b.variant))
		})
		return byDir
	})
}

// landmarksAround also looks into the directories in which mise keeps its files.
func (x *Index) landmarksAround(dir string) []string {
	names := slices.Clone(x.tree.LandmarksIn(dir))
	for i := 0; i < len(names); i++ {
		if versionfile.IsConfigDir(names[i]) {
			for _, name := range x.tree.LandmarksIn(filepath.Join(dir, names[i])) {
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
		isMinRequired: strings.HasPrefix(entry.Version, "min-required"),
		admits: func(engine Engine, floor string) bool {
			return constraint.PinAdmits(entry.Version, floor, engine == OpenTofu)
		},
	}
}

// olderInCI describes a version in a CI file that lacks a feature, or returns "".
func (x *Index) olderInCI(dir string, feature Feature) string {
	top := x.tree.Top(dir)
	for _, p := range x.ciPins.Get(top, func() []pin { return x.readCIFiles(top) }) {
		for _, engine := range p.engines.list() {
			if x.chosenEngine(dir) != OpenTofu || engine == OpenTofu {
				if p.rulesOut(feature, engine) {
					return p.describe(feature, engine, "") + ", which this fix needs; raise it if that job runs this module"
				}
			}
		}
	}
	return ""
}

func (x *Index) readCIFiles(top string) []pin {
	return parallel.Collect(x.tree.List(top).Present, func(path string) (found []pin) {
		format, isCI := versionfile.CIOf(filepath.ToSlash(strings.TrimPrefix(path, top)))
		if !isCI {
			return nil
		}
		entries, _ := x.readVersionFile(format, path) // a workflow that cannot be read does not run, and so pins nothing
		for _, entry := range entries {
			found = append(found, x.pinOf(entry, path))
		}
		return found
	})
}
