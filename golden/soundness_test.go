package golden

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/propose"
)

// expectSoundFix fixes any input in dir, checks what must hold whatever that
// is, and returns the result.
func expectSoundFix(t failer, dir string, input files) files {
	t.Helper()
	input.write(t, dir)
	changed := files{}
	for _, result := range resultsIn(t, dir, propose.Request{}) {
		for _, problem := range result.Problems {
			if strings.Contains(problem.Message, "a bug in tfmend") {
				t.Fatalf("%s", problem.Message)
			}
		}
		for _, change := range result.Changes {
			path, err := filepath.Abs(change.Path)
			must(t, err)
			name, err := filepath.Rel(dir, path)
			must(t, err)
			changed[filepath.ToSlash(name)] = string(change.After)
			expectOnlyTouchedBytesChange(t, change)
		}
	}
	result := input.with(changed)
	expectWellFormed(t, input, result)
	changed.write(t, dir)
	for _, again := range resultsIn(t, dir, propose.Request{}) {
		for _, change := range again.Changes {
			t.Fatalf("a second run turns\n%s\ninto\n%s", change.Before, change.After)
		}
	}
	return result
}

// expectOnlyTouchedBytesChange finds the text between the edits again, in order.
// Spaces may change only in a block that is edited, where the formatter realigns them.
func expectOnlyTouchedBytesChange(t failer, change rewrite.Change) {
	t.Helper()
	before, after := string(change.Before), string(change.After)
	var edits []rewrite.Place
	for _, r := range change.Replacements {
		if len(r.Findings) == 0 {
			t.Fatalf("no finding has made %+v", r)
		}
		edits = append(edits, rewrite.Place{Start: r.Start, End: r.End})
	}
	var kept []string
	done := 0
	for _, edit := range append(edits, rewrite.Place{Start: len(before)}) {
		kept, done = append(kept, withoutSpaces(before[done:max(done, edit.Start)])), max(done, edit.End)
	}
	expectInOrder(t, "text between the edits", kept, withoutSpaces(after))
	if isJSON(change.Path) {
		return
	}
	parsed, diags := hclsyntax.ParseConfig(change.Before, change.Path, hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("a file that does not parse is changed: %v", diags)
	}
	var whole []string
	for _, b := range parsed.Body.(*hclsyntax.Body).Blocks {
		at := b.Range()
		if !slices.ContainsFunc(edits, func(p rewrite.Place) bool { return p.Start <= at.End.Byte && p.End >= at.Start.Byte }) {
			whole = append(whole, string(at.SliceBytes(change.Before)))
		}
	}
	expectInOrder(t, "a block without an edit", whole, after)
}

var withoutSpaces = strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "").Replace

func expectInOrder(t failer, what string, parts []string, text string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%s is lost: %q is not in its place in\n%s", what, part, text)
		}
	}
}

func lex(text string) hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos) // faults are tokens too
	return tokens
}
