// Package memo computes answers once, for code that several goroutines share.
package memo

import "sync"

// Map computes each key's value once. The zero Map is ready for use. No lock is
// held meanwhile, so a computation may ask for any key but its own.
type Map[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]*Value[V]
}

// Get returns the value of a key, and computes it if no one has yet.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	m.mu.Lock()
	value := m.values[key]
	if value == nil {
		if m.values == nil {
			m.values = map[K]*Value[V]{}
		}
		value = new(Value[V])
		m.values[key] = value
	}
	m.mu.Unlock()
	return value.Get(compute)
}

// Value is a Map with one key.
type Value[V any] struct {
	mu    sync.Mutex
	known bool
	value V
}

// Get returns the value, and computes it if no one has yet. A computation that
// panics leaves no value, so that the next caller does not take a zero for one.
func (v *Value[V]) Get(compute func() V) V {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.known {
		v.value = compute()
		v.known = true
	}
	return v.value
}

// Peek returns the value if it has been computed, and else the zero value.
func (v *Value[V]) Peek() V {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.value
}
