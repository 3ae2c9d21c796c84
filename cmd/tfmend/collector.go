package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	usualMemory   = 128 << 20 // what a run may take before the garbage collector works at its full pace
	longRunMemory = 512 << 20 // the same for a long run, which gains most from rare collections
	longRun       = 768 << 20 // the bytes that a run has allocated when it counts as long
)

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
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	inUse := int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
	if samples[2].Value.Uint64() > longRun {
		return max(longRunMemory, 2*inUse)
	}
	return max(usualMemory, 2*inUse)
}
