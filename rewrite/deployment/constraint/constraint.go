// Package constraint compares and raises engine version constraints, as text.
// What an engine would reject as malformed, it leaves alone.
package constraint

import (
	"fmt"
	"slices"
	"strings"

	version "github.com/hashicorp/go-version"

	"github.com/tfmend/tfmend/rewrite/internal/memo"
)

// term is one comma-separated part of a constraint.
type term struct {
	operator string
	written  string // the version
	version  *version.Version
}

func parse(text string) (term, bool) {
	text = strings.TrimSpace(text)
	written := strings.TrimLeft(text, "<>=!~ ")
	v, err := version.NewVersion(written)
	return term{strings.TrimSpace(strings.TrimSuffix(text, written)), written, v}, err == nil
}

// required keeps the answers of Requires: a run asks about a few texts very often, and the library parses slowly.
var required memo.Map[[2]string, bool]

func (t term) isFloor() bool { return slices.Contains([]string{">=", ">", "~>", "=", ""}, t.operator) }

func (t term) below(floor string) bool {
	return t.version.Core().LessThan(version.Must(version.NewVersion(floor)))
}

// Admits reports whether some version from floor on satisfies the constraint.
func Admits(text, floor string) bool {
	constraints, err := version.NewConstraint(text)
	if err != nil {
		return true
	}
	// If any version fits, one at or just past a bound does.
	lowest := version.Must(version.NewVersion(floor))
	for part := range strings.SplitSeq(text+","+floor, ",") {
		t, ok := parse(part)
		if !ok {
			continue
		}
		s := t.version.Segments()
		next := version.Must(version.NewVersion(fmt.Sprintf("%d.%d.%d", s[0], s[1], s[2]+1)))
		for _, v := range []*version.Version{t.version, next} {
			if v.GreaterThanOrEqual(lowest) && constraints.Check(v) {
				return true
			}
		}
	}
	return false
}

// ProviderAdmits is Admits for a provider, for which "~> 2" means 2.x and not every version from 2.
func ProviderAdmits(text, floor string) bool { return Admits(withMinors(text), floor) }

func withMinors(text string) string {
	parts := strings.Split(text, ",")
	for i, part := range parts {
		if t, ok := parse(part); ok && t.operator == "~>" && !strings.Contains(t.written, ".") {
			parts[i] = strings.Replace(part, t.written, t.written+".0", 1)
		}
	}
	return strings.Join(parts, ",")
}

// ProviderRaise is Raise for a provider. It adds a floor where there is none, or where the style cannot say it.
func ProviderRaise(text, floor string) string {
	parts := strings.Split(floor+".0", ".")
	raised := Raise(withMinors(text), parts[0]+"."+parts[1])
	if Requires(raised, floor) {
		return raised
	}
	if only, ok := parse(raised); strings.TrimSpace(text) == "" || ok && only.operator == ">=" {
		return ">= " + floor
	}
	return ">= " + floor + ", " + text
}

// Floor returns the version in a constraint such as ">= 5.0", and whether the constraint has that form.
func Floor(text string) (floor string, ok bool) {
	t, ok := parse(text)
	return t.written, ok && t.operator == ">=" && strings.Trim(t.written, "0123456789.") == "" && strings.Count(t.written, ".") < 3
}

// Major returns the first release of a version's major, such as "5.0" for "5.31".
func Major(floor string) string {
	major, _, _ := strings.Cut(floor, ".")
	return major + ".0"
}

// Rejects reports whether a constraint rules out a release, which is given in full.
func Rejects(text, release string) bool {
	constraints, err := version.NewConstraint(text)
	t, ok := parse(release)
	return err == nil && ok && t.operator == "" && strings.Count(release, ".") == 2 && !constraints.Check(t.version)
}

// Requires reports whether the constraint already rules out everything below floor.
func Requires(text, floor string) bool {
	return required.Get([2]string{text, floor}, func() bool {
		return slices.ContainsFunc(strings.Split(text, ","), func(part string) bool {
			t, ok := parse(part)
			return ok && t.isFloor() && !t.below(floor)
		})
	})
}

// Raise lifts the floors of a constraint that admits floor, and keeps its
// ceilings and its style. It adds no floor where there is none.
func Raise(text, floor string) string {
	parts := strings.Split(text, ",")
	for i, part := range parts {
		t, ok := parse(part)
		if !ok || !t.isFloor() || !t.below(floor) {
			continue
		}
		raised, dots := floor, strings.Count(t.written, ".")
		if dots >= 2 {
			raised += ".0"
		}
		if t.operator == ">" || t.operator == "~>" && dots == 0 {
			part = strings.Replace(part, t.operator, ">=", 1)
		}
		parts[i] = strings.Replace(part, t.written, raised, 1)
	}
	return strings.Join(parts, ",")
}
