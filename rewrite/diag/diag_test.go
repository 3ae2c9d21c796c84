package diag

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func TestError(t *testing.T) {
	for _, c := range []struct {
		err  error
		want string
	}{
		{Diagnostic{"a.tf", 3, "bad."}, "a.tf:3: bad."},
		{Diagnostic{"a.tf", 0, "bad."}, "a.tf: bad."},
		{List{{"b.tf", 1, "one."}, {"a.tf", 0, "two."}}, "b.tf:1: one.\na.tf: two."},
	} {
		if got := c.err.Error(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestFirstPerFile(t *testing.T) {
	list := List{{"b.tf", 9, "later"}, {"b.tf", 2, "first"}, {"a.tf", 5, "only"}, {"b.tf", 2, "same line"}}
	original := slices.Clone(list)
	want := List{{"a.tf", 5, "only"}, {"b.tf", 2, "first"}}
	if got := list.FirstPerFile(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !slices.Equal(list, original) {
		t.Errorf("the list itself became %v", list)
	}
}

func TestCauseIsNamed(t *testing.T) {
	for cause, d := range map[string]Diagnostic{
		"permission denied": Unreadable("a.tf", fs.ErrPermission),
		"no end":            Bug("a.tf", "no end"),
	} {
		if d.Path != "a.tf" || !strings.Contains(d.Message, cause) {
			t.Errorf("%q lacks the path or %q", d.Error(), cause)
		}
	}
}
