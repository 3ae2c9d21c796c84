package edit

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
)

// laidOut formats some lines of a body, and puts each after margin, with unit for each level.
// The lines of heredocs and of comments in /* */ stay as they are.
func laidOut(code, margin, unit string) string {
	formatted := hclwrite.Format([]byte(strings.ReplaceAll(code, "\r\n", "\n")))
	tokens, _ := hclsyntax.LexConfig(formatted, "", hcl.InitialPos) // the result is parsed before it is kept
	stays, opened, depth := map[int]bool{}, 0, 0
	keep := func(after, last int) {
		for line := after + 1; line <= last; line++ {
			stays[line] = true
		}
	}
	for _, token := range tokens {
		switch at := token.Range; {
		case token.Type == hclsyntax.TokenOHeredoc:
			if depth++; depth == 1 {
				opened = at.Start.Line
			}
		case token.Type == hclsyntax.TokenCHeredoc:
			depth--
			keep(opened, at.Start.Line)
		case token.Type == hclsyntax.TokenComment && strings.HasPrefix(string(token.Bytes), "/*"):
			keep(at.Start.Line, at.End.Line)
		}
	}
	var text strings.Builder
	for i, line := range strings.SplitAfter(string(formatted), "\n") {
		if content := strings.TrimLeft(line, " "); !stays[i+1] && strings.TrimSpace(line) != "" {
			line = margin + strings.Repeat(unit, (len(line)-len(content))/len(standardIndent)) + content
		}
		text.WriteString(line)
	}
	return text.String()
}
