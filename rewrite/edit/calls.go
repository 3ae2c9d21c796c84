package edit

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// rebracket gives a call another name, and a pair of brackets inside its parentheses.
func rebracket(call syntax.Expr, function, opener, closer string) Edit {
	n := call.Node.(*hclsyntax.FunctionCallExpr)
	return append(Replace(hcl.RangeBetween(n.NameRange, n.OpenParenRange), function+"("+opener), Replace(n.CloseParenRange, closer+")")...)
}

// CallToList turns f(a, b) into function([a, b]).
func CallToList(call syntax.Expr, function string) Edit { return rebracket(call, function, "[", "]") }

// CallWithoutExpansion turns f(a...) into function(a).
func CallWithoutExpansion(call syntax.Expr, function string) Edit {
	n, f := call.Node.(*hclsyntax.FunctionCallExpr), call.File()
	dots := hcl.Range{Filename: f.Path, Start: n.Args[0].Range().End, End: n.CloseParenRange.Start}
	dots.Start.Byte += syntax.SkipBlank([]byte(f.Text(dots)), 0)
	dots.End.Byte = dots.Start.Byte + len("...")
	return append(Replace(n.NameRange, function), Replace(dots, "")...)
}

// CallToObject turns f(k, v) into function({ k = v }). The call must have an even number of arguments.
func CallToObject(call syntax.Expr, function string) Edit {
	n, f := call.Node.(*hclsyntax.FunctionCallExpr), call.File()
	args := call.Children()
	between := func(from, to hcl.Range) hcl.Range { return hcl.Range{Filename: f.Path, Start: from.End, End: to.Start} }
	opener, closer := "{", "}"
	if len(args) > 0 && f.Text(between(n.OpenParenRange, args[0].Range())) == "" {
		opener += " "
	}
	if len(args) > 0 && f.Text(between(args[len(args)-1].Range(), n.CloseParenRange)) == "" {
		closer = " " + closer
	}
	edit := rebracket(call, function, opener, closer)
	for pair := range slices.Chunk(args, 2) {
		key, value := pair[0], pair[1]
		gap := between(key.Range(), value.Range())
		// In braces a line break ends an item, where in parentheses it meant nothing.
		if _, isTemplate := key.Node.(*hclsyntax.TemplateExpr); !isTemplate && key == key.Inner() {
			edit = append(edit, Convert(key, "(", ")")...)
		}
		if comments := strings.TrimSpace(strings.Replace(f.Text(gap), ",", "", 1)); comments != "" {
			edit = slices.Concat(edit, Replace(gap, " = ("+withoutComma(f.Text(gap))), Convert(value, "", ")"))
			continue
		}
		edit = append(edit, Replace(gap, " = ")...)
		if breaksAtTop(value) {
			edit = append(edit, Convert(value, "(", ")")...)
		}
	}
	return edit
}

// withoutComma drops the comma from the text between two arguments, which may hold comments.
func withoutComma(gap string) string {
	at := syntax.SkipBlank([]byte(gap), 0)
	return gap[:at] + gap[at+1:]
}

// breaksAtTop reports whether an expression may have a line break outside all brackets.
func breaksAtTop(e syntax.Expr) bool {
	switch e.Node.(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr, *hclsyntax.FunctionCallExpr, *hclsyntax.TupleConsExpr,
		*hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr, *hclsyntax.ParenthesesExpr:
		return strings.HasPrefix(e.Text(), "<<")
	}
	return strings.Contains(e.Text(), "\n")
}

// PrependArgument adds an argument before the first one of a call, on a line of its own if that has one.
func PrependArgument(first syntax.Expr, code string) Edit {
	f, start, gap := first.File(), first.Range().Start.Byte, " "
	if !f.InString(first.Range()) && startsLine(f.Src, start) {
		gap = "\n" + indentAt(f.Src, start)
	}
	return Wrap(first, code+","+gap, "")[:1]
}
