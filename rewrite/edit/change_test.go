package edit

import (
	"reflect"
	"testing"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

func TestMerge(t *testing.T) {
	b := firstBlock(t, "a { x = [one, two] }\n")
	list := b.Get("x")
	one, two := list.Children()[0], list.Children()[1]
	for _, c := range []struct {
		name        string
		left, right Edit
		want        string // "" if they cannot be merged
	}{
		{"apart", Set(two, "2"), Set(one, "1"), "a { x = [1, 2] }\n"},
		{"the same", Set(one, "1"), Set(one, "1"), "a { x = [1, two] }\n"},
		{"different", Set(one, "1"), Set(one, "2"), ""},
		{"one inside the other", Set(list, "[]"), Set(two, "2"), ""},
		{"the result does not parse", Set(one, "("), Set(two, "2"), ""},
	} {
		var changes []Change
		for _, e := range []Edit{c.left, c.right} {
			after, history, _ := apply(b.File, e)
			changes = append(changes, Change{Path: b.File.Path, Before: b.File.Src, Replacements: history.Replacements(after.Src)})
		}
		if got, ok := Merge(changes...); string(got.After) != c.want || ok != (c.want != "") {
			t.Errorf("%s: got %q, %v", c.name, got.After, ok)
		}
	}
}

func TestChangesCarryTheirFindings(t *testing.T) {
	b := firstBlock(t, "a {\n  x = 1\n  y = 2\n}\n")
	rename := Replace(b.Arg("x").NameRange, "long")
	middle, first, _ := apply(b.File, rename, Set(b.Get("y"), "f(2)"), rename)
	batch, histories := NewBatch(func(string) *syntax.File { return middle }), map[string]History{middle.Path: first}
	batch.Add(FindingID{Start: 3}, []Edit{Set(firstBlock(t, string(middle.Src)).Get("y").Children()[0], "3")})
	change := NewChange(b.File, &syntax.File{Path: middle.Path, Src: batch.Apply(histories)[middle.Path]}, histories[middle.Path])

	want := []Replacement{{Region{6, 7, []FindingID{{Start: 0}, {Start: 2}}}, "long"}, {Region{18, 19, []FindingID{{Start: 1}, {Start: 3}}}, "f(3)"}}
	if !reflect.DeepEqual(change.Replacements, want) {
		t.Errorf("the replacements are %v, want %v", change.Replacements, want)
	}
	if len(change.Realigned) != 1 || len(change.Realigned[0].Findings) != 4 {
		t.Errorf("the realigned blocks are %v, want one with all four findings", change.Realigned)
	}
	other := change
	other.Replacements = []Replacement{{Region{6, 7, []FindingID{{Start: 4}}}, "long"}}
	if merged, _ := Merge(change, other); len(merged.Replacements[0].Findings) != 3 {
		t.Errorf("two runs with the same edit give %v", merged.Replacements[0])
	}
}
