package setting

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// placeholder stands for a read while a formula is filled, so that the read's own code can stay where it is.
const placeholder = "tfmend-placeholder"

// read rewrites one read of the old attribute.
func (r Rename) read(s Subject, read flow.AttributeRead) {
	old, f := r.From.last(), read.File()
	refuse := func(reason string) { s.raiseAt(read.Expr, rewrite.GradeManual, reason) }
	switch known := s.schema().At(r.From); {
	case r.Value.Exists() && !r.Read.Exists() && known.IsReadOnly && !known.IsDeprecated: // the provider now works it out
		return
	case read.IsShared:
		refuse("this reads " + old + " from " + s.Address.String() + " or from something else, which keeps that name; read each apart, and run again")
		return
	case r.Value.Exists() && !r.Read.Exists():
		refuse("this reads " + old + ", and the rule has no read that says how to get that from " + r.To.String() + "; change it by hand")
		return
	case read.Key.Exists() && (r.Read.Exists() || len(r.To) > 1):
		refuse("lookup cannot give " + old + " in its new form; read it as an attribute, and run again")
		return
	case read.Key.Exists():
		s.editAt(read.Expr, edit.Replace(read.Key.Range(), edit.Quoted(r.To[0])))
		return
	}
	s.requireNoCapture(r.Read, syntax.Member{Value: read.Expr, NameRange: s.Finding.At})
	before, after := r.around(s, read)
	if splat := splatAround(read.Expr); splat != nil && (before != "" || strings.Contains(r.stepsCode(s)+after, "[") && strings.HasPrefix(f.Text(splat.MarkerRange), ".")) {
		refuse("this splat cannot give " + old + " in its new form; write it as a for expression, and run again")
		return
	}
	s.editAt(read.Expr, r.renamedStep(s, f, read.Step, after))
	if before != "" {
		s.editAt(read.Expr, edit.Wrap(read.Expr, before, "")[:1])
	}
}

// around returns the code that goes before and after a read of the new attribute, to give the old value.
func (r Rename) around(s Subject, read flow.AttributeRead) (before, after string) {
	if !r.Read.Exists() {
		return "", ""
	}
	code := filled(r.Read.Expr, func([]syntax.Step) (operand, int) { return operand{code: placeholder, mayBeNull: true}, 1 }).code
	needed := neededIn(read.Parent(), read.Expr)
	if len(read.Later) > 0 || read.IsInSplat() {
		needed = primary
	}
	code = bracketed(code, needed)
	last := strings.LastIndex(code, placeholder)
	copied := read.File().Text(hcl.Range{Filename: read.File().Path, Start: read.Range().Start, End: read.Step.Range.Start}) + r.stepsCode(s)
	return strings.ReplaceAll(code[:last], placeholder, copied), code[last+len(placeholder):]
}

// splatAround returns the splat of whose steps an expression is a part, or nil.
func splatAround(e syntax.Expr) *hclsyntax.SplatExpr {
	for outer := e; e.IsInSplat() && outer.Exists(); outer = outer.Parent() {
		if splat, isSplat := outer.Node.(*hclsyntax.SplatExpr); isSplat {
			return splat
		}
	}
	return nil
}
