// Package edit turns changes to blocks and expressions into changes to bytes,
// in the style of the file, and applies them. Code is given in native syntax
// with \n line ends. It decides nothing about what is right to change.
package edit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Edit is one change to one file.
type Edit []splice

// splice puts text in the place of a range, which is empty for an insertion.
type splice struct {
	at   hcl.Range
	text string
	side side
	// span orders the wrappers that meet at one point: the wider goes outside.
	span int
	// alone marks an insertion that cannot share its point with another.
	alone bool
}

// side orders the splices that start at one point.
type side int

const (
	closing side = iota - 1
	between
	opening
	replacing
)

// Path returns the path of the file that the edit changes, or "" if it is empty.
func (e Edit) Path() string {
	if len(e) == 0 {
		return ""
	}
	return e[0].at.Filename
}

// Same reports whether two lists make the same changes.
func Same(a, b []Edit) bool {
	splices := func(edits []Edit) map[splice]bool {
		set := map[splice]bool{}
		for _, s := range slices.Concat(edits...) {
			set[s] = true
		}
		return set
	}
	return maps.Equal(splices(a), splices(b))
}

// Replace puts text in the place of a range.
func Replace(at hcl.Range, text string) Edit { return Edit{{at: at, text: text, side: replacing}} }

func insert(f *syntax.File, at int, text string) Edit { return Edit{{at: f.Range(at, at), text: text}} }

// Wrap puts text around an expression, and leaves room for edits inside it.
func Wrap(e syntax.Expr, before, after string) Edit { return wrap(e, before, after, 0) }

// Convert is Wrap for a conversion, which goes around any other wrapper.
func Convert(e syntax.Expr, before, after string) Edit { return wrap(e, before, after, 1) }

// Call passes an expression to a conversion function. "${x}" is only x, and
// becomes f(x).
func Call(function string, e syntax.Expr) Edit {
	inner := e.Inner()
	switch outer := e.Range(); {
	case isBareJSON(inner):
		return Set(e, function+"("+inner.Text()+")")
	case inner == e || isBareJSON(e) || strings.ContainsAny(strings.Replace(e.Text(), inner.Text(), "", 1), "#/\n"):
		return Convert(inner, function+"(", ")")
	default:
		f := e.File()
		return append(Replace(f.Range(outer.Start.Byte, inner.Range().Start.Byte), function+"("),
			Replace(f.Range(inner.Range().End.Byte, outer.End.Byte), ")")...)
	}
}

func wrap(e syntax.Expr, before, after string, outside int) Edit {
	at := e.Range()
	start, end := e.File().Span(at)
	span := 2*(end-start) + outside
	return Edit{
		{at: hcl.Range{Filename: at.Filename, Start: at.Start, End: at.Start}, text: before, side: opening, span: span},
		{at: hcl.Range{Filename: at.Filename, Start: at.End, End: at.End}, text: lineBreakAfter(e) + after, side: closing, span: span},
	}
}

// lineBreakAfter returns the newline that must follow a heredoc at the end of e.
func lineBreakAfter(e syntax.Expr) string {
	for end := e.Range().End.Byte; ; {
		if _, ok := e.Node.(*hclsyntax.TemplateExpr); ok && strings.HasPrefix(e.Text(), "<<") {
			return "\n"
		}
		children := e.Children()
		if len(children) == 0 || children[len(children)-1].Range().End.Byte != end {
			return ""
		}
		e = children[len(children)-1]
	}
}

// Code returns an expression as native code that other code may follow.
func Code(e syntax.Expr) string {
	e = unquoted(e)
	if isBareJSON(e) {
		return nativeCode(e)
	}
	return e.Text() + lineBreakAfter(e)
}

// unquoted strips the quotes that make a string of code, but no parentheses
// that a line break needs.
func unquoted(e syntax.Expr) syntax.Expr {
	if inner := e.Inner(); !strings.Contains(inner.Text(), "\n") || isBareJSON(e) {
		return inner
	}
	return e
}

// isBareJSON reports whether e is a JSON value, and not code in a JSON string.
func isBareJSON(e syntax.Expr) bool { return e.File().IsJSON() && !e.File().InString(e.Range()) }

// Set replaces an expression with code.
func Set(e syntax.Expr, code string) Edit {
	if isBareJSON(e) {
		code = jsonValue(code, e.Arg.IsStatic())
	}
	return Replace(e.Range(), code)
}

// nameIn returns the range of the name in a step, with its quotes if it has any.
// Comments may stand around it.
func nameIn(f *syntax.File, step syntax.Step) hcl.Range {
	at := step.Range
	if !step.Bracket {
		at.Start.Byte = at.End.Byte - len(step.Name)
		return at
	}
	text := f.Text(at)
	start := syntax.SkipBlank([]byte(text), len("["))
	quoted, err := strconv.QuotedPrefix(text[start:])
	if err != nil { // a heredoc
		start, quoted = 1, text[1:len(text)-1]
	}
	at.Start.Byte += start
	at.End.Byte = at.Start.Byte + len(quoted)
	return at
}

// Rename changes the name that a step of a path spells, in the form it has.
func Rename(f *syntax.File, step syntax.Step, name string) Edit {
	if step.Bracket {
		name = `"` + name + `"`
	}
	return Replace(nameIn(f, step), name)
}

// SwitchForm turns ["key"] into .key, and the reverse.
func SwitchForm(f *syntax.File, step syntax.Step) Edit {
	text, name := f.Text(step.Range), nameIn(f, step)
	before, after := text[1:name.Start.Byte-step.Range.Start.Byte], text[name.End.Byte-step.Range.Start.Byte:]
	comments := before + strings.TrimSuffix(after, "]")
	if strings.TrimSpace(comments) == "" {
		comments = ""
	}
	if step.Bracket {
		return Replace(step.Range, "."+comments+step.Name)
	}
	return Replace(step.Range, "["+comments+`"`+step.Name+`"]`)
}

// Relabel changes a block's label or an argument's name, quoted as it was.
func Relabel(f *syntax.File, at hcl.Range, name string) Edit {
	if strings.HasPrefix(f.Text(at), `"`) {
		name = `"` + name + `"`
	}
	return Replace(at, name)
}

// Retype changes the first label of a block.
func Retype(b *syntax.Block, label string) Edit {
	return append(Relabel(b.File, b.LabelRanges[0], label), separateJSONKey(b, label)...)
}
