package deployment

import (
	"slices"
	"strings"
	"testing"
)

// One search answers for each start in turn, so what it remembers must hold for the later ones.
func TestSearch(t *testing.T) {
	edges := map[string]string{"a": "b c", "b": "d", "c": "D", "d": "E", "D": "E", "x": "Y Z", "Y": "w", "w": "x"}
	var search CallerSearch
	tests := map[string]int{}
	for _, c := range []struct{ start, want string }{{"a", "D E"}, {"b", "E"}, {"D", "D E"}, {"x", "Y Z"}, {"w", "Y Z"}, {"Y", "Y Z"}, {"q", ""}} {
		got := search.from(c.start, func(dir string) []string { return strings.Fields(edges[dir]) }, func(dir string) bool {
			tests[dir]++
			return dir == strings.ToUpper(dir)
		})
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("from %s: got %q, want %s", c.start, got, c.want)
		}
	}
	if tests["E"] != 1 || tests["b"] != 1 {
		t.Errorf("directories outside a cycle were tested again: %v", tests)
	}
}
