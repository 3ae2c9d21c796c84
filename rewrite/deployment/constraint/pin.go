package constraint

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The newest minor releases that tfmend knows of, and the most patches that a minor release has had.
const (
	newestTerraform = 15
	newestOpenTofu  = 12
	mostPatches     = 31
)

// PinAdmits is Admits for what a version manager or a CI system is told: a
// version, the start of one such as 1.5 or 1.5.x, a constraint, latest:REGEX, or a word such as latest.
func PinAdmits(pin, floor string, isOpenTofu bool) bool {
	if pattern, ok := strings.CutPrefix(pin, "latest:"); ok {
		return latestAdmits(pattern, floor, isOpenTofu)
	}
	start := strings.TrimRight(strings.TrimPrefix(strings.TrimPrefix(pin, "prefix:"), "v"), ".xX*")
	switch {
	case strings.HasPrefix(start, "^"): // as npm means it: up to the next major version
		major, _, _ := strings.Cut(start[1:], ".")
		return Admits("~> "+major+".0, < "+next(major), floor)
	case strings.HasPrefix(start, "~") && !strings.HasPrefix(start, "~>"): // up to the next minor version
		parts := strings.Split(strings.TrimSpace(start[1:]), ".")
		start = strings.Join(parts[:min(2, len(parts))], ".")
	}
	if strings.Trim(start, "0123456789.") == "" && start != "" && strings.Count(start, ".") < 2 {
		return Admits("~> "+start+".0", floor)
	}
	return Admits(spacedTerms.ReplaceAllString(pin, "$1,$2"), floor)
}

// clearPin matches the forms that PinAdmits knows. A pattern has only what all kinds of regular expression read alike.
var clearPin = regexp.MustCompile(`^(?:latest(?:-allowed|-stable|-pre)?|min-required|system|latest:(?:[-\w^$.*\[\]]|\\\.)*|` +
	`(?:prefix:)?(?:[<>=~^!, ]*[vV]?\d+(?:\.(?:\d+|[xX*]))*(?:-[\w.]+)?)+)$`)

// IsClear reports whether PinAdmits understands a pin. It takes any other to admit every version.
func IsClear(pin string) bool { return clearPin.MatchString(pin) }

// spacedTerms finds the gap in ">=1.0 <1.6", where a constraint has a comma.
var spacedTerms = regexp.MustCompile(`(\d) +([<>!])`)

func next(number string) string {
	n, _ := strconv.Atoi(number) // what is no number makes a malformed constraint, which admits all
	return strconv.Itoa(n + 1)
}

// latestAdmits takes the newest release that matches, as tfenv does: ^1.3 means
// 1.3.x for as long as there is no 1.30. A pattern that matches no known release is for a later one.
func latestAdmits(pattern, floor string, isOpenTofu bool) bool {
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return true
	}
	newest := newestTerraform
	if isOpenTofu {
		newest = newestOpenTofu
	}
	for major := 1; major >= 0; major-- {
		for minor := newest; minor >= 0; minor-- {
			for patch := range mostPatches + 1 {
				// A pattern without ^ could match the end of a patch release that never was.
				release := fmt.Sprintf("%d.%d.%d", major, minor, patch)
				if at := matcher.FindStringIndex(release); at != nil && (at[0] == 0 || patch == 0) {
					return Admits(release, floor)
				}
			}
		}
		newest = newestTerraform // 0.15 was the last before 1.0
	}
	return true
}
