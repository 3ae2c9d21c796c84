// Package parallel spreads a list of jobs over the cores.
package parallel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Collect calls find for several items at a time, and returns all that it finds in the order of the items.
func Collect[Item, Found any](items []Item, find func(Item) []Found) []Found {
	found := make([][]Found, len(items))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(len(items), 2*runtime.GOMAXPROCS(0)) { // some wait for the disk, or for git
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(items); i = int(taken.Add(1)) - 1 {
				found[i] = find(items[i])
			}
		})
	}
	workers.Wait()
	return slices.Concat(found...)
}
