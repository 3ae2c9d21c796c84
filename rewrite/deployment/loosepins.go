package deployment

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/deployment/versionfile"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// loosePin is what looks like an engine's version outside the settings of a version manager.
// Nothing ties it to a root, so it can only be a doubt.
type loosePin struct {
	pin
	version string
	isInCI  bool
}

// dependencyLists give the versions of libraries and installers that are named for an engine.
var dependencyLists = []string{"go.mod", "go.sum", "devcontainer-lock.json", "package-lock.json", "yarn.lock"}

// looseVersionsIn leaves out prose, lists of dependencies, and the lines that a version manager's format explains.
func looseVersionsIn(path string, src []byte) []versionfile.Entry {
	const longestVersionFile = 32 // such as terraform-version.txt
	name := filepath.Base(path)
	if walk.IsConfig(path) || slices.Contains(dependencyLists, name) || script.IsProse(path) && len(src) > longestVersionFile {
		return nil
	}
	found := versionfile.Search(name, src)
	if found == nil {
		return nil
	}
	parts := strings.Split(filepath.ToSlash(path), "/")
	for i := range parts {
		if manager, is := versionfile.ManagerOf(strings.Join(parts[i:], "/")); is {
			pins, _ := manager.Parse(path, src) // a fault is reported where the file counts
			return withoutLinesOf(pins, found)
		}
	}
	return found
}

// withoutLinesOf drops the lines that have the version of a pin, with the fallbacks that follow it.
func withoutLinesOf(pins, found []versionfile.Entry) []versionfile.Entry {
	isPinned, lines := map[string]bool{}, map[int]bool{}
	for _, p := range pins {
		isPinned[p.Version], lines[p.Line] = true, true
	}
	for _, entry := range found {
		lines[entry.Line] = lines[entry.Line] || isPinned[entry.Version]
	}
	return slices.DeleteFunc(found, func(entry versionfile.Entry) bool { return lines[entry.Line] })
}

type loosePinSearch struct {
	top     string
	feature Feature
}

// loosePinsAgainst returns the loose pins that may lack a feature, by the directory whose modules they may run.
func (x *Index) loosePinsAgainst(s *survey, feature Feature) map[string][]loosePin {
	return x.loosePins.Get(loosePinSearch{s.top, feature}, func() map[string][]loosePin {
		byScope := map[string][]loosePin{}
		type key struct {
			scope, version     string
			isOpenTofu, isInCI bool
		}
		seen := map[key]bool{} // a thousand workflows may have one version
		for _, file := range s.files {
			for _, entry := range file.versions {
				p := x.pinOf(entry, file.path)
				// The actions that install an engine read ~> as npm does: ~> 1.5 is 1.5.x.
				asNpm := strings.Replace(entry.Version, "~>", "~", 1)
				p.admits = func(engine Engine, floor string) bool { return constraint.PinAdmits(asNpm, floor, engine == OpenTofu) }
				if !p.isUnclear && !p.rulesOutAny(feature) {
					continue
				}
				_, isInCI := x.isCI(file.path)
				k := key{x.scopeOf(s, file.path), entry.Version, entry.IsOpenTofu, isInCI}
				if !seen[k] && (isInCI || !isLeftover(file.path, k.scope, entry.Version)) {
					seen[k], byScope[k.scope] = true, append(byScope[k.scope], loosePin{p, entry.Version, isInCI})
				}
			}
		}
		return byScope
	})
}

// isLeftover reports whether a version from before 1.0 lies two or more directories aside from the
// modules. Old repositories keep such images and installers, and each would make every fix review.
func isLeftover(path, scope, version string) bool {
	return strings.HasPrefix(strings.TrimPrefix(version, "v"), "0.") && !walk.Within(filepath.Dir(filepath.Dir(path)), scope)
}

// olderLoosePin describes a loose pin that may run a module and may lack a feature, or returns "".
func (x *Index) olderLoosePin(dir string, feature Feature) string {
	byScope := x.loosePinsAgainst(x.surveyOf(dir), feature)
	if len(byScope) == 0 {
		return ""
	}
	for _, scope := range x.scopesOver(dir) {
		for _, p := range byScope[scope] {
			engine := p.engines.list()[0]
			switch {
			case x.chosenEngine(dir) == OpenTofu && engine != OpenTofu:
			case p.isUnclear:
				return p.describeUnclear(feature, engine)
			case p.isInCI:
				return p.describe(feature, engine, "") + ", which this fix needs; raise it if that job runs this module"
			case !x.rejectsVersion(dir, p.version):
				return p.describe(feature, engine, "") + ", which this fix needs; raise it if that engine runs this module"
			}
		}
	}
	return ""
}

// rejectsVersion reports whether a module's required_version shows that a release does not run it today.
func (x *Index) rejectsVersion(dir, version string) bool {
	return slices.ContainsFunc(x.Module(dir).RequiredVersions(), func(value syntax.Expr) bool {
		text, _ := value.StringLiteral()
		return constraint.Rejects(text, version)
	})
}
