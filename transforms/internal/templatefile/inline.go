package templatefile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/template"
)

// An inline template is evaluated twice. The engine fills in its own ${…} and
// turns $${…} into ${…}, and then the provider reads the result as a template.

// gap stands for a value that the engine fills in. It is a name, so that it also parses inside a sequence.
const gap = "tfmend_gap"

// literalText returns a part of a string if it is plain text.
func literalText(part syntax.Expr) (string, bool) {
	if n, ok := part.Node.(*hclsyntax.LiteralValueExpr); ok && n.Val.Type() == cty.String {
		return n.Val.AsString(), true
	}
	return "", false
}

func isHeredoc(e syntax.Expr) bool { return strings.HasPrefix(e.Text(), "<<") }

// readInline reads the template that the provider gets from a string.
func (r *renderer) readInline(e syntax.Expr) {
	var text strings.Builder
	for _, part := range e.Children() {
		literal, isLiteral := literalText(part)
		if !isLiteral {
			literal = gap
			r.checkGap(part, text.String())
		}
		text.WriteString(literal)
	}
	read := template.Read(text.String())
	if strings.Contains(text.String(), gap) && slices.ContainsFunc(read.Sequences, dependsOnGap) {
		r.cannotSee("the template's own code depends on a value that is interpolated into it")
		read.Uses = nil
	}
	start, _ := e.File().Span(e.Range())
	s := source{Template: read, shown: r.Pass.Deployments.Show(e.File().Path), firstLine: e.File().Line(start), isQuoted: !isHeredoc(e)}
	if !s.isQuoted {
		s.firstLine++
	}
	r.add(s)
}

// dependsOnGap also holds for a strip marker, which would trim the value.
func dependsOnGap(s template.Sequence) bool {
	return strings.Contains(s.Text, gap) || hasStripMarker(s)
}

func hasStripMarker(s template.Sequence) bool {
	return !s.IsEscape && (s.Text[2] == '~' || strings.HasSuffix(s.Text, "~}"))
}

// checkGap grades a value that is interpolated after some text, since the provider read it as a template too.
func (r *renderer) checkGap(value syntax.Expr, before string) {
	if r.isPlain(value) && !strings.HasSuffix(before, "$") && !strings.HasSuffix(before, "%") {
		return
	}
	r.findFileReads(value)
	if r.holdsTemplate(value) {
		r.cannotSee("tfmend cannot read all of the template, since a part of it comes from %s", describe(value))
	}
	r.gaps = append(r.gaps, value)
}

// holdsTemplate reports whether a value is made of a file or of text with a
// sequence in it, also by a variable's default or a caller's argument.
func (r *renderer) holdsTemplate(value syntax.Expr) bool {
	for v := range r.Pass.Flow.ExpandWithInputs(value) {
		text, _ := literalText(v.Expr)
		if name, _ := v.Call(); strings.Contains(text, "${") || strings.Contains(text, "%{") || name == "file" {
			return true
		}
	}
	return false
}

// isPlain reports whether a value cannot hold any of the signs that start a sequence.
func (r *renderer) isPlain(value syntax.Expr) bool {
	if kind := r.Pass.Types.Of(value).Kind; kind == analysis.Number || kind == analysis.Bool {
		return true
	}
	texts := r.Pass.Constants.Of(value)
	return texts != nil && !slices.ContainsFunc(texts, func(text string) bool { return strings.ContainsAny(text, "$%{") })
}

