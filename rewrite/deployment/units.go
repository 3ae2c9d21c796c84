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
	OwnDir    string // of its own files: Dir, or the template that a stack copies there; "" if neither exists
	// MissingFrom is the directory of the stack that has yet to generate it, or "".
	MissingFrom string

	Dependencies     []string // the directories of the units whose outputs it reads
	ChoosesWorkspace bool

	engine                    engineSet
	pins                      []pin
	copiedDir                 string // what Terragrunt copies for a local source: its part before //
	mayRunRemotely            bool
	choosesStateByEnvironment bool
	generated                 map[string]terragrunt.GeneratedFile
}

// Root returns the unit as a place from which an engine is run.
func (u *Unit) Root() Root { return Root{Dir: u.Dir, ModuleDir: u.ModuleDir, IsUnit: true} }

// MissesChanges reports whether Terragrunt goes on using its old copy of the source after some files
// have changed. It copies again only when a file within the source has a new time, and does not look behind symlinks.
func (u *Unit) MissesChanges(paths []string) bool {
	return u.copiedDir != "" &&
		slices.ContainsFunc(paths, func(path string) bool { return !walk.Within(u.Dir, path) }) &&
		!slices.ContainsFunc(paths, func(path string) bool { return walk.Within(u.copiedDir, path) })
}

// MissesTemplateChanges reports whether some files lie in the template of which the unit is a copy.
func (u *Unit) MissesTemplateChanges(paths []string) bool {
	return u.OwnDir != u.Dir && slices.ContainsFunc(paths, func(path string) bool { return walk.Within(u.OwnDir, path) })
}

type units struct {
	byDir      map[string]*Unit
	byModule   map[string][]*Unit
	byOwnDir   map[string][]*Unit // those whose source lies elsewhere
	unseen     []*Unit
	unresolved []UnresolvedCaller
}

// Units returns the Terragrunt units whose root module is in a directory.
func (x *Index) Units(dir string) []*Unit { return x.units().byModule[dir] }

// UnitsJoining returns the Terragrunt units that lay the files of a directory over their source.
func (x *Index) UnitsJoining(dir string) []*Unit { return x.units().byOwnDir[dir] }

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
	reader := &terragrunt.Reader{ReadFile: x.loader.ReadFile, ReadAsset: x.loader.ReadAsset, Exists: func(path string) bool { return exists("", path) }, Repo: x.tree.Repo}
	found := units{byDir: map[string]*Unit{}, byModule: map[string][]*Unit{}, byOwnDir: map[string][]*Unit{}}
	servesOthers := map[string]bool{} // as their parent or their template
	for _, copied := range x.readStacks(reader) {
		isGenerated := exists(copied.Dir, terragrunt.UnitFile)
		if !isGenerated && copied.Template == "" {
			found.byDir[copied.Dir] = &Unit{Dir: copied.Dir, MissingFrom: copied.stackDir}
			found.unseen = append(found.unseen, found.byDir[copied.Dir])
			continue
		}
		config := reader.ReadCopy(copied.StackUnit)
		for _, path := range append(config.Includes, config.Path) {
			servesOthers[path] = true
		}
		if unit := x.addUnit(&found, copied.Dir, config); !isGenerated {
			unit.MissingFrom = copied.stackDir
		}
	}
	var configs []terragrunt.Config
	for _, path := range x.tree.ToolFiles {
		if walk.IsUnitFile(filepath.Base(path)) && found.byDir[filepath.Dir(path)] == nil {
			config := reader.Read(path)
			configs = append(configs, config)
			for _, parent := range config.Includes {
				servesOthers[parent] = true
			}
		}
	}
	for _, config := range configs {
		if !servesOthers[config.Path] || x.isRunItself(config) {
			x.addUnit(&found, filepath.Dir(config.Path), config)
		}
	}
	return found
}

func (x *Index) addUnit(found *units, dir string, config terragrunt.Config) *Unit {
	unit := x.unitOf(dir, config)
	found.byDir[dir] = unit
	if unit.ModuleDir != "" {
		found.byModule[unit.ModuleDir] = append(found.byModule[unit.ModuleDir], unit)
	}
	if unit.ModuleDir != unit.OwnDir {
		found.byOwnDir[unit.OwnDir] = append(found.byOwnDir[unit.OwnDir], unit)
	}
	if source := unitSource(config); len(source) > 1 || config.IsIncomplete && unit.ModuleDir != "" {
		why := "the Terragrunt unit in " + x.Show(dir) + " may use this module, and its settings cannot be read without running it"
		if len(source) <= 1 {
			source = sourcePattern{unit.ModuleDir}
		}
		found.unresolved = append(found.unresolved, UnresolvedCaller{Dir: dir, Why: why, source: source})
	}
	return unit
}

// isRunItself reports whether a file that others include or copy has been run as a unit too.
func (x *Index) isRunItself(config terragrunt.Config) bool {
	dir := filepath.Dir(config.Path)
	return (exists(dir, lockFile) || exists(dir, ".terragrunt-cache")) && (config.Source != nil || len(x.Module(dir).Files()) > 0)
}

func (x *Index) unitOf(dir string, config terragrunt.Config) *Unit {
	unit := &Unit{
		Dir: dir, OwnDir: filepath.Dir(config.Path), Dependencies: config.Dependencies, ChoosesWorkspace: config.ChoosesWorkspace,
		mayRunRemotely: config.MayRunRemotely, choosesStateByEnvironment: config.ChoosesState, generated: config.Generated,
	}
	switch source := unitSource(config); {
	case len(source) == 0:
		unit.ModuleDir, unit.copiedDir = unit.OwnDir, unit.OwnDir
	case len(source) > 1 || source.isRemote():
	default:
		copied, _, _ := strings.Cut(source[0], "//")
		unit.ModuleDir, unit.copiedDir = x.sourceDir(unit.Dir, source[0]), x.sourceDir(unit.Dir, copied)
	}
	unit.engine = engineNamed(config.Binary)
	if c := config.Constraint; c.Text != "" {
		unit.pins = []pin{constraintPin(withBoth, fmt.Sprintf("terraform_version_constraint = %q at %s", c.Text, x.place(c.Path, c.Line)), c.Text)}
	}
	for _, label := range slices.Sorted(maps.Keys(config.Generated)) {
		file := config.Generated[label]
		if text := file.RequiredVersion(); text != "" && !strings.Contains(text, terragrunt.Unknown) {
			generated := constraintPin(withBoth, fmt.Sprintf("required_version = %q, generated at %s", text, x.place(file.Path, file.Line)), text)
			generated.inTFFile = true
			unit.pins = append(unit.pins, generated)
		}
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
