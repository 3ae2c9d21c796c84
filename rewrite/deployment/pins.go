package deployment

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
)

// pin limits the versions of an engine.
type pin struct {
	engines  engineSet
	what     string // such as: the version "1.5.7" in .tool-versions
	admits   func(engine Engine, floor string) bool
	inTFFile bool
	// isMinRequired marks tfenv's rule to take the lowest version that the root allows.
	isMinRequired bool
	isUnclear     bool // tfmend cannot tell which version it picks

	kind  versionFileKind  // of a version manager's pin
	fault *diag.Diagnostic // in the place of all else, for a file that may hold a pin and cannot be read
}

func (p pin) rulesOut(feature Feature, engine Engine) bool {
	return p.engines&setOf(engine) != 0 && !p.admits(engine, feature.floor(engine))
}

func (p pin) rulesOutAny(feature Feature) bool {
	return p.rulesOut(feature, Terraform) || p.rulesOut(feature, OpenTofu)
}

func (p pin) describe(feature Feature, engine Engine, aside string) string {
	return fmt.Sprintf("%s%s rules out %s %s and newer", p.what, aside, engine.title(), feature.floor(engine))
}

func (p pin) describeUnclear(feature Feature, engine Engine) string {
	return fmt.Sprintf("tfmend cannot tell which release %s picks; check that it is %s %s or newer", p.what, engine.title(), feature.floor(engine))
}

func constraintPin(engines engineSet, what, text string) pin {
	return pin{engines: engines, what: what, admits: func(_ Engine, floor string) bool { return constraint.Admits(text, floor) }}
}

// pinsAt returns a module's required_version constraints, and what version managers pick there.
func (x *Index) pinsAt(dir string) []pin {
	return x.modulePins.Get(dir, func() []pin {
		// No engine is run in a called module, so a file above it pins only the roots there.
		isRoot := x.tree.PossibleCallers(dir) == nil && x.Units(dir) == nil || x.IsRoot(dir)
		found := append(x.constraintsOf(x.Module(dir)), x.managedPins(dir, isRoot)...)
		if isRoot {
			found = append(found, x.statedPins(dir)...)
		}
		return found
	})
}

// StatedVersion is the version that a line of the user's settings gives for whichever engine runs a root.
type StatedVersion struct {
	Version, Path string
	Line          int
}

func (x *Index) statedPins(dir string) (found []pin) {
	if x.StatedVersions == nil {
		return nil
	}
	versions, faults := x.StatedVersions(dir)
	for _, fault := range faults {
		found = append(found, pin{fault: &fault})
	}
	for _, stated := range versions {
		found = append(found, pin{
			engines: withBoth, what: fmt.Sprintf("engine_version = %q at %s", stated.Version, x.place(stated.Path, stated.Line)),
			admits: func(engine Engine, floor string) bool {
				return constraint.PinAdmits(stated.Version, floor, engine == OpenTofu)
			},
		})
	}
	return found
}

func (x *Index) constraintsOf(m *module.Module) (found []pin) {
	for _, fault := range m.FaultsIn("terraform", "required_version") {
		found = append(found, pin{fault: &fault})
	}
	for _, view := range m.Views() {
		for _, value := range view.RequiredVersions() {
			text, _ := value.StringLiteral()
			p := constraintPin(withBoth, fmt.Sprintf("required_version = %q at %s", text, x.PlaceOf(value.Arg)), text)
			file := m.File(value.File().Path)
			p.inTFFile = file.Shadows == ""
			if file.IsShadowed {
				p.engines = withTerraform
			} else if file.Shadows != "" {
				p.engines = withOpenTofu
			}
			found = append(found, p)
		}
	}
	return found
}

func (x *Index) pinsOfUnit(unit *Unit) []pin {
	found := slices.Concat(unit.pins, x.managedPins(unit.Dir, true), x.statedPins(unit.Dir))
	if unit.OwnDir != unit.ModuleDir { // Terragrunt copies the unit's own files beside the module's
		found = append(found, x.constraintsOf(x.Module(unit.OwnDir))...)
	}
	return found
}
