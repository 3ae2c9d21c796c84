package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
)

// randomModule mixes fixes that stand apart, share lines and span files, with lines that are only realigned.
func randomModule(t *rapid.T) rewrite.Result {
	main, other := &file{path: "main.tf"}, &file{path: "other.tf"}
	lineEnd := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
	main.keep(rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "start"))
	var items []rewrite.Item
	for i := range rapid.IntRange(1, 6).Draw(t, "resources") {
		if i > 0 {
			main.keep(strings.Repeat(lineEnd, rapid.IntRange(1, 3).Draw(t, "gap")))
		}
		item := main.migrate(fmt.Sprint("r", i), rapid.SampledFrom([]string{"", "\n", "\n  a = 1\n"}).Draw(t, "body"), lineEnd)
		if in := rapid.SampledFrom([]*file{nil, nil, main, other}).Draw(t, "reference"); in != nil {
			in.keep(lineEnd + "x = ")
			in.replace(item.ID, "null_resource", "terraform_data")
			in.keep(fmt.Sprint(".r", i, ".id", rapid.SampledFrom([]string{"", " # caf\xe9"}).Draw(t, "comment")))
		}
		if rapid.Bool().Draw(t, "realigned") {
			main.keep(lineEnd + "#" + lineEnd + "y")
			main.before, main.after = main.before+" ", main.after+"  "
			main.realigned = append(main.realigned, edit.Region{Start: item.Place.Start, End: len(main.before), Findings: []rewrite.ItemID{item.ID}})
		}
		items = append(items, item)
	}
	main.keep(rapid.SampledFrom([]string{"", lineEnd}).Draw(t, "end"))
	return result(".", items, main, other)
}

func TestEditsGiveTheChange(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := randomModule(rt)
		doc := decode[jsonReport](t, "json", []rewrite.Result{r})
		var all []int
		for _, f := range doc.Findings {
			all = append(all, f.Edits...)
		}
		slices.Sort(all)
		all = slices.Compact(all)
		for _, change := range r.Changes {
			content := slices.Clone(change.Before)
			for _, i := range slices.Backward(all) {
				if e := doc.Edits[i]; e.Path == change.Path {
					if e.Text != nil {
						e.TextBase64 = []byte(*e.Text)
					}
					content = slices.Replace(content, e.StartByte, e.EndByte, e.TextBase64...)
				}
			}
			if string(content) != string(change.After) {
				rt.Fatalf("got %q, want %q", content, change.After)
			}
		}
	})
}

func TestSuggestionsAreNeverHalfAFix(t *testing.T) {
	offered := 0
	rapid.Check(t, func(rt *rapid.T) {
		r := randomModule(rt)
		for holder, d := range decode[rdResult](t, "rdjson", []rewrite.Result{r}).Diagnostics {
			if len(d.Suggestions) == 0 {
				continue
			}
			offered++
			s, lines := d.Suggestions[0], strings.SplitAfter(string(r.Changes[0].Before), "\n")
			lines = slices.Replace(lines, s.Range.Start.Line-1, s.Range.End.Line, s.Text+"\n")
			got := strings.Join(lines, "")
			for i, item := range r.Items {
				renamed := strings.Contains(got, fmt.Sprintf(`"terraform_data" "r%d"`, i))
				parts := []bool{strings.Contains(got, "from = "+item.Address.String()), strings.Contains(got, "to   = "+item.Moves[0].To.String())}
				if slices.ContainsFunc(r.Changes, func(c rewrite.Change) bool { return strings.Contains(string(c.Before), item.Address.String()+".id") }) {
					parts = append(parts, strings.Contains(got, item.Moves[0].To.String()+".id"))
				}
				if slices.Contains(parts, !renamed) || i == holder && !renamed || strings.Count(got, "{") != strings.Count(got, "}") {
					rt.Fatalf("the suggestion of r%d applies half of r%d:\n%s", holder, i, got)
				}
			}
		}
	})
	if offered == 0 {
		t.Error("no suggestion was offered")
	}
}

func TestSuggestionsShareNoLine(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		replaced := map[int]bool{}
		for _, d := range decode[rdResult](t, "rdjson", []rewrite.Result{randomModule(rt)}).Diagnostics {
			for _, s := range d.Suggestions {
				for line := s.Range.Start.Line; line <= s.Range.End.Line; line++ {
					if replaced[line] {
						rt.Fatalf("two suggestions replace line %d", line)
					}
					replaced[line] = true
				}
			}
		}
	})
}

func TestSharedLinesGoToTheRiskiestFix(t *testing.T) {
	f := &file{path: "main.tf"}
	items := []rewrite.Item{f.migrate("a", "", "\n"), f.migrate("b", "", "\n")}
	items[1].Grade = rewrite.GradeReview
	got := decode[rdResult](t, "rdjson", []rewrite.Result{result(".", items, f)}).Diagnostics
	if len(got[0].Suggestions) != 0 || len(got[1].Suggestions) != 1 || !strings.Contains(got[1].Message, "includes 1 other fix") {
		t.Errorf("got %+v", got)
	}
}

// The realigned line is next to the other fix, and far from its own.
func TestRealignedLinesGoToTheFixesOfTheirBlock(t *testing.T) {
	f := &file{path: "main.tf"}
	items := []rewrite.Item{f.migrate("a", "", "\n")}
	f.keep("\n" + strings.Repeat("# far\n", 10) + "y")
	f.before, f.after = f.before+" ", f.after+"  "
	f.realigned = []edit.Region{{End: len(f.before), Findings: []rewrite.ItemID{items[0].ID}}}
	f.keep("\n\n")
	items = append(items, f.migrate("b", "", "\n"))
	got := decode[jsonReport](t, "json", []rewrite.Result{result(".", items, f)}).Findings
	if diff := cmp.Diff([][]int{{0, 1}, {2}}, [][]int{got[0].Edits, got[1].Edits}); diff != "" {
		t.Error(diff)
	}
}
