// Package textsearch finds a word in source code. Package bytes stops at each
// occurrence of the word's first byte, and the words that tfmend looks for mostly
// start with a common letter. This stops at their rarest.
package textsearch

import (
	"bytes"
	"iter"
	"math"
)

// commonestFirst orders bytes by how often they stand in public Terraform code.
const commonestFirst = " eatorinsl\nc_udp#\"m.=gvfbhy,wk{}()-/:x[]"

var commonness = func() (ranks [256]uint8) {
	for i := range len(commonestFirst) {
		ranks[commonestFirst[i]] = uint8(len(commonestFirst) - i)
	}
	return ranks
}()

// rarestPart returns the offset of the rarest run of some bytes in a word.
func rarestPart(word string, width int) (offset int) {
	least := math.MaxInt
	for start := range len(word) - width + 1 {
		sum := 0
		for i := range width {
			sum += int(commonness[word[start+i]])
		}
		if sum < least {
			offset, least = start, sum
		}
	}
	return offset
}

// All yields the offset of each occurrence of a word.
func All(text []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		rarest := rarestPart(word, 1)
		for start, last := 0, len(text)-len(word); start <= last; start++ {
			if word != "" {
				skipped := bytes.IndexByte(text[start+rarest:last+rarest+1], word[rarest])
				if start += skipped; skipped < 0 {
					return
				}
			}
			if hasPrefix(text[start:], word) && !yield(start) {
				return
			}
		}
	}
}

// Contains is bytes.Contains.
func Contains(text []byte, word string) bool {
	for range All(text, word) {
		return true
	}
	return false
}
