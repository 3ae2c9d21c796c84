package autoscaler

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// maxSpelling stops locals that double a string at each step.
const maxSpelling = 1024

// spell returns a text that two values share if they are sure to be equal: the
// literal parts as they are, and the others in ${…}.
func spell(in *flow.Flow, value syntax.Expr) string {
	if !value.Exists() {
		return ""
	}
	return (&speller{flow: in}).spell(value)
}

type speller struct {
	flow  *flow.Flow
	steps int
}

func (s *speller) spell(value syntax.Expr) string {
	s.steps++
	e := s.flow.Definition(value)
	if literal, isString := e.StringLiteral(); isString {
		return literal
	}
	if strings.Trim(e.Text(), "-0123456789") == "" {
		return e.Text()
	}
	around, parts := s.takeApart(e)
	if around == nil || s.steps > maxSpelling {
		return "${" + strings.NewReplacer("\x00", "", "/", "\x00").Replace(syntax.Canonical(e.Text())) + "}"
	}
	var text strings.Builder
	for i, part := range parts {
		text.WriteString(around[i] + s.spell(part))
	}
	return text.String() + around[len(parts)]
}

// takeApart returns the values that a template, a format or a join puts together,
// and the texts before, between and after them. For anything else it returns nil.
func (s *speller) takeApart(e syntax.Expr) (around []string, parts []syntax.Expr) {
	if _, isTemplate := e.Node.(*hclsyntax.TemplateExpr); isTemplate {
		return make([]string, len(e.Children())+1), e.Children()
	}
	function, args := e.Call()
	if len(args) < 2 {
		return nil, nil
	}
	text, isLiteral := args[0].StringLiteral()
	elements, _ := s.flow.Definition(args[1]).List()
	switch {
	case !isLiteral:
	case function == "format" && strings.Count(text, "%") == len(args)-1 && strings.Count(text, "%s") == len(args)-1:
		return strings.Split(text, "%s"), args[1:]
	case function == "join" && len(args) == 2 && len(elements) > 0:
		around = make([]string, len(elements)+1)
		for i := 1; i < len(elements); i++ {
			around[i] = text
		}
		return around, elements
	}
	return nil, nil
}
