package flow

import (
	"iter"
	"math"
	"slices"
	"sync"
)

// Vertex is what a Fold gives an answer for: a Value, an Object, or something made of one.
type Vertex interface {
	comparable
	IsShared() bool
}

// Fold works out a property of a vertex from that of its neighbours, once for each vertex.
// Rule asks Of about the neighbours. A Fold is not safe for concurrent use.
type Fold[V Vertex, T any] struct {
	Rule    func(V) T
	InCycle T         // the answer to a question that leads back to itself
	Search  *Search   // the same for all folds that ask each other
	Shared  *sync.Map // if set, it keeps the answers about the modules on disk for all passes of a run

	known map[V]answer[T]
}

type answer[T any] struct {
	value T
	// restsOn is the number of the earliest open question whose InCycle went into the value.
	restsOn int
}

// These stand in the place of a question's number.
const (
	noCycle     = math.MaxInt
	closedCycle = math.MaxInt - 1 // the value is final, but may differ with where the cycle was entered
)

// Search is the state of the open questions of one pass. Its zero value is ready for use.
type Search struct {
	asked       int
	restsOn     int
	provisional []func() // each forgets an answer that rests on an open question
}

// Of returns the property of a vertex.
func (f *Fold[V, T]) Of(v V) T {
	s := f.Search
	if known, isKnown := f.known[v]; isKnown {
		s.restsOn = min(s.restsOn, known.restsOn)
		return known.value
	}
	isShared := f.Shared != nil && v.IsShared()
	if isShared {
		if value, isKnown := f.Shared.Load(v); isKnown {
			return value.(T)
		}
	}
	if f.known == nil {
		f.known = map[V]answer[T]{}
	}
	s.asked++
	number, outer, earlier := s.asked, s.restsOn, len(s.provisional)
	f.known[v], s.restsOn = answer[T]{f.InCycle, number}, noCycle
	value := f.Rule(v)
	switch {
	case s.restsOn < number:
		s.provisional = append(s.provisional, func() { delete(f.known, v) })
	case s.restsOn < noCycle: // the others in the cycle have seen only a part of it
		for _, forget := range s.provisional[earlier:] {
			forget()
		}
		s.provisional, s.restsOn = s.provisional[:earlier], closedCycle
	case isShared:
		f.Shared.Store(v, value)
	}
	f.known[v], s.restsOn = answer[T]{value, s.restsOn}, min(outer, s.restsOn)
	return value
}

// Walk yields each value that next leads to from some values once, depth first. It leaves out absent expressions.
func Walk(start []Value, next func(Value) []Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		seen := map[Value]bool{}
		var stops func(Value) bool
		stops = func(v Value) bool {
			if seen[v] || !v.Exists() {
				return false
			}
			seen[v] = true
			return !yield(v) || slices.ContainsFunc(next(v), stops)
		}
		_ = slices.ContainsFunc(start, stops)
	}
}
