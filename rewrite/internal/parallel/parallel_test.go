package parallel

import (
	"slices"
	"testing"
)

func TestCollectKeepsTheOrder(t *testing.T) {
	var items, want []int
	for i := range 1000 {
		items, want = append(items, i), append(want, i, -i)
	}
	if got := Collect(items, func(i int) []int { return []int{i, -i} }); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
