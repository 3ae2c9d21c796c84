package transforms

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/config"
)

type grade = rewrite.Grade

const (
	safe   = rewrite.GradeSafe
	review = rewrite.GradeReview
	manual = rewrite.GradeManual
)

// finding is what a test expects of one. The phrase stands in its message or a note.
type finding struct {
	grade   grade
	address string
	line    int
	phrase  string
}

// testCase runs a transform on the module at the top of input, which is in the
// form of testtree.Parse. With neither output nor has, no file may change.
type testCase struct {
	name    string
	input   string
	options rewrite.Options
	found   []finding
	output  string // every file that changes
	has     string // a part of main.tf after the fix, where the rest would say nothing new
	refusal string // a phrase of the error that stops the transform
}

// keep is --keep t=ATTRIBUTE.
func keep(attribute string) rewrite.Options {
	return rewrite.Options{Keep: [][]config.Keep{{{Resource: addr.Resource("t", ""), Attribute: addr.MustParsePath(attribute)}}}}
}

func run(t *testing.T, transform rewrite.Transform, cases []testCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			dir := testtree.Parse(c.input).Enter(t)
			result := transformtest.Apply(t, dir, c.options, transform)
			c.expectRefusal(t, result)
			c.expectFindings(t, result.Items)
			changed := testtree.Files{}
			for _, change := range result.Changes {
				changed[filepath.Base(change.Path)] = string(change.Content())
			}
			if c.has == "" {
				if diff := cmp.Diff(testtree.Parse(c.output), changed); diff != "" {
					t.Errorf("output (-want +got):\n%s", diff)
				}
			} else if !strings.Contains(changed["main.tf"], c.has) {
				t.Errorf("%q is missing from:\n%s", c.has, changed["main.tf"])
			}
			changed.Write(t)
			for _, change := range transformtest.Apply(t, dir, c.options, transform).Changes {
				t.Errorf("a second run makes:\n%s", change.Content())
			}
		})
	}
}

func (c testCase) expectRefusal(t *testing.T, result rewrite.Result) {
	t.Helper()
	var said string
	for _, problem := range result.Problems {
		said += problem.Message
	}
	if (said == "") != (c.refusal == "") || !strings.Contains(said, c.refusal) {
		t.Fatalf("got the error %q, want %q", said, c.refusal)
	}
}

func (c testCase) expectFindings(t *testing.T, items []rewrite.Item) {
	t.Helper()
	var got []finding
	for i, item := range items {
		text := strings.Join(append([]string{item.Message}, item.Notes...), "\n")
		if i < len(c.found) && strings.Contains(text, c.found[i].phrase) {
			text = c.found[i].phrase
		}
		got = append(got, finding{item.Grade, item.Address.String(), item.Place.Line(), text})
	}
	if diff := cmp.Diff(c.found, got, cmp.AllowUnexported(finding{})); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}
