package deployment

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// ProviderVersion is a release of a provider.
type ProviderVersion struct {
	module.Provider
	Version string
}

// OlderProvider names a lock file or a constraint that holds a provider below a
// version in some deployment of a module. It returns "" if there is none.
func (x *Index) OlderProvider(dir string, wanted ProviderVersion) string {
	if older := x.ConstraintAgainst(dir, wanted); older != "" {
		return older
	}
	older, _ := x.Locks(dir, wanted)
	return older
}

// ConstraintAgainst quotes a constraint that rules out a version and all later ones in some deployment of a module, or returns "".
func (x *Index) ConstraintAgainst(dir string, wanted ProviderVersion) string {
	search := x.providerSearches.Get(wanted, newSearches)
	if holding := x.SearchCallers(&search.callers, dir, func(at string) bool { return x.constraintAt(at, wanted) != "" }); holding != nil {
		return x.constraintAt(holding[0], wanted)
	}
	// A configuration has one version of a provider, so a constraint in any of its modules holds for all.
	if holding := x.SearchMembers(&search.members, dir, func(m *module.Module) bool { return x.constraintIn(m, wanted) != "" }); holding != nil {
		return x.constraintIn(holding[0].Module, wanted)
	}
	return ""
}

// InstalledConstraintAgainst is ConstraintAgainst for the remote modules that init has installed.
func (x *Index) InstalledConstraintAgainst(dir string, wanted ProviderVersion) string {
	for _, root := range x.Roots(dir) {
		for _, remote := range x.remoteModules.Get(root, func() []string { return installedRemoteModules(Deployment{Root: root}) }) {
			if constraint := x.constraintIn(x.Module(remote), wanted); constraint != "" {
				return constraint
			}
		}
	}
	return ""
}

// GeneratedConfiguration returns the place at which Terragrunt generates a provider block for a module, or "".
func (x *Index) GeneratedConfiguration(dir string, provider module.Provider) string {
	for _, joined := range x.Joined(dir) {
		for _, d := range joined.ProviderConfigurations() {
			if place := joined.generatedAt[d.File.Path]; place != "" && d.Labels[0] == provider.Type {
				return place
			}
		}
	}
	return ""
}

func (x *Index) constraintIn(m *module.Module, wanted ProviderVersion) string {
	for _, value := range m.ConstraintsOn(wanted.Provider) {
		if text, _ := value.StringLiteral(); !constraint.ProviderAdmits(text, wanted.Version) {
			return fmt.Sprintf("%q at %s", text, x.PlaceOf(value.Arg))
		}
	}
	return ""
}

func (x *Index) constraintAt(dir string, wanted ProviderVersion) string {
	older := x.constraintIn(x.Module(dir), wanted)
	for _, unit := range x.Units(dir) {
		older = cmp.Or(older, x.constraintIn(x.Module(unit.Dir), wanted))
	}
	for _, joined := range x.Joined(dir) {
		for _, value := range joined.ConstraintsOn(wanted.Provider) {
			if text, _ := value.StringLiteral(); !constraint.ProviderAdmits(text, wanted.Version) {
				older = cmp.Or(older, fmt.Sprintf("%q at %s", text, joined.Place(value.Arg.Block)))
			}
		}
	}
	return older
}

// Locks names a lock file that holds a provider below a version in some deployment of a module, if there is one.
// It also returns the deployments whose lock file does not show the provider. That of a called module is read
// only when someone validates it there, and does not count.
func (x *Index) Locks(dir string, wanted ProviderVersion) (older string, unlocked []Root) {
	for _, root := range x.Roots(dir) {
		locked := x.LockedVersion(root.Dir, wanted.Provider)
		switch text, _ := locked.StringLiteral(); {
		case !locked.Exists():
			unlocked = append(unlocked, root)
		case older == "" && !constraint.ProviderAdmits(text, wanted.Version):
			older = text + " at " + x.PlaceOf(locked.Arg)
		}
	}
	return older, unlocked
}

// LockedVersion returns the version of a provider in a directory's lock file, if it has one.
func (x *Index) LockedVersion(dir string, provider module.Provider) syntax.Expr {
	lock := &syntax.File{Path: filepath.Join(dir, lockFile), Src: x.lockIn(dir)}
	for _, s := range lock.Sections() {
		if !bytes.Contains(s.Text(), []byte("/"+provider.Type)) {
			continue
		}
		blocks, _ := s.Blocks() // no engine reads an invalid lock file either
		for _, b := range blocks {
			if len(b.Labels) == 1 && module.ParseProvider(b.Labels[0]) == provider {
				return b.Get("version")
			}
		}
	}
	return syntax.Expr{}
}

// InstalledModulesNeed reports whether a remote module that init has installed for
// a deployment declares or uses one of some providers.
func (x *Index) InstalledModulesNeed(d Deployment, providers []string) bool {
	for _, dir := range installedRemoteModules(d) {
		if slices.ContainsFunc(providers, func(provider string) bool {
			entries, blocks := x.Module(dir).ProviderDeclarations(provider)
			return len(entries)+len(blocks)+len(x.Module(dir).ProviderUsers(provider)) > 0
		}) {
			return true
		}
	}
	return false
}

// HasLockFile reports whether init has written a lock file in a directory.
func (x *Index) HasLockFile(dir string) bool { return x.lockIn(dir) != nil }
