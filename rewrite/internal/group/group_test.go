package group

import (
	"reflect"
	"strings"
	"testing"
)

func TestBy(t *testing.T) {
	got := By([]string{"b a", "", "a"}, strings.Fields)
	if want := []Of[string, string]{{"b", []string{"b a"}}, {"a", []string{"b a", "a"}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestConnected(t *testing.T) {
	got := Connected([][]string{{"a"}, {"b"}, nil, {"a", "b"}, {"c"}})
	if want := [][]int{{0, 1, 3}, {2}, {4}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
