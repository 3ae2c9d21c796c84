package report

import (
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite"
)

func TestAsAboveMeansTheNearestTextThatStartsSo(t *testing.T) {
	start, told := strings.Repeat("the same start ", 10), teller{}
	for i, step := range []struct {
		end     string
		isShort bool
	}{{"a", false}, {"a", true}, {"b", false}, {"a", false}, {"a", true}} {
		if got := told.shorten(start + step.end); strings.HasSuffix(got, "(as above)") != step.isShort {
			t.Errorf("text %d is told as %q", i, got)
		}
	}
}

func TestMarkdownPutsPlacesUnderAllTheirReasons(t *testing.T) {
	results := crowd(2)
	for r := range results {
		for i := range results[r].Items {
			item := &results[r].Items[i]
			item.Grade, item.Parts = rewrite.GradeReview, rewrite.Parts{Problem: "wrong", Reasons: []rewrite.Reason{{Text: "first"}, {Text: "second"}}}
		}
	}
	if got := render(t, "markdown", results); !strings.Contains(got, "\n- first<br>second\n  - ") {
		t.Errorf("the reasons are not one item with the places below it:\n%s", got)
	}
}
