package deployment

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"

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
func (x *Index) managedPins(dir string, inherit bool) (found pins) {
	seen := map[versionFileKind]bool{}
	for at := dir; ; at = filepath.Dir(at) {
		byKind := x.versionFilesIn(at)
		for _, kind := range slices.SortedFunc(maps.Keys(byKind), compareKinds) {
			relative, _ := filepath.Rel(at, dir) // at lies above dir
			applies := inherit || at == dir
			if kind.forDirs != "" {
				applies = doublestar.MatchUnvalidated(kind.forDirs, filepath.ToSlash(relative))
			}
			if applies && !seen[kind] {
				seen[kind] = true
				found = found.and(byKind[kind])
			}
		}
		if at == filepath.Dir(at) {
			return found
		}
	}
}

func compareKinds(a, b versionFileKind) int {
	return cmp.Or(cmp.Compare(a.manager, b.manager), cmp.Compare(a.engine, b.engine), cmp.Compare(a.forDirs, b.forDirs), cmp.Compare(a.variant, b.variant))
}

func (x *Index) hasVersionFileFor(dir string, engine Engine) bool {
	return slices.ContainsFunc(x.managedPins(dir, true).all, func(p pin) bool { return p.engines == setOf(engine) })
}

// versionFilesIn reads the version managers' files that speak for one directory.
func (x *Index) versionFilesIn(dir string) map[versionFileKind]pins {
	return x.versionFiles.Get(dir, func() map[versionFileKind]pins {
		byKind := map[versionFileKind]pins{}
		for _, name := range x.landmarksAround(dir) {
			manager, isVersionFile := versionfile.ManagerOf(name)
			if !isVersionFile {
				continue
			}
			path := filepath.Join(dir, name)
			entries, fault := x.readVersionFile(manager, path)
			if fault != nil {
				kind := versionFileKind{manager: manager}
				byKind[kind] = pins{byKind[kind].all, append(byKind[kind].faults, *fault)}
			}
			for _, entry := range entries {
				kind := versionFileKind{manager, engineOf(entry), entry.ForDirs, versionfile.Variant(name)}
				byKind[kind] = pins{all: append(byKind[kind].all, x.pinOf(entry, path))}
			}
		}
		return byKind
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
	paths := x.tree.List(top).Present
	found := make([][]pin, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		format, isCI := versionfile.CIOf(filepath.ToSlash(strings.TrimPrefix(path, top)))
		if !isCI {
			continue
		}
		group.Go(func() error {
			// A workflow that cannot be read does not run, and so pins nothing.
			entries, _ := x.readVersionFile(format, path)
			for _, entry := range entries {
				found[i] = append(found[i], x.pinOf(entry, path))
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
	return slices.Concat(found...)
}
