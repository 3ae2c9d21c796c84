// Package suggest finds the name that a user most likely meant to type. It is
// for error messages only: nothing should act on a guess.
package suggest

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agext/levenshtein"
)

// Nearest returns the known name closest to word, if any is close enough to be
// a slip: a few wrong letters, or a name cut short. Case does not count, nor
// does "_" for "-". Of equally close names the first wins.
func Nearest(word string, known []string) (string, bool) {
	word = fold(word)
	length := utf8.RuneCountInString(word)
	// Two swapped letters cost two edits, but in a very short word two edits reach anything.
	allowed := min(max(2, length/3), length/2)
	best, least := "", allowed+1
	for _, name := range known {
		if distance := levenshtein.Distance(word, fold(name), nil); distance < least {
			best, least = name, distance
		}
	}
	if least <= allowed {
		return best, true
	}
	if length >= 3 {
		for _, name := range known {
			if strings.HasPrefix(fold(name), word) {
				return name, true
			}
		}
	}
	return "", false
}

// Hint returns ` Did you mean "x"?`, to append to a sentence, or "" if no name is near.
func Hint(word string, known []string) string {
	if name, ok := Nearest(word, known); ok {
		return fmt.Sprintf(" Did you mean %q?", name)
	}
	return ""
}

func fold(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

// Unknown returns the message for a wrong name. It suggests the nearest known name, or else lists them.
func Unknown(kind, name string, known []string) string {
	return fmt.Sprintf("Unknown %s %q.%s", kind, name, cmp.Or(Hint(name, known), Choices(known)))
}

// Choices returns a sentence, to append to another, that lists the first of some names.
func Choices(known []string) string {
	const most = 20
	switch {
	case len(known) == 0:
		return " Remove it."
	case len(known) > most:
		return " Use one of: " + strings.Join(known[:most], ", ") + ", and so on."
	}
	return " Use one of: " + strings.Join(known, ", ") + "."
}
