package report

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"short":                                     "short",
		"  one two three four five six":             "  one two three four|> five six",
		"run `tfmend undo --yes` now":               "run|> `tfmend undo --yes`|> now",
		"a/path/that/is/longer/than/a/line is kept": "a/path/that/is/longer/than/a/line|> is kept",
		"\x1b[1mcolour takes\x1b[0m no room here":   "\x1b[1mcolour takes\x1b[0m no room|> here",
		"日本語 日本語 日本語 日本語":                           "日本語 日本語 日本語|> 日本語",
	} {
		if got := strings.Join(wrap(text, "> ", 20), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPage(t *testing.T) {
	page := "# Title\n\nSee **this** [page](a.md) for all the rest.\n\n| Case | Grade |\n|---|---|\n| A pin | manual |\n\n```diff\n-a line of code that is never wrapped\n```\n"
	want := "Title\n\nSee this page for\nall the rest.\n\n- A pin\n    manual\n\n    -a line of code that is never wrapped\n"
	if diff := cmp.Diff(want, capture(t, func(w io.Writer) error { return Printer{Out: w, Width: 20}.Page(page) })); diff != "" {
		t.Error(diff)
	}
}

func TestMarkdownKeepsOnlyWholeCodeSpans(t *testing.T) {
	for text, want := range map[string]string{
		"run `tfmend narrow`, or (`a b`)": "run `tfmend narrow`, or (`a b`)",
		"`a`@team":                        "`` `a`@team ``",
		"an odd `tick @team":              "an odd `` `tick `` `@team`",
	} {
		if got := markdownText(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
