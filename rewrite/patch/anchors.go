package patch

import (
	"slices"
	"sort"
)

// pair is a line number on each side.
type pair struct{ before, after int }

// anchors pairs the keys that occur equally often on both sides, at most
// maxCount times, and returns the longest run of pairs that do not cross.
// An empty key pairs with nothing.
func anchors(before, after []string, maxCount int) []pair {
	type tally struct{ before, after, first int }
	index := make(map[string]int, len(before))
	tallies := make([]tally, 0, len(before))
	following := make([]int, len(before)) // the next line of before with the same key
	for i, key := range slices.Backward(before) {
		id, seen := index[key]
		if !seen {
			id = len(tallies)
			index[key] = id
			tallies = append(tallies, tally{})
		}
		following[i], tallies[id].first = tallies[id].first, i
		tallies[id].before++
	}
	delete(index, "")

	shared := make([]*tally, len(after))
	for j, key := range after {
		if id, seen := index[key]; seen {
			shared[j] = &tallies[id]
			shared[j].after++
		}
	}
	var pairs []pair
	for j, t := range shared {
		if t != nil && t.before == t.after && t.before <= maxCount {
			pairs = append(pairs, pair{t.first, j})
			t.first = following[t.first]
		}
	}
	return longestRising(pairs)
}

// longestRising returns the longest subsequence of pairs whose before rises, by patience sorting.
func longestRising(pairs []pair) []pair {
	var tops []int // tops[n] ends the best run of n+1 pairs so far
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		n := sort.Search(len(tops), func(n int) bool { return pairs[tops[n]].before > p.before })
		if n > 0 {
			previous[i] = tops[n-1]
		}
		if n == len(tops) {
			tops = append(tops, i)
		} else {
			tops[n] = i
		}
	}
	if len(tops) == 0 {
		return nil
	}
	run := make([]pair, len(tops))
	for n, i := len(tops)-1, tops[len(tops)-1]; n >= 0; n, i = n-1, previous[i] {
		run[n] = pairs[i]
	}
	return run
}
