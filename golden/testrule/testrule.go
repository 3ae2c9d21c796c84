// Package testrule makes a transform of a few lines of a rule, for table tests.
package testrule

import (
	"testing"

	"github.com/tfmend/tfmend/golden/transformtest"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/rule"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// New returns a safe rule that matches a pattern, and has some more lines.
func New(t *testing.T, match string, lines ...string) rewrite.Transform {
	t.Helper()
	text := transformtest.Block(`rule "test"`, append([]string{`match = "` + match + `"`, `message = "it is old"`, `grade = "safe"`}, lines...)...)
	rules, mistakes := rule.Read([]rule.Source{{File: &syntax.File{Path: "rules.hcl", Src: []byte(text)}}}, nil)
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	return rules[0].Transform()
}
