package main

import (
	"runtime"
	"testing"
)

// A limit below what is in use would make a large run do little else than collect.
func TestMemoryLimitFollowsWhatIsInUse(t *testing.T) {
	held := make([]byte, usualMemory)
	runtime.GC()
	if limit := memoryLimit(); limit < 2*usualMemory {
		t.Errorf("the limit is %d, with %d bytes in use", limit, len(held))
	}
	runtime.KeepAlive(held)
}
