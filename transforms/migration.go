package transforms

import (
	"regexp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/transforms/internal/marker"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// What status, verify and undo must know about the migration as a whole.
var (
	// RetiredProviders are the providers that a migrated configuration no longer needs.
	RetiredProviders = []string{"null", "template"}
	// SuccessorProviders are those that it may need instead.
	SuccessorProviders = []string{"cloudinit"}
	// Expected says which of the fixes' effects can be told from two plans alone.
	Expected = plan.Expected{FromType: move.OldType, ToType: move.NewType, Renames: move.Renames, MarkerType: marker.Type}
)

// Migration returns the transforms and groups that take a configuration off RetiredProviders.
func Migration() []string {
	return append([]string{NullResource.Name, Legacy}, slices.DeleteFunc(Names(), func(name string) bool { return !RemovesProvider(name) })...)
}

// IsMigration reports whether a transform is part of Migration.
func IsMigration(transform string) bool {
	return slices.ContainsFunc(Migration(), func(name string) bool { return name == transform || name == GroupOf(transform) }) ||
		slices.Contains(NullResource.AlsoSelects, transform)
}

// RemovesProvider reports whether a transform removes the declarations of one of RetiredProviders.
func RemovesProvider(transform string) bool {
	return slices.ContainsFunc(RetiredProviders, func(provider string) bool { return transform == provider+"-provider" })
}

var oldDeclaration = regexp.MustCompile(`resource\s+"?` + move.OldType + `\b|"` + move.OldType + `"\s*:`)

var guard = regexp.MustCompile(`count"?\s*[=:]\s*"?0"?,?\s*"?depends_on"?\s*[=:]\s*\[\s*"?` + move.NewType + `\.`)

// IsMove reports whether a change of a file moves a resource to its new type.
func IsMove(before, after []byte) bool {
	if added := len(guard.FindAllIndex(after, -1)) - len(guard.FindAllIndex(before, -1)); added != 0 {
		return added > 0
	}
	return len(oldDeclaration.FindAllIndex(after, -1)) < len(oldDeclaration.FindAllIndex(before, -1))
}
