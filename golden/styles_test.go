package golden

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// style is a way to save a file. Fixing a file in a style must give exactly
// what saving the fixed file in that style gives.
type style struct {
	name    string
	shownBy *regexp.Regexp // what a file must hold to have the style at all
	save    func(name, text string) string
}

var (
	indentation = regexp.MustCompile(`(?m)^(  )+`)
	nesting     = regexp.MustCompile(`(?m)^(\S.*)?\{\n  \S`)
)

var styles = []style{
	{"crlf", nil, func(_, text string) string { return withCRLF(text) }},
	{"bom", nil, func(_, text string) string { return byteOrderMark + text }},
	{"no-final-newline", nil, func(_, text string) string { return strings.TrimSuffix(text, "\n") }},
	{"tabs", nesting, func(name, text string) string { return indentedWith("\t", name, text) }},
	{"four-spaces", nesting, func(name, text string) string { return indentedWith("    ", name, text) }},
	{"windows", nesting, func(name, text string) string {
		return byteOrderMark + withCRLF(strings.TrimSuffix(indentedWith("\t", name, text), "\n"))
	}},
}

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

// indentedWith leaves heredocs and comments as they are.
func indentedWith(unit, name, text string) string {
	reindent := func(spaces string) string { return strings.Repeat(unit, len(spaces)/2) }
	if isJSON(name) {
		return indentation.ReplaceAllStringFunc(text, reindent)
	}
	return respace(text, func(gap string, before, _ hclsyntax.Token) string {
		if strings.HasSuffix(string(before.Bytes), "\n") {
			return indentation.ReplaceAllStringFunc(gap, reindent)
		}
		return gap
	})
}

// respace rewrites the gaps between the tokens that are not inside a template.
func respace(text string, rewrite func(gap string, before, after hclsyntax.Token) string) string {
	var out strings.Builder
	var before hclsyntax.Token
	templates := 0
	for _, token := range lex(text) {
		gap := text[before.Range.End.Byte:token.Range.Start.Byte]
		if templates == 0 && before.Type != hclsyntax.TokenCHeredoc {
			gap = rewrite(gap, before, token)
		}
		out.WriteString(gap + string(token.Bytes))
		switch before = token; token.Type {
		case hclsyntax.TokenOQuote, hclsyntax.TokenOHeredoc:
			templates++
		case hclsyntax.TokenCQuote, hclsyntax.TokenCHeredoc:
			templates--
		}
	}
	return out.String()
}

// restyled applies save to the configuration among some files.
func (f files) restyled(save func(name, text string) string) files {
	saved := files{}
	for name, text := range f {
		if saved[name] = text; isConfiguration(name) {
			saved[name] = save(name, text)
		}
	}
	return saved
}

// changingCases returns the cases in which tfmend alone changes a file.
func changingCases(t *testing.T) (cases []*goldenCase) {
	for _, c := range loadCases(t) {
		if !c.runsEngine() && c.header["encode"] == nil && len(c.under(wantPrefix)) > 1 {
			cases = append(cases, c)
		}
	}
	return cases
}

// wanted returns the whole tree after the case.
func (c *goldenCase) wanted(t testing.TB) files {
	want := c.input(t).with(c.under(wantPrefix))
	delete(want, reportName)
	return want
}

func TestStyles(t *testing.T) {
	for _, c := range changingCases(t) {
		for _, s := range styles {
			t.Run(c.name+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				dir, input := filepath.Join(tempDir(t), "größe 1"), c.input(t)
				save := func(name, text string) string {
					if s.shownBy != nil && !s.shownBy.MatchString(input[name]) {
						return text
					}
					return s.save(name, text)
				}
				c.lay(t, dir, input.restyled(save))
				for _, command := range c.commands("") {
					c.run(t, dir, command)
				}
				expectFiles(t, s.name, c.wanted(t).restyled(save), readFiles(t, dir))
			})
		}
	}
}
