package deployment

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/module"
)

// Engine is the program that runs a configuration. The zero value is undecided.
type Engine string

// The engines, by the name of their command.
const (
	Terraform Engine = "terraform"
	OpenTofu  Engine = "tofu"
)

// title returns the product's name.
func (e Engine) title() string {
	if e == OpenTofu {
		return "OpenTofu"
	}
	return "Terraform"
}

// engineSet is none, one or both of the engines.
type engineSet uint8

const (
	withTerraform engineSet = 1 << iota
	withOpenTofu
	// byDefault marks OpenTofu where only Terragrunt's default speaks for it. Its pins then count, but it raises no floor.
	byDefault
	withBoth = withTerraform | withOpenTofu
)

func setOf(e Engine) engineSet {
	return map[Engine]engineSet{Terraform: withTerraform, OpenTofu: withOpenTofu}[e]
}

func (s engineSet) list() []Engine {
	return slices.DeleteFunc([]Engine{Terraform, OpenTofu}, func(e Engine) bool { return s&setOf(e) == 0 })
}

const lockFile = ".terraform.lock.hcl"

// MayRunOn reports whether an engine may run the module in dir, in any deployment.
func (x *Index) MayRunOn(dir string, engine Engine) bool {
	return x.enginesAt(dir, dir)&setOf(engine) != 0
}

// Engine returns the engine with which to plan a root or a unit: the user's
// choice, else what its own files show, else what those of the modules below show, else Terraform.
func (x *Index) Engine(dir string) Engine {
	if chosen := x.chosenEngine(dir); chosen != "" {
		return chosen
	}
	shown := x.evidenceIn(dir)
	if shown == withBoth && !x.hasVersionFileFor(dir, OpenTofu) {
		shown = cmp.Or(x.lockedEngine(dir), shown)
	}
	if shown == 0 {
		x.AnyBelow(x.Module(dir), func(below *module.Module) bool {
			if !below.HasTwins() {
				shown |= shownByCode(below)
			}
			return shown != 0
		})
	}
	if shown&withOpenTofu != 0 {
		return OpenTofu
	}
	return Terraform
}

// enginesAt returns the engines that may run dir, which is a module or one of its
// callers. A root that shows none is taken to run what the module shows, or else Terraform.
func (x *Index) enginesAt(dir, moduleDir string) engineSet {
	return x.engines.Get([2]string{dir, moduleDir}, func() engineSet { return x.findEngines(dir, moduleDir) })
}

func (x *Index) findEngines(dir, moduleDir string) (engines engineSet) {
	if x.Module(dir).HasTwins() {
		return withBoth
	}
	if chosen := x.chosenEngine(moduleDir); chosen != "" {
		return setOf(chosen)
	}
	fallback := cmp.Or(x.evidenceIn(moduleDir), withTerraform)
	for _, root := range x.Roots(dir) {
		engines |= cmp.Or(x.evidenceIn(root.Dir), fallback)
	}
	engines = cmp.Or(engines|shownByCode(x.Module(dir)), fallback)
	if engines == withTerraform && slices.ContainsFunc(x.Roots(dir), x.mayDefaultToTofu) {
		engines |= withOpenTofu | byDefault
	}
	return engines
}

// mayDefaultToTofu holds for a unit that nothing ties to Terraform. Terragrunt runs tofu wherever that is installed.
func (x *Index) mayDefaultToTofu(root Root) bool {
	return root.IsUnit && x.evidenceIn(root.Dir) == 0 && !x.hasVersionFileFor(root.Dir, Terraform) && engineNamed(os.Getenv("TG_TF_PATH")) != withTerraform
}

// engineNamed tells an engine by the name of its program, or returns none.
func engineNamed(program string) engineSet {
	switch name := filepath.Base(program); {
	case strings.Contains(name, "tofu"):
		return withOpenTofu
	case strings.Contains(name, "terraform"):
		return withTerraform
	}
	return 0
}

// evidenceIn returns the engines that the files of a module or a unit show.
func (x *Index) evidenceIn(dir string) engineSet {
	return x.evidence.Get(dir, func() engineSet {
		if unit := x.units().byDir[dir]; unit != nil && unit.engine != 0 {
			return unit.engine
		}
		shown := cmp.Or(shownByCode(x.Module(dir)), x.lockedEngine(dir))
		// Teams that have left Terraform keep its version file, so that alone says little.
		if x.hasVersionFileFor(dir, OpenTofu) {
			shown |= withOpenTofu
		}
		return shown
	})
}

func shownByCode(m *module.Module) engineSet {
	switch {
	case m.HasTwins():
		return withBoth
	case slices.ContainsFunc(m.Files(), func(f *module.File) bool { return f.Shadows != "" }), hasLanguageBlock(m), m.UsesEnabled():
		return withOpenTofu
	}
	return 0
}

// hasLanguageBlock reports whether only OpenTofu 1.12 and newer can load a module.
// Those ignore required_version in .tf files.
func hasLanguageBlock(m *module.Module) bool { return m.Has("language") }

// lockedEngine returns the engine that wrote a directory's lock file.
func (x *Index) lockedEngine(dir string) engineSet {
	lock := x.lockIn(dir)
	switch {
	case lock == nil:
		return 0
	case bytes.Contains(lock, []byte(".opentofu.")), bytes.Contains(lock, []byte(`"tofu init"`)):
		return withOpenTofu
	}
	return withTerraform
}

// lockIn returns the content of a directory's lock file, or nil.
func (x *Index) lockIn(dir string) []byte {
	if !slices.Contains(x.tree.NamesIn(dir), lockFile) {
		return nil
	}
	lock, _ := x.loader.ReadFile(filepath.Join(dir, lockFile)) // no engine could read it either
	return lock
}
