package template

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// The provider's scanner takes a $ or a % together with the next character,
// whatever that is. The function's looks only at the two before a brace.
var (
	signsBeforeBrace = regexp.MustCompile(`[$%]{2,}\{`)
	readAlike        = regexp.MustCompile(`^(\$\$|\$\$\$\$|\$\$%|%%|%%%%|%%\$)\{$`)
	// A strip marker removes one line's worth of space, and the two count lines differently.
	signBeforeStrip  = regexp.MustCompile(`[$%][\t\v\f\r\pZ\x85]*\n[\s\v\pZ\x85]*[$%]\{~`)
	signBeforeReturn = regexp.MustCompile(`[$%]\r[^\n]`)
)

func escapeFaults(text string) (faults []Problem) {
	report := func(at []int, message string) []Problem {
		return []Problem{{1 + strings.Count(text[:at[0]], "\n"), message}}
	}
	for _, at := range signsBeforeBrace.FindAllStringIndex(text, -1) {
		if signs := text[at[0]:at[1]]; !readAlike.MatchString(signs) {
			return report(at, fmt.Sprintf("has %s, which the provider and the function read differently", signs))
		}
	}
	if at := signBeforeStrip.FindStringIndex(text); at != nil {
		return report(at, "ends in $ or % before a ~ marker, where the provider strips more space than the function")
	}
	if at := signBeforeReturn.FindStringIndex(text); at != nil {
		return report(at, "has $ or % before a lone carriage return, after which the function interpolates nothing")
	}
	return nil
}

// checkStrings looks at the strings inside the template's expressions. There
// the provider may take what follows a $, a % or a backslash as plain text.
func (t *Template) checkStrings(tokens hclsyntax.Tokens) {
	var open []bool // for each string that is open, whether it has had a $ or a %
	for i, token := range tokens {
		swallowed := false
		switch innermost := len(open) - 1; token.Type {
		case hclsyntax.TokenOQuote, hclsyntax.TokenOHeredoc:
			open = append(open, false)
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit:
			if innermost >= 0 && strings.ContainsAny(string(token.Bytes), "$%") {
				open[innermost] = true
			}
		case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			swallowed = innermost >= 0 && open[innermost]
		case hclsyntax.TokenCHeredoc:
			swallowed, open = open[innermost], open[:innermost]
		case hclsyntax.TokenCQuote:
			last := tokens[i-1].Bytes
			swallowed, open = strings.ContainsAny(string(last[len(last)-1:]), `$%\`), open[:innermost]
		}
		if swallowed {
			t.doubt(token.Range, "has a string with $, %% or a backslash at which the provider may lose its place")
			return
		}
	}
}
