package packs_test

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/ruletest"
	"github.com/tfmend/tfmend/transforms/packs"
)

var update = flag.Bool("update", false, "accept what the rules give")

func TestEveryRuleHasACase(t *testing.T) {
	for _, pack := range packs.All {
		t.Run(pack.Name, func(t *testing.T) {
			outcomes, err := ruletest.Run(t.Context(), propose.Request{Paths: []string{filepath.Join("testdata", pack.Name)}, With: []string{pack.Name}})
			if err != nil {
				t.Fatal(err)
			}
			var found []string
			for _, outcome := range outcomes {
				found = append(found, outcome.Rules...)
				if *update {
					if err := outcome.Accept(); err != nil {
						t.Fatal(err)
					}
				} else if _, err := os.Stat(filepath.Join(outcome.Dir, "expected", "findings.txt")); outcome.Diff != nil || err != nil {
					t.Errorf("%s differs (%v); read the diff, and accept it with -update:\n%s", outcome.Dir, err, outcome.Diff)
				}
			}
			for _, r := range pack.Rules() {
				if !slices.Contains(found, r.Name) {
					t.Errorf("no case has a finding of %s", r.Name)
				}
			}
		})
	}
}

func TestRulesAreNamedAndDated(t *testing.T) {
	for _, pack := range packs.All {
		for i, r := range pack.Rules() {
			if !strings.HasPrefix(r.Name, pack.Name+"-") || pack.RuleNames()[i] != r.Name || r.Name == pack.Name+"-deprecated" {
				t.Errorf("%s is no name for a rule of %s", r.Name, pack.Name)
			}
			if len(r.Needs) != 1 || r.Needs[0].Provider != pack.Name {
				t.Errorf("%s does not record the version of %s that brought the new form", r.Name, pack.Name)
			}
		}
	}
}

// The cases use every step, so they show that none depends on how a file is saved.
func TestCasesHoldInOtherStyles(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^(  )+`)
	for style, restyle := range map[string]func(string) string{
		"crlf": func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"tabs": func(text string) string {
			return indentation.ReplaceAllStringFunc(text, func(spaces string) string { return strings.Repeat("\t", len(spaces)/2) })
		},
	} {
		t.Run(style, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
				t.Fatal(err)
			}
			paths, _ := filepath.Glob(filepath.Join(dir, "*/*/*/*.tf"))
			for _, path := range paths {
				text, err := os.ReadFile(path)
				if err := cmp.Or(err, os.WriteFile(path, []byte(restyle(string(text))), 0o600)); err != nil {
					t.Fatal(err)
				}
			}
			for _, pack := range packs.All {
				outcomes, err := ruletest.Run(t.Context(), propose.Request{Paths: []string{filepath.Join(dir, pack.Name)}, With: []string{pack.Name}})
				if err != nil || len(paths) == 0 {
					t.Fatal(len(paths), err)
				}
				for _, outcome := range outcomes {
					if outcome.Diff != nil {
						t.Errorf("%s differs:\n%s", outcome.Dir, outcome.Diff)
					}
				}
			}
		})
	}
}
