package deployment

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment/terragrunt"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Unit is a Terragrunt unit.
type Unit struct {
	Dir       string
	ModuleDir string // its own if it has no source, and "" if the source is remote or cannot be resolved

	Dependencies     []string // the directories of the units whose outputs it reads
	ChoosesWorkspace bool

	engine         Engine
	pins           []pin
	copiedDir      string // what Terragrunt copies for a local source: its part before //
	mayRunRemotely bool
	generatedTypes map[string][]string // of resources, by generate block
}

// MissesChanges reports whether Terragrunt goes on using its old copy of the source after some files
// have changed. It copies again only when a file within the source has a new time, and does not look behind symlinks.
func (u *Unit) MissesChanges(paths []string) bool {
	return u.copiedDir != "" &&
		slices.ContainsFunc(paths, func(path string) bool { return !walk.Within(u.Dir, path) }) &&
		!slices.ContainsFunc(paths, func(path string) bool { return walk.Within(u.copiedDir, path) })
}

type units struct {
	byDir      map[string]*Unit
	byModule   map[string][]*Unit
	unresolved []UnresolvedCaller
}

// Units returns the Terragrunt units whose root module is in a directory.
func (x *Index) Units(dir string) []*Unit { return x.units().byModule[dir] }

// UnitIn returns the Terragrunt unit of a directory, or nil.
func (x *Index) UnitIn(dir string) *Unit { return x.units().byDir[dir] }

// UnitsInScope returns the Terragrunt units under the user's paths.
func (x *Index) UnitsInScope() []*Unit {
	return slices.DeleteFunc(x.AllUnits(), func(unit *Unit) bool { return !x.IsInScope(unit.Dir) })
}

// AllUnits returns the Terragrunt units that the walk has found, ordered by directory.
func (x *Index) AllUnits() []*Unit {
	return slices.SortedFunc(maps.Values(x.units().byDir), func(a, b *Unit) int { return strings.Compare(a.Dir, b.Dir) })
}

func (x *Index) units() units { return x.terragrunt.Get(x.readUnits) }

func (x *Index) readUnits() units {
	reader := terragrunt.Reader{ReadFile: x.loader.ReadFile, Exists: func(path string) bool { return exists("", path) }, Repo: x.tree.Repo}
	var configs []terragrunt.Config
	included := map[string]bool{}
	for _, path := range x.tree.ToolFiles {
		if walk.IsUnitFile(filepath.Base(path)) {
			config := reader.Read(path)
			configs = append(configs, config)
			for _, parent := range config.Includes {
				included[parent] = true
			}
		}
	}
	found := units{byDir: map[string]*Unit{}, byModule: map[string][]*Unit{}}
	for _, config := range configs {
		if included[config.Path] && !x.isRunItself(config) {
			continue // the parent of units, and none itself
		}
		unit := x.unitOf(config)
		found.byDir[unit.Dir] = unit
		if unit.ModuleDir != "" {
			found.byModule[unit.ModuleDir] = append(found.byModule[unit.ModuleDir], unit)
		}
		if source := unitSource(config); len(source) > 1 || config.IsIncomplete && unit.ModuleDir != "" {
			why := "the Terragrunt unit in " + x.Show(unit.Dir) + " may use this module, and its settings cannot be read without running it"
			if len(source) <= 1 {
				source = sourcePattern{unit.ModuleDir}
			}
			found.unresolved = append(found.unresolved, UnresolvedCaller{Dir: unit.Dir, Why: why, source: source})
		}
	}
	return found
}

// isRunItself reports whether a file that others include has been run as a unit too.
func (x *Index) isRunItself(config terragrunt.Config) bool {
	dir := filepath.Dir(config.Path)
	return (exists(dir, lockFile) || exists(dir, ".terragrunt-cache")) && (config.Source != nil || len(x.Module(dir).Files()) > 0)
}

func (x *Index) unitOf(config terragrunt.Config) *Unit {
	unit := &Unit{Dir: filepath.Dir(config.Path), mayRunRemotely: config.MayRunRemotely, generatedTypes: config.GeneratedTypes}
	unit.Dependencies, unit.ChoosesWorkspace = config.Dependencies, config.ChoosesWorkspace
	switch source := unitSource(config); {
	case len(source) == 0:
		unit.ModuleDir, unit.copiedDir = unit.Dir, unit.Dir
	case len(source) > 1 || source.isRemote():
	default:
		copied, _, _ := strings.Cut(source[0], "//")
		unit.ModuleDir, unit.copiedDir = x.sourceDir(unit.Dir, source[0]), x.sourceDir(unit.Dir, copied)
	}
	switch binary := filepath.Base(config.Binary); {
	case strings.Contains(binary, "tofu"):
		unit.engine = OpenTofu
	case strings.Contains(binary, "terraform"):
		unit.engine = Terraform
	}
	if c := config.Constraint; c.Text != "" {
		unit.pins = []pin{constraintPin(withBoth, fmt.Sprintf("terraform_version_constraint = %q at %s", c.Text, x.place(c.Path, c.Line)), c.Text)}
	}
	for _, label := range slices.Sorted(maps.Keys(config.Generated)) {
		c := config.Generated[label]
		generated := constraintPin(withBoth, fmt.Sprintf("required_version = %q, generated at %s", c.Text, x.place(c.Path, c.Line)), c.Text)
		generated.inTFFile = true
		unit.pins = append(unit.pins, generated)
	}
	return unit
}

func (x *Index) sourceDir(from, source string) string {
	if filepath.IsAbs(source) {
		return x.tree.Real(filepath.Clean(source))
	}
	return x.tree.Real(walk.Resolve(from, source))
}

// unitSource drops the scheme and the query from a local source, as Terragrunt does.
func unitSource(config terragrunt.Config) sourcePattern {
	source := sourcePattern(slices.Clone(config.Source))
	if len(source) == 0 {
		return source
	}
	source[0] = strings.TrimPrefix(source[0], "file://")
	if !strings.HasPrefix(source[0], ".") && !filepath.IsAbs(source[0]) {
		return source
	}
	for i, part := range source {
		if path, _, hasQuery := strings.Cut(part, "?"); hasQuery {
			return append(source[:i], path)
		}
	}
	return source
}
