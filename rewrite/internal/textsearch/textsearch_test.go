package textsearch

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestIndexAgreesWithTheStandardLibrary(t *testing.T) {
	letters := rapid.SampledFrom([]rune("ex_é"))
	rapid.Check(t, func(t *rapid.T) {
		text, word := rapid.StringOf(letters).Draw(t, "text"), rapid.StringOfN(letters, 0, 3, -1).Draw(t, "word")
		if got, want := Index([]byte(text), word), strings.Index(text, word); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}
