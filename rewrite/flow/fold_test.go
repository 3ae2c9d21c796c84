package flow

import (
	"slices"
	"sync"
	"testing"
)

type letter rune

func (letter) IsShared() bool { return true }

// reachesZ is a fold over a graph with the cycle a, b, c, which only a leaves.
func reachesZ(shared *sync.Map, steps *int) *Fold[letter, bool] {
	edges := map[letter][]letter{'a': {'b', 'y'}, 'b': {'c'}, 'c': {'a'}, 'y': {'z'}}
	fold := &Fold[letter, bool]{Search: new(Search), Shared: shared}
	fold.Rule = func(l letter) bool {
		*steps++
		return l == 'z' || slices.ContainsFunc(edges[l], fold.Of)
	}
	return fold
}

func TestAnAnswerInACycleDoesNotDependOnWhereItWasEntered(t *testing.T) {
	for _, order := range []string{"abc", "bca", "cab"} {
		fold := reachesZ(new(sync.Map), new(int))
		for _, l := range order {
			if !fold.Of(letter(l)) {
				t.Errorf("in the order %s, %c does not reach z", order, l)
			}
		}
	}
}

func TestOnlyAnswersOutsideCyclesAreShared(t *testing.T) {
	var shared sync.Map
	reachesZ(&shared, new(int)).Of('a')
	steps := 0
	if later := reachesZ(&shared, &steps); !later.Of('y') || steps != 0 {
		t.Errorf("a later pass takes %d steps for y", steps)
	}
	if _, isShared := shared.Load(letter('a')); isShared {
		t.Error("a is shared")
	}
}
