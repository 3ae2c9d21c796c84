// Package group sorts items into groups by their keys, in linear time.
package group

import "slices"

// Of is the items that have a key.
type Of[K comparable, T any] struct {
	Key   K
	Items []T
}

// By returns a group for each key, where the key first stands. An item may have any number of keys.
func By[K comparable, T any](items []T, keys func(T) []K) (groups []Of[K, T]) {
	at := map[K]int{}
	for _, item := range items {
		for _, key := range keys(item) {
			if _, known := at[key]; !known {
				at[key], groups = len(groups), append(groups, Of[K, T]{Key: key})
			}
			groups[at[key]].Items = append(groups[at[key]].Items, item)
		}
	}
	return groups
}

// Connected returns the indexes of the lists, in ordered sets that share a key, also by way of others.
func Connected[K comparable](lists [][]K) (sets [][]int) {
	holders := map[K][]int{}
	for i, keys := range lists {
		for _, key := range keys {
			holders[key] = append(holders[key], i)
		}
	}
	taken := make([]bool, len(lists))
	for first := range lists {
		var set []int
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			if i := queue[0]; !taken[i] {
				taken[i], set = true, append(set, i)
				for _, key := range lists[i] {
					queue, holders[key] = append(queue, holders[key]...), nil
				}
			}
		}
		if set != nil {
			sets = append(sets, slices.Sorted(slices.Values(set)))
		}
	}
	return sets
}
