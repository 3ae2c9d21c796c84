package golden

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"pgregory.net/rapid"
)

// check is rapid.Check with a fixed seed, unless -rapid.seed gives another.
func check(t *testing.T, property func(t *rapid.T, dir string)) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		must(t, seed.Value.Set("1"))
	}
	must(t, flag.Set("rapid.nofailfile", "true"))
	parent := tempDir(t)
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(parent, "")
		must(t, err)
		property(t, dir)
	})
}

// plainCase is a case that runs every default transform on plain files.
type plainCase struct {
	name        string
	input, want files
}

func (c plainCase) GoString() string { return c.name }

func plainCases(t *testing.T) *rapid.Generator[plainCase] {
	var cases []plainCase
	for _, c := range changingCases(t) {
		if c.header["run"] == nil && c.header["link"] == nil && c.header["git"] == nil && c.header["exit"] == nil {
			cases = append(cases, plainCase{c.name, c.input(t), c.wanted(t)})
		}
	}
	return rapid.SampledFrom(cases)
}

var (
	gaps       = []string{"", "", "", "", "", "", "", "", " ", "\t", " /* c */ ", " /* \"}] ${ é */ ", " /* two\nlines */ "}
	lineEnds   = []string{"", "", "", "", "  ", " # c", " // c {", "\r", " /* c */", "\n"}
	plainLabel = regexp.MustCompile(`(?m)^(resource|data) "(\w+)" "([a-z]\w*)"`)
)

// roughen changes how a file is saved, and nothing of what it means.
func roughen(t *rapid.T, name, text string) string {
	if !isJSON(name) && !strings.Contains(text, "tfmend:") {
		if rapid.Bool().Draw(t, "unquoted labels") {
			text = plainLabel.ReplaceAllString(text, "$1 $2 $3")
		}
		text = respace(text, func(gap string, before, after hclsyntax.Token) string {
			switch {
			case after.Type == hclsyntax.TokenEOF:
				return gap
			case after.Type == hclsyntax.TokenNewline && before.Type != hclsyntax.TokenComment:
				return gap + rapid.SampledFrom(lineEnds).Draw(t, "line end")
			}
			return gap + rapid.SampledFrom(gaps).Draw(t, "gap")
		})
	}
	if s := rapid.SampledFrom(styles).Draw(t, "style"); rapid.Bool().Draw(t, "styled") {
		return strings.TrimRight(strings.ReplaceAll(s.save(name, text), "\r\r", "\r"), "\r")
	}
	return text
}

// meaning returns a file's tokens, without what roughen changes or layout decides.
func meaning(name, text string) (words []string) {
	if isJSON(name) || !isConfiguration(name) {
		return []string{withoutSpaces(strings.TrimPrefix(text, byteOrderMark))}
	}
	layout := []hclsyntax.TokenType{hclsyntax.TokenComment, hclsyntax.TokenNewline, hclsyntax.TokenComma, hclsyntax.TokenOQuote, hclsyntax.TokenCQuote}
	for _, token := range lex(text) {
		if !slices.Contains(layout, token.Type) {
			words = append(words, strings.ReplaceAll(string(token.Bytes), "\r", ""))
		}
		// A comment beside a brace keeps two locals blocks apart.
		if seam := []string{"}", "locals", "{"}; slices.Equal(words[max(0, len(words)-len(seam)):], seam) {
			words = words[:len(words)-len(seam)]
		}
	}
	return words
}

func (f files) roughened(t *rapid.T) files {
	rough := f.with(nil)
	for _, name := range f.names() { // in order, so that a seed gives one result
		if isConfiguration(name) {
			rough[name] = roughen(t, name, f[name])
		}
	}
	return rough
}

func TestLayoutDoesNotChangeTheFix(t *testing.T) {
	cases := plainCases(t)
	check(t, func(t *rapid.T, dir string) {
		c := cases.Draw(t, "case")
		input := c.input.roughened(t)
		for name, text := range expectSoundFix(t, dir, input) {
			// There a comment is taken for the author's word that all is meant.
			if strings.HasPrefix(c.name, "ignore-changes/") {
				continue
			}
			if diff := cmp.Diff(meaning(name, c.want[name]), meaning(name, text)); diff != "" {
				t.Fatalf("%s (-clean +rough):\n%s\n%s", name, diff, text)
			}
		}
	})
}

func TestPatchAndUndoAgreeWithFix(t *testing.T) {
	cases := plainCases(t)
	check(t, func(t *rapid.T, dir string) {
		input := cases.Draw(t, "case").input.roughened(t)
		fixed, patched := filepath.Join(dir, "fixed"), filepath.Join(dir, "patched")
		input.write(t, fixed)
		input.write(t, patched)
		// A new comment can say that ignore_changes = all is meant, and then nothing changes.
		if patch := tfmend(t, patched, "diff").stdout; patch != "" {
			runGit(t, patched, patch, "apply", "--whitespace=nowarn")
		}
		tfmend(t, fixed, "fix", "--yes")
		expectFiles(t, "the patch", readFiles(t, fixed), readFiles(t, patched))
		tfmend(t, fixed, "undo", "--yes")
		expectFiles(t, "undo", input, readFiles(t, fixed))
	})
}

// TestMixedBlocksAreFixedSoundly makes modules that no case foresaw, from the
// blocks of all: names clash, references dangle, and fixes meet.
func TestMixedBlocksAreFixedSoundly(t *testing.T) {
	var blocks []string
	for _, c := range loadCases(t) {
		input := c.input(t)
		for _, name := range input.names() {
			if parsed, diags := parse(name, input[name]); strings.HasSuffix(name, ".tf") && !diags.HasErrors() {
				for _, b := range parsed.Body.(*hclsyntax.Body).Blocks {
					blocks = append(blocks, string(b.Range().SliceBytes(parsed.Bytes))+"\n")
				}
			}
		}
	}
	names := regexp.MustCompile(`((?:null_resource|terraform_data)(?:\.|" "))[a-z_]+`)
	check(t, func(t *rapid.T, dir string) {
		input := files{}
		for _, block := range rapid.SliceOfN(rapid.SampledFrom(blocks), 5, 25).Draw(t, "blocks") {
			file := rapid.SampledFrom([]string{"main.tf", "main.tf", "main.tf", "more.tf", "override.tf"}).Draw(t, "file")
			input[file] += names.ReplaceAllStringFunc(block, func(address string) string {
				return names.ReplaceAllString(address, "${1}"+rapid.StringMatching(`[a-f]`).Draw(t, "name"))
			})
		}
		expectSoundFix(t, dir, input)
	})
}
