package deployment

import (
	"cmp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Feature is the first version of each engine that can do something.
type Feature struct{ Terraform, OpenTofu string }

// AnyOpenTofu is OpenTofu's first version, which has all that Terraform 1.5 has.
// For such a feature, Terraform's floor serves both engines.
const AnyOpenTofu = "1.6"

func (f Feature) floor(engine Engine) string {
	if engine == OpenTofu && f.OpenTofu != AnyOpenTofu {
		return f.OpenTofu
	}
	return f.Terraform
}

// Support says what it takes for a module to use a feature in every deployment.
type Support struct {
	Obstacle string    // names the pin that rules the feature out, or is ""
	Doubts   []string  // name what may rule it out, and cannot be tied to a root
	Faults   diag.List // in files that may hold a pin

	feature     Feature
	sharedFloor string // for a required_version that every engine reads; "" if none does
}

// FloorIn returns the version that a required_version in a file must ask for, or "" to leave it.
func (s Support) FloorIn(f *module.File) string {
	switch {
	case f.Shadows != "":
		return s.feature.floor(OpenTofu)
	case f.IsShadowed:
		return s.feature.floor(Terraform)
	}
	return s.sharedFloor
}

type supportQuestion struct {
	dir     string
	feature Feature
}

// Supports looks at the pins on every deployment that reaches a module: its own
// constraints, those of its callers and units, and the files of version managers.
func (x *Index) Supports(dir string, feature Feature) Support {
	return x.supports.Get(supportQuestion{dir, feature}, func() Support {
		support := x.checkPins(dir, feature)
		support.Obstacle = cmp.Or(support.Obstacle, x.NamedEngine.obstacleTo(feature))
		support.sharedFloor = x.sharedFloor(dir, feature)
		for _, caller := range x.UnresolvedCallers(dir) {
			support.Doubts = append(support.Doubts, caller.Why+", so tfmend cannot check its pins, or what it passes in")
		}
		for _, doubt := range []string{x.olderLoosePin(dir, feature), x.unreadAround(dir)} {
			if doubt != "" {
				support.Doubts = append(support.Doubts, doubt)
			}
		}
		return support
	})
}

func (x *Index) checkPins(dir string, feature Feature) Support {
	support := Support{feature: feature}
	search := x.pinSearches.Get(feature, newSearches)
	mayObject := func(at string) bool {
		return x.Units(at) != nil || slices.ContainsFunc(x.pinsAt(at), func(p pin) bool { return p.fault != nil || p.isUnclear || p.isMinRequired || p.rulesOutAny(feature) })
	}
	for _, at := range x.SearchCallers(&search.callers, dir, mayObject) {
		if support.Obstacle != "" {
			break
		}
		x.checkDir(&support, at, dir, x.pinsAt(at), x.enginesAt(at, dir))
		for _, unit := range x.Units(at) {
			engines := cmp.Or(setOf(x.chosenEngine(dir)), x.evidenceIn(unit.Dir), x.enginesAt(at, dir))
			x.checkDir(&support, unit.Dir, dir, x.pinsOfUnit(unit), engines)
		}
	}
	x.checkMembers(&support, &search.members, dir)
	return support
}

// checkMembers checks the modules beside and below dir. An engine must meet the required_version of all that it loads.
func (x *Index) checkMembers(support *Support, search *CallerSearch, dir string) {
	feature := support.feature
	for _, member := range x.SearchMembers(search, dir, func(m *module.Module) bool {
		return m.MayCapVersion() && slices.ContainsFunc(x.constraintsOf(m), func(p pin) bool { return p.rulesOutAny(feature) })
	}) {
		engines := x.enginesAt(member.ModuleDir, dir)
		if member.IsUnit {
			engines = cmp.Or(setOf(x.chosenEngine(dir)), x.evidenceIn(member.Dir), engines)
		}
		for _, engine := range engines.list() {
			for _, p := range x.constraintsOf(member.Module) {
				isIgnored := p.inTFFile && engine == OpenTofu && (x.needsNewTofu(member.ModuleDir, dir) || hasLanguageBlock(member.Module))
				if support.Obstacle == "" && p.rulesOut(feature, engine) && !isIgnored {
					support.Obstacle = p.describe(feature, engine, ", in a module that is loaded with this one,")
				}
			}
		}
	}
}

// checkDir checks the pins of one directory, which is the module's, a caller's or a unit's.
func (x *Index) checkDir(support *Support, at, moduleDir string, found []pin, engines engineSet) {
	for _, p := range found {
		if p.fault != nil {
			support.Faults = append(support.Faults, *p.fault)
		}
	}
	aside := ""
	if at != moduleDir {
		aside = ", which holds for a caller of this module,"
	}
	for _, engine := range engines.list() {
		for _, p := range found {
			switch {
			case support.Obstacle != "":
			case p.inTFFile && engine == OpenTofu && x.needsNewTofu(at, moduleDir):
			case p.isUnclear && p.engines&setOf(engine) != 0:
				if doubt := p.describeUnclear(support.feature, engine); !slices.Contains(support.Doubts, doubt) {
					support.Doubts = append(support.Doubts, doubt)
				}
			case p.engines == withTerraform && engine == OpenTofu && x.standsInForTofu(p, at, moduleDir):
				if !p.admits(Terraform, support.feature.floor(engine)) {
					support.Obstacle = p.describe(support.feature, engine, aside)
				}
			case p.isMinRequired:
				if x.minimumIsTooOld(at, moduleDir, support.feature.floor(engine)) && p.engines&setOf(engine) != 0 {
					support.Obstacle = p.describe(support.feature, engine, aside)
				}
			case p.rulesOut(support.feature, engine):
				support.Obstacle = p.describe(support.feature, engine, aside)
			}
		}
	}
}

// standsInForTofu reports whether a pin for Terraform may be all that a team wrote down for OpenTofu.
func (x *Index) standsInForTofu(p pin, at, moduleDir string) bool {
	return !p.inTFFile && !p.isMinRequired && x.chosenEngine(moduleDir) == "" && !x.hasVersionFileFor(at, OpenTofu) && x.enginesAt(at, moduleDir) == withOpenTofu
}

// needsNewTofu reports whether every configuration that joins at and the module has a language block.
func (x *Index) needsNewTofu(at, moduleDir string) bool {
	if hasLanguageBlock(x.Module(at)) || hasLanguageBlock(x.Module(moduleDir)) {
		return true
	}
	roots := x.Roots(at)
	return roots != nil && !slices.ContainsFunc(roots, func(r Root) bool { return !hasLanguageBlock(x.Module(r.ModuleDir)) })
}

// minimumIsTooOld reports whether the lowest version that a root allows lies below
// floor. The module's own floor rises with the fix.
func (x *Index) minimumIsTooOld(root, moduleDir, floor string) bool {
	return root != moduleDir && x.IsRoot(root) && !slices.ContainsFunc(x.Module(root).RequiredVersions(), func(value syntax.Expr) bool {
		text, _ := value.StringLiteral()
		return constraint.Requires(text, floor)
	})
}

// sharedFloor is the newer of the engines' floors, unless that would shut out a Terraform that can run the fix.
func (x *Index) sharedFloor(dir string, feature Feature) string {
	switch engines := x.enginesAt(dir, dir); {
	case engines == withOpenTofu && x.needsNewTofu(dir, dir):
		return ""
	case engines == withOpenTofu:
		return feature.floor(OpenTofu)
	case engines == withBoth:
		if newer := feature.floor(OpenTofu); x.checkPins(dir, Feature{newer, newer}).Obstacle == "" && x.NamedEngine.obstacleTo(Feature{newer, newer}) == "" {
			return newer
		}
	}
	return feature.Terraform
}
