package refactor

import (
	"regexp"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// ownString matches the literals whose text is what they convert to.
var ownString = regexp.MustCompile(`^(true|false|(0|[1-9][0-9]{0,17})(\.[0-9]{0,9}[1-9])?)$`)

// ToString returns the edit that makes a value the string that a provider would
// convert it to. There is none for a string, or for a collection, which no provider converts.
func ToString(p *rewrite.Pass, value syntax.Expr) edit.Edit {
	inner := value.Inner()
	switch t := p.Types.Of(value); {
	case t.Kind == analysis.String, t.Kind != analysis.Unknown && !t.IsPrimitive():
		return nil
	case !ownString.MatchString(inner.Text()):
		return edit.Call("tostring", value)
	case strings.ContainsAny(value.Text(), "#/"): // a comment, which must stay
		value = inner
	}
	return edit.Replace(value.Range(), `"`+inner.Text()+`"`)
}
