package deployment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Feature is the first version of each engine that can do something.
type Feature struct{ Terraform, OpenTofu string }

// AnyOpenTofu is OpenTofu's first version, which has all that Terraform 1.5 has.
// For such a feature, Terraform's floor serves both engines.
const AnyOpenTofu = "1.6"

// Support says what it takes for a module to use a feature.
type Support struct {
	Floor    string    // the version that its required_version must ask for
	Obstacle string    // names the constraint that rules the feature out, or is ""
	Faults   diag.List // in files that may hold such a constraint
}

// pins is what a directory says about the engines that may run it.
type pins struct {
	engine   Engine
	required []requiredVersion
	faults   diag.List
}

type requiredVersion struct{ constraint, place string }

func (x *Index) pinsOf(dir string) pins {
	return x.pins.Get(dir, func() pins {
		m := x.Module(dir)
		found := pins{engine: x.evidentEngine(m), faults: m.FaultsIn("terraform", "required_version")}
		for _, value := range m.RequiredVersions() {
			text, _ := value.StringLiteral()
			place := fmt.Sprintf("%s:%d", x.Show(value.File().Path), value.File().Line(value.Arg.Range.Start.Byte))
			found.required = append(found.required, requiredVersion{text, place})
		}
		return found
	})
}

type obstacleQuestion struct {
	dir     string
	feature Feature
}

// floorOf is the version that an engine must have.
type floorOf struct {
	engine   Engine
	version  string
	isChosen bool // the user named the engine
}

// Supports looks at a module's constraints, at those of its callers at any
// depth, and at the version managers' files of all of them.
func (x *Index) Supports(dir string, feature Feature) Support {
	return x.obstacles.Get(obstacleQuestion{dir, feature}, func() Support {
		floor := floorOf{x.Engine(dir), feature.Terraform, x.chosenEngine(dir) != ""}
		if floor.engine == OpenTofu && feature.OpenTofu != AnyOpenTofu {
			floor.version = feature.OpenTofu
		}
		support := x.supportIn(dir, floor)
		search := x.pinSearches.Get(floor, func() *CallerSearch { return new(CallerSearch) })
		standsInTheWay := func(at string) bool {
			found := x.supportIn(at, floor)
			return found.Obstacle != "" || len(found.Faults) > 0
		}
		for _, caller := range x.SearchCallers(search, dir, standsInTheWay) {
			if caller != dir && support.Obstacle == "" && standsInTheWay(caller) && x.mayCall(caller, dir) {
				found := x.supportIn(caller, floor)
				support.Faults = slices.Concat(support.Faults, found.Faults)
				support.Obstacle = strings.Replace(found.Obstacle, " rules out", ", which calls this module, rules out", 1)
			}
		}
		return support
	})
}

// mayCall reports whether a possible caller is one, or has a module block that cannot be read.
func (x *Index) mayCall(caller, dir string) bool {
	_, valid := x.blocksNaming(caller, dir)
	return !valid || len(x.Module(caller).LoadFaults()) > 0 || slices.Contains(x.Ancestors(dir), caller)
}

func (x *Index) supportIn(dir string, floor floorOf) Support {
	pinned := x.pinsOf(dir)
	support := Support{Floor: floor.version, Faults: pinned.faults}
	rulesOut := fmt.Sprintf("rules out %s %s and newer", floor.engine.title(), floor.version)
	for _, required := range pinned.required {
		if !constraint.Admits(required.constraint, floor.version) {
			support.Obstacle = fmt.Sprintf("required_version = %q at %s %s", required.constraint, required.place, rulesOut)
			return support
		}
	}
	// OpenTofu's own file settles the matter; without one, a team's pin may stand in the other.
	path := x.tree.Nearest(dir, floor.engine.versionFile())
	if path == "" && !floor.isChosen {
		path = x.tree.Nearest(dir, Terraform.versionFile())
	}
	if path == "" {
		return support
	}
	content, err := x.loader.ReadFile(path)
	if err != nil {
		support.Faults = append(slices.Clip(support.Faults), diag.Unreadable(path, walk.Cause(err)))
	} else if pin := constraint.Pin(string(content)); !constraint.PinAdmits(pin, floor.version) {
		support.Obstacle = fmt.Sprintf("the version %q in %s %s", pin, x.Show(path), rulesOut)
	}
	return support
}
