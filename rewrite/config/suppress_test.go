package config

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSuppressionScopes(t *testing.T) {
	fixture, err := os.ReadFile("testdata/v1/suppressions.tf")
	if err != nil {
		t.Fatal(err)
	}
	plain := string(fixture)
	for _, src := range []string{plain, strings.TrimSpace(plain), "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n")} {
		s, mistakes := FindSuppressions("f.tf", []byte(src), transforms)
		if mistakes != nil {
			t.Fatal(mistakes)
		}
		for _, at := range regexp.MustCompile(`\b(in|out)_\w+`).FindAllStringIndex(src, -1) {
			name := src[at[0]:at[1]]
			if got := s.Suppressed("triggers", at[0]); got != strings.HasPrefix(name, "in_") {
				t.Errorf("%s: suppressed is %v", name, got)
			}
		}
		for ran, want := range map[string][]int{"triggers": {44}, "ignore-all": {4, 18, 40}, "null-resource": nil} {
			var lines []int
			for _, warning := range s.Unused([]string{ran}) {
				lines = append(lines, warning.Line)
			}
			if diff := cmp.Diff(want, lines); diff != "" {
				t.Errorf("unused for %s: %s", ran, diff)
			}
		}
	}
}

func TestIgnoreFile(t *testing.T) {
	for src, want := range map[string][2]bool{
		"\ufeff# tfmend:ignore-file\r\n":         {true, true},
		"a = 1\n# tfmend:ignore-file -- ours":    {true, true},
		"// tfmend:ignore-file triggers because": {true, false},
		"a = 1":                                  {false, false},
	} {
		s, mistakes := FindSuppressions("f.tf", []byte(src), transforms)
		got := [2]bool{s.Suppressed("triggers", 0), s.Suppressed("ignore-all", 0)}
		if got != want || mistakes != nil || s.Unused(transforms) != nil {
			t.Errorf("%q: got %v, %v; want %v", src, got, mistakes, want)
		}
	}
}

func TestSuppressionMistakes(t *testing.T) {
	for src, want := range map[string]string{
		"\n# tfmend:ignore triggers,nul-resource": `f.tf:2: Unknown transform "nul-resource". Did you mean "null-resource"?`,
		"/*\n\ntfmend:ignore */":                  "f.tf:3: tfmend:ignore needs a transform's name",
		"# tfmend:ignore-next-line triggers":      "Unknown comment",
		"# tfmend:ignore-file vendored code":      `put "--" before it`,
	} {
		if _, mistakes := FindSuppressions("f.tf", []byte(src), transforms); !strings.Contains(mistakes.Error(), want) {
			t.Errorf("%q: got %q, want %q", src, mistakes, want)
		}
	}
}
