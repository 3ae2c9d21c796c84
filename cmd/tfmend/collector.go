package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// What a run may take before the garbage collector works at its full pace. It grows from
// the first to the second with the work done, since a long run gains most from rare collections.
const usualMemory, longRunMemory = 128 << 20, 512 << 20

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
	inUse, allocated := samples[0].Value.Uint64()+samples[1].Value.Uint64(), samples[2].Value.Uint64()
	return int64(max(usualMemory, min(allocated/3, longRunMemory), 2*inUse))
}
