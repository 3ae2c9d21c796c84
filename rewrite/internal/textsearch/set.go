package textsearch

import (
	"encoding/binary"
	"iter"
)

const (
	gramSize = 4
	hashBits = 14
	stride   = 2
)

// Set looks for many words in one pass. It hashes every second run of four bytes, a
// gram. Wherever a word stands, that meets one of the two grams in its rarest five bytes.
type Set struct {
	words   []string
	short   []int                 // the words without two grams, which each get a pass of their own
	buckets [1 << hashBits]uint16 // by the hash of a gram, an index into grams
	grams   [][]gram              // the first is empty
}

type gram struct{ word, offset int }

// NewSet prepares a search for some words.
func NewSet(words []string) *Set {
	const width = gramSize + stride - 1
	s := &Set{words: words, grams: make([][]gram, 1)}
	for i, word := range words {
		if len(word) < width {
			s.short = append(s.short, i)
			continue
		}
		start := rarestPart(word, width)
		for offset := start; offset < start+stride; offset++ {
			bucket := &s.buckets[hash([]byte(word[offset:]))]
			if *bucket == 0 {
				*bucket, s.grams = uint16(len(s.grams)), append(s.grams, nil)
			}
			s.grams[*bucket] = append(s.grams[*bucket], gram{i, offset})
		}
	}
	return s
}

func hash(gram []byte) uint32 {
	return binary.LittleEndian.Uint32(gram) * 0x9E3779B1 >> (32 - hashBits)
}

// In yields the number of the word and the offset for each occurrence, in no order.
func (s *Set) In(text []byte) iter.Seq2[int, int] {
	return func(yield func(word, at int) bool) {
		for at := s.nextGram(text, 0); at >= 0; at = s.nextGram(text, at+stride) {
			for _, g := range s.grams[s.buckets[hash(text[at:])]] {
				if start := at - g.offset; start >= 0 && hasPrefix(text[start:], s.words[g.word]) && !yield(g.word, start) {
					return
				}
			}
		}
		for _, word := range s.short {
			for at := range All(text, s.words[word]) {
				if !yield(word, at) {
					return
				}
			}
		}
	}
}

// nextGram is the hot loop, kept apart so that it stays in registers.
func (s *Set) nextGram(text []byte, at int) int {
	for ; at+gramSize <= len(text); at += stride {
		if s.buckets[hash(text[at:at+gramSize])] != 0 {
			return at
		}
	}
	return -1
}

func hasPrefix(text []byte, word string) bool {
	return len(text) >= len(word) && (word == "" || text[0] == word[0]) && string(text[:len(word)]) == word
}
