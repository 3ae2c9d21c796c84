package textsearch

import (
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestContainsAgreesWithTheStandardLibrary(t *testing.T) {
	letters := rapid.SampledFrom([]rune("ex_é"))
	rapid.Check(t, func(t *rapid.T) {
		text, word := rapid.StringOf(letters).Draw(t, "text"), rapid.StringOfN(letters, 0, 3, -1).Draw(t, "word")
		if got, want := Contains([]byte(text), word), strings.Contains(text, word); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// The single pass skips every second position, and must still find each word at any.
func TestSetFindsEveryOccurrence(t *testing.T) {
	letters := rapid.SampledFrom([]rune("ex"))
	rapid.Check(t, func(t *rapid.T) {
		text, words := rapid.StringOfN(letters, 0, 80, -1).Draw(t, "text"), rapid.SliceOfN(rapid.StringOfN(letters, 0, 8, -1), 1, 4).Draw(t, "words")
		got, want := map[[2]int]int{}, map[[2]int]int{}
		for word, at := range NewSet(words).In([]byte(text)) {
			got[[2]int{word, at}]++
		}
		for i, word := range words {
			for at := range len(text) + 1 {
				if strings.HasPrefix(text[at:], word) {
					want[[2]int{i, at}]++
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
