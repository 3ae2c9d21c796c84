package suggest

import "testing"

var known = []string{"null-resource", "null-provider", "triggers", "ignore-all", "ignore-key", "json", "tofu"}

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{
		"null_resource": "null-resource",
		"nul-resorce":   "null-resource",
		"TRIGGER":       "triggers",
		"ignore-keys":   "ignore-key",
		"jsno":          "json",
		"null":          "null-resource",
		"kubernetes":    "",
		"go":            "",
		"":              "",
	} {
		if got, ok := Nearest(word, known); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestHint(t *testing.T) {
	if got, want := Hint("tofo", known), ` Did you mean "tofu"?`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Hint("pulumi", known); got != "" {
		t.Errorf("got %q, want no hint", got)
	}
}