// plainString returns an inline template as one string for the engine alone, and the expressions in it.
func (r *renderer) plainString() (code string, inputs []syntax.Expr, ok bool) {
	text := r.text.Inner()
	if _, isString := text.Node.(*hclsyntax.TemplateExpr); !isString || r.unseen != "" || !r.vars.IsLiteral {
		return "", nil, false
	}
	read := r.sources[0].Template
	values, inputs := map[string]syntax.Expr{}, []syntax.Expr{text}
	for _, entry := range r.vars.Entries {
		if read.Roles(entry.Name) == nil {
			ok = r.canDrop(entry.Value)
		} else {
			values[entry.Name], inputs, ok = entry.Value, append(inputs, entry.Value), canRepeat(entry.Value)
		}
		if !ok {
			return "", nil, false
		}
	}
	edits, ok := r.unescape(text, read, values)
	if !ok || read.HasLoop {
		return "", nil, false
	}
	if r.gaps != nil {
		r.RaiseUntilPlanned(r.At, "the provider read "+describe(r.gaps...)+" as a template too, so the result differs if a value holds ${ or %{. Run with --verify to find out")
	}
	return r.Code(text, edits...), inputs, true
}

// canDrop reports whether an unused variable does nothing. It may be meant for
// text that is interpolated, or make the data source wait for a resource.
func (r *renderer) canDrop(value syntax.Expr) bool {
	for e := range r.Pass.Flow.Expand(value) {
		ref, _ := module.RefAt(e)
		if ref.Address.IsResource() || ref.Address.Kind == addr.KindModule || ref.Address.Kind == addr.KindData {
			return false
		}
	}
	return r.gaps == nil
}

// canRepeat reports whether a value is the same each time, and has no heredoc to nest in the string.
func canRepeat(value syntax.Expr) bool {
	for e := range value.All() {
		if analysis.IsApplyTimeCall(e) {
			return false
		}
	}
	return !strings.Contains(value.Text(), "<<")
}

// unescape returns the edits that hand each of the provider's sequences to the engine.
func (r *renderer) unescape(text syntax.Expr, read *template.Template, values map[string]syntax.Expr) (edits []edit.Edit, ok bool) {
	spell := strings.NewReplacer("${", "$${", "%{", "%%{", `\`, `\\`, `"`, `\"`)
	if isHeredoc(text) {
		spell = strings.NewReplacer("${", "$${", "%{", "%%{")
	}
	left := read.Sequences
	for _, part := range text.Children() {
		if _, isLiteral := literalText(part); !isLiteral {
			continue
		}
		done, rest := "", part.Text()
		for ; len(left) > 0; left = left[1:] {
			// A strip marker or a line break would act before a heredoc loses its indentation.
			if hasStripMarker(left[0]) || strings.Contains(left[0].Text, "\n") {
				return nil, false
			}
			before, after, found := strings.Cut(rest, spell.Replace(left[0].Text))
			if !found {
				break
			}
			done, rest = done+before+r.sequenceCode(text, read, left[0], values), after
		}
		edits = append(edits, edit.Replace(part.Range(), done+rest))
	}
	return edits, len(left) == 0
}

// fitsAnyString matches the text that needs no escape, and that no indentation rule or marker trims.
var fitsAnyString = regexp.MustCompile(`^[\w.:/@=+,-]+( [\w.:/@=+,-]+)*$`)

var wholeNumber = regexp.MustCompile(`^(?:0|[1-9]\d*)$`)

func (r *renderer) sequenceCode(text syntax.Expr, read *template.Template, s template.Sequence, values map[string]syntax.Expr) string {
	literal, _ := values[s.Variable()].StringLiteral()
	if value := values[s.Variable()]; value.Exists() && wholeNumber.MatchString(r.Value(value)) {
		literal = r.Value(value)
	}
	marker, _, _ := strings.Cut(text.Text(), "\n")
	mayEndHeredoc := isHeredoc(text) && strings.Contains(marker, literal)
	if fitsAnyString.MatchString(literal) && !mayEndHeredoc {
		return literal
	}
	return read.Substitute(s, func(name string) string {
		value := values[name].Inner()
		if !value.Exists() {
			return name // the finding is manual
		}
		conversion := r.conversion(syntax.Item{Name: name, Value: value})
		switch value.Node.(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr:
			if conversion == nil && s.Variable() == "" {
				return "(" + r.Code(value) + ")"
			}
		}
		return r.Code(value, conversion)
	})
}
