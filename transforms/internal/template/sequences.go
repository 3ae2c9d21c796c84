package template

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Sequence is a part of a template that does not stand for itself: ${…}, %{…}, or the escape of one.
type Sequence struct {
	Text     string
	Start    int // in the template
	IsEscape bool
}

// sequences returns the outermost ones. The tokens have parsed.
func sequences(text string, tokens hclsyntax.Tokens) (found []Sequence) {
	depth, start := 0, 0
	for _, token := range tokens {
		switch at := token.Range; token.Type {
		case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			if depth++; depth == 1 {
				start = at.Start.Byte
			}
		case hclsyntax.TokenTemplateSeqEnd:
			if depth--; depth == 0 {
				found = append(found, Sequence{Text: text[start:at.End.Byte], Start: start})
			}
		case hclsyntax.TokenStringLit:
			if depth == 0 {
				found = append(found, escapesIn(text, at)...)
			}
		}
	}
	return found
}

func escapesIn(text string, at hcl.Range) (found []Sequence) {
	for i := at.Start.Byte; i < at.End.Byte; i++ {
		if rest := text[i:]; strings.HasPrefix(rest, "$${") || strings.HasPrefix(rest, "%%{") {
			found = append(found, Sequence{Text: rest[:3], Start: i, IsEscape: true})
		}
	}
	return found
}

// Substitute returns a sequence with code in the place of each variable.
func (t *Template) Substitute(s Sequence, code func(name string) string) string {
	text, done := "", 0
	for _, use := range t.Uses {
		if start := use.Range.Start.Byte - s.Start; start >= 0 && start < len(s.Text) {
			text, done = text+s.Text[done:start]+code(use.Name), start+len(use.Name)
		}
	}
	return text + s.Text[done:]
}

// Variable returns the name of the variable that is all of an interpolation, or "".
func (s Sequence) Variable() string {
	name := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(s.Text, "${"), "}"))
	if !hclsyntax.ValidIdentifier(name) {
		return ""
	}
	return name
}
