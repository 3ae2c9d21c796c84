package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// usualMemory is what a run may take before the garbage collector works at its full pace.
const usualMemory = 128 << 20

// tuneCollector makes collections rarer while the heap is small. The parser leaves
// much garbage, and by default a run that takes a second collects some thirty times.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		limitMemory(struct{}{})
	}
}

// limitMemory runs again after each collection, so that the limit grows with what is in use.
func limitMemory(struct{}) {
	debug.SetMemoryLimit(memoryLimit())
	runtime.AddCleanup(new(*int), limitMemory, struct{}{})
}

func memoryLimit() int64 {
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(inUse)
	return max(usualMemory, 2*int64(inUse[0].Value.Uint64()+inUse[1].Value.Uint64()))
}
