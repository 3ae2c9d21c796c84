package memo

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachKeyIsComputedOnce(t *testing.T) {
	const keys = 10
	var m Map[int, int]
	var computed atomic.Int32
	var askers sync.WaitGroup
	for i := range 20 * keys {
		askers.Go(func() {
			key := i % keys
			got := m.Get(key, func() int {
				computed.Add(1)
				return key * key
			})
			if got != key*key {
				t.Errorf("Get(%d) = %d", key, got)
			}
		})
	}
	askers.Wait()
	if computed.Load() != keys {
		t.Errorf("%d computations for %d keys", computed.Load(), keys)
	}
}

func TestAComputationMayAskForOtherKeys(t *testing.T) {
	var m Map[int, int64]
	var fibonacci func(n int) int64
	fibonacci = func(n int) int64 {
		if n < 2 {
			return int64(n)
		}
		return m.Get(n, func() int64 { return fibonacci(n-1) + fibonacci(n-2) })
	}
	if got := fibonacci(50); got != 12586269025 {
		t.Errorf("got %d", got)
	}
}

func TestAPanicLeavesNoValue(t *testing.T) {
	var v Value[string]
	func() {
		defer func() { _ = recover() }()
		v.Get(func() string { panic("fault") })
	}()
	if got := v.Get(func() string { return "second" }); got != "second" {
		t.Errorf("after a panic, Get = %q", got)
	}
}

func TestPeekComputesNothing(t *testing.T) {
	var v Value[string]
	before := v.Peek()
	v.Get(func() string { return "known" })
	if after := v.Peek(); before != "" || after != "known" {
		t.Errorf("Peek = %q, then %q", before, after)
	}
}
