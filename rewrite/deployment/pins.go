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
}

type pins struct {
	all    []pin
	faults diag.List
}

func (p pin) rulesOut(feature Feature, engine Engine) bool {
	return p.engines&setOf(engine) != 0 && !p.admits(engine, feature.floor(engine))
}

func (p pin) describe(feature Feature, engine Engine, aside string) string {
	return fmt.Sprintf("%s%s rules out %s %s and newer", p.what, aside, engine.title(), feature.floor(engine))
}

func constraintPin(engines engineSet, what, text string) pin {
	return pin{engines: engines, what: what, admits: func(_ Engine, floor string) bool { return constraint.Admits(text, floor) }}
}

func (p pins) and(other pins) pins {
	return pins{slices.Concat(p.all, other.all), slices.Concat(p.faults, other.faults)}
}

// pinsAt returns a module's required_version constraints, and what version managers pick there.
func (x *Index) pinsAt(dir string) pins {
	return x.modulePins.Get(dir, func() pins {
		// No engine is run in a called module, so a file above it pins only the roots there.
		managed := x.managedPins(dir, x.tree.PossibleCallers(dir) == nil && x.Units(dir) == nil || x.IsRoot(dir))
		return x.constraintsOf(x.Module(dir)).and(managed)
	})
}

func (x *Index) constraintsOf(m *module.Module) pins {
	found := pins{faults: m.FaultsIn("terraform", "required_version")}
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
			found.all = append(found.all, p)
		}
	}
	return found
}

func (x *Index) pinsOfUnit(unit *Unit) pins {
	found := pins{all: unit.pins}.and(x.managedPins(unit.Dir, true))
	if unit.Dir != unit.ModuleDir { // Terragrunt copies the unit's own files beside the module's
		found = found.and(x.constraintsOf(x.Module(unit.Dir)))
	}
	return found
}
