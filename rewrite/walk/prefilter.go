package walk

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/internal/textsearch"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

const (
	gramSize = 4
	hashBits = 14
	// shortestWord keeps one short word from making the stride short for all.
	shortestWord = 7
)

// prefilter looks for all needles in one pass. It hashes only every (n-3)th run
// of four bytes, a gram, where n is the length of the shortest word: wherever a
// word stands, one of those grams lies wholly inside it.
type prefilter struct {
	needles []string
	short   []string // needles with a shorter word, which each get a pass of their own
	stride  int
	buckets [1 << hashBits]uint16 // by the hash of a gram, an index into grams
	grams   [][]occurrence        // the first is empty
}

// occurrence is a place of a gram in a needle.
type occurrence struct {
	word, then string
	offset     int
}

func newPrefilter(needles []string) *prefilter {
	p := &prefilter{needles: needles, stride: syntax.MaxFileSize, grams: make([][]occurrence, 1)}
	for _, needle := range needles {
		word, then, _ := strings.Cut(needle, " ")
		if len(word) < shortestWord {
			p.short = append(p.short, needle)
			continue
		}
		p.stride = min(p.stride, len(word)-gramSize+1)
		for offset := 0; offset+gramSize <= len(word); offset++ {
			bucket := &p.buckets[hash([]byte(word[offset:]))]
			if *bucket == 0 {
				*bucket, p.grams = uint16(len(p.grams)), append(p.grams, nil)
			}
			p.grams[*bucket] = append(p.grams[*bucket], occurrence{word, then, offset})
		}
	}
	return p
}

func hash(gram []byte) uint32 {
	return binary.LittleEndian.Uint32(gram) * 0x9E3779B1 >> (32 - hashBits)
}

// IsNeedle reports whether the walk searched for a word. If so, only the files that matter hold it.
func (t *Tree) IsNeedle(word string) bool {
	return t.filter != nil && slices.Contains(t.filter.needles, word)
}

// Matters reports whether a file may hold a needle.
func (t *Tree) Matters(src []byte) bool {
	return t.filter == nil || len(src) >= readLimit || t.filter.matches(src)
}

func (p *prefilter) matches(src []byte) bool {
	return p.holdsNeedle(src) || syntax.HasEscape(src) || syntax.Undecodable(src)
}

func (p *prefilter) holdsNeedle(src []byte) bool {
	for at, stride := 0, p.stride; at+gramSize <= len(src); at += stride {
		bucket := p.buckets[hash(src[at:at+gramSize])]
		if bucket == 0 {
			continue
		}
		for _, o := range p.grams[bucket] {
			start := at - o.offset
			if start >= 0 && src[start] == o.word[0] && hasPrefix(src[start:], o.word) && valueHolds(src[start+len(o.word):], o.then) {
				return true
			}
		}
	}
	return slices.ContainsFunc(p.short, func(needle string) bool { return Spells(src, needle) })
}

// Holds reports whether text may hold one needle.
func Holds(text []byte, needle string) bool { return Spells(text, needle) || syntax.HasEscape(text) }

// Spells reports whether text holds a needle that is written without escapes.
func Spells(text []byte, needle string) bool {
	word, then, _ := strings.Cut(needle, " ")
	if word == "" { // the needle is empty, or starts with a space
		return true
	}
	for {
		at := textsearch.Index(text, word)
		if at < 0 {
			return false
		}
		if valueHolds(text[at+len(word):], then) {
			return true
		}
		text = text[at+1:]
	}
}

func hasPrefix(src []byte, word string) bool {
	return len(src) >= len(word) && string(src[:len(word)]) == word
}

// DirsNamedIn resolves the strings that start with ./ or ../, which is how
// every call of a local module names it.
func DirsNamedIn(base string, src []byte) (dirs []string) {
	for _, separator := range []byte{'/', '\\'} {
		for at := 0; ; at++ {
			n := bytes.IndexByte(src[at:], separator)
			if n < 0 {
				break
			}
			at += n
			if !bytes.HasSuffix(src[:at], []byte(`".`)) && !bytes.HasSuffix(src[:at], []byte(`"..`)) {
				continue
			}
			start := bytes.LastIndexByte(src[:at], '"') + 1
			if length := bytes.IndexByte(src[start:], '"'); length > 0 {
				dirs = append(dirs, Resolve(base, string(src[start:start+length])))
			}
		}
	}
	return dirs
}
