package edit

import "testing"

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
		var lists [][]Replacement
		for _, e := range []Edit{c.left, c.right} {
			after, history, _ := apply(b.File, e)
			lists = append(lists, history.Replacements(b.File.Src, after.Src))
		}
		if got, ok := Merge(b.File, lists...); string(got) != c.want || ok != (c.want != "") {
			t.Errorf("%s: got %q, %v", c.name, got, ok)
		}
	}
}
