package deployment

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// ProviderVersion is a release of one of HashiCorp's providers.
type ProviderVersion struct{ Name, Version string }

// OlderProvider names a lock file or a constraint that holds a provider below a
// version in some deployment of a module. It returns "" if there is none.
func (x *Index) OlderProvider(dir string, wanted ProviderVersion) string {
	search := x.providerSearches.Get(wanted, newSearches)
	if holding := x.SearchCallers(&search.callers, dir, func(at string) bool { return x.olderProviderAt(at, wanted) != "" }); holding != nil {
		return x.olderProviderAt(holding[0], wanted)
	}
	// A configuration has one version of a provider, so a constraint in any of its modules holds for all.
	if holding := x.SearchMembers(&search.members, dir, func(m *module.Module) bool { return x.olderConstraint(m, wanted) != "" }); holding != nil {
		return x.olderConstraint(holding[0].Module, wanted)
	}
	return ""
}

func (x *Index) olderConstraint(m *module.Module, wanted ProviderVersion) string {
	for _, value := range m.ProviderConstraints(wanted.Name) {
		if text, _ := value.StringLiteral(); !constraint.ProviderAdmits(text, wanted.Version) {
			return fmt.Sprintf("%q at %s", text, x.PlaceOf(value.Arg))
		}
	}
	return ""
}

func (x *Index) olderProviderAt(dir string, wanted ProviderVersion) string {
	dirs := []string{dir}
	for _, unit := range x.Units(dir) {
		dirs = append(dirs, unit.Dir)
	}
	for _, at := range dirs {
		if older := x.olderConstraint(x.Module(at), wanted); older != "" {
			return older
		}
		// The lock file of a called module is read only when someone validates it there.
		locked := x.LockedVersion(at, wanted.Name)
		if text, _ := locked.StringLiteral(); locked.Exists() && !constraint.ProviderAdmits(text, wanted.Version) && (at != dir || x.IsRoot(dir)) {
			return text + " at " + x.PlaceOf(locked.Arg)
		}
	}
	for _, joined := range x.Joined(dir) {
		for _, value := range joined.ProviderConstraints(wanted.Name) {
			if text, _ := value.StringLiteral(); !constraint.Admits(text, wanted.Version) {
				return fmt.Sprintf("%q at %s", text, joined.Place(value.Arg.Block))
			}
		}
	}
	return ""
}

// LockedVersion returns the version of one of HashiCorp's providers in a directory's lock file, if it has one.
func (x *Index) LockedVersion(dir, provider string) syntax.Expr {
	lock := &syntax.File{Path: filepath.Join(dir, lockFile), Src: x.lockIn(dir)}
	for _, s := range lock.Sections() {
		if !bytes.Contains(s.Text(), []byte("/"+provider)) {
			continue
		}
		blocks, _ := s.Blocks() // no engine reads an invalid lock file either
		for _, b := range blocks {
			if len(b.Labels) == 1 && module.IsHashiCorpProvider(b.Labels[0], provider) {
				return b.Get("version")
			}
		}
	}
	return syntax.Expr{}
}

// InstalledModulesNeed reports whether a remote module that init has installed for
// a deployment declares or uses one of some providers.
func (x *Index) InstalledModulesNeed(d Deployment, providers []string) bool {
	for _, dir := range installedModules(d) {
		if walk.Within(d.dataDir(), dir) && slices.ContainsFunc(providers, func(provider string) bool {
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
