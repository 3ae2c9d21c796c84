// Package transformtest runs transforms on a test's files, in process and without an engine.
package transformtest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Apply runs transforms on the module in dir. As in a command, a module that the prefilter does not pass has no result.
// A file NAME.backup holds NAME as it was before the change that --since would look at.
func Apply(t *testing.T, dir string, options rewrite.Options, transforms ...rewrite.Transform) rewrite.Result {
	t.Helper()
	tree, err := walk.Find(t.Context(), []string{dir}, walk.Options{Needles: transforms[0].Needles})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(tree.Candidates, func(c walk.Candidate) bool { return c.Dir == dir }) {
		return rewrite.Result{}
	}
	index := deployment.NewIndex(tree, func(string) deployment.Engine { return "" })
	return rewrite.Pipeline{
		Transforms: transforms,
		Options:    options,
		Analyses:   &analysis.Shared{Deployments: index},
		Decide:     func(rewrite.Item) rewrite.Decision { return rewrite.Apply },
		Frozen:     func(string) string { return "" },
		Earlier:    func() *module.Module { return index.Load(dir).WithVersions(backups(t, dir)) },
	}.Run(index.Load(dir))
}

func backups(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	paths, _ := fs.Glob(os.DirFS(dir), "*.backup") // the pattern is valid
	content := map[string][]byte{}
	for _, name := range paths {
		src, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		content[filepath.Join(dir, strings.TrimSuffix(name, ".backup"))] = src
	}
	return content
}

// Case is what should become of the module at the top of Input, which is in the form of testtree.Parse.
type Case struct {
	Name, Input string
	Grades      string // of the findings in order, such as "safe review"
	Says, Omits string // phrases that the messages, notes and advice must hold, and must not
	Has, Lacks  string // the same for the changed files, in which any white space counts as one space
}

// Run runs each case as a subtest. The needles of the first transform decide whether the module is loaded.
func Run(t *testing.T, cases []Case, transforms ...rewrite.Transform) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			result := Apply(t, testtree.Parse(c.Input).Enter(t), rewrite.Options{}, transforms...)
			var grades, said, code []string
			for _, item := range result.Items {
				grades, said = append(grades, item.Grade.String()), slices.Concat(said, []string{item.Message}, item.Notes, item.Advice)
			}
			for _, change := range result.Changes {
				code = append(code, strings.Fields(string(change.Content()))...)
			}
			if got := strings.Join(grades, " "); got != c.Grades || result.Problems != nil {
				t.Errorf("got the grades %q and the problems %v, want %q: %q", got, result.Problems, c.Grades, said)
			}
			expect(t, strings.Join(said, "\n"), c.Says, c.Omits)
			expect(t, strings.Join(code, " "), c.Has, c.Lacks)
		})
	}
}

func expect(t *testing.T, text, present, absent string) {
	t.Helper()
	if !strings.Contains(text, present) {
		t.Errorf("%q is missing from:\n%s", present, text)
	}
	if absent != "" && strings.Contains(text, absent) {
		t.Errorf("%q should not be in:\n%s", absent, text)
	}
}

// Block spells a block for a case's input.
func Block(header string, lines ...string) string {
	return header + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}
