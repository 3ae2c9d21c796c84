package tolocal

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Layer is a data source as it stands after one of its blocks: the base, or an override.
type Layer struct {
	*Conversion
	merged *module.Decl
	maps   map[string]syntax.Expr

	key, value string      // the variables of the for expression
	renames    []edit.Edit // of count.index, each.key and each.value
}

// maxRange is the longest list that the range function makes.
const maxRange = 1024

func newLayer(c *Conversion, blocks []*syntax.Block) *Layer {
	l := &Layer{Conversion: c, maps: map[string]syntax.Expr{}, merged: &module.Decl{Block: blocks[0], Address: c.Decl.Address, All: blocks}}
	repetition := l.merged.Repetition()
	if last := c.Decl.Repetition(); last != nil && (repetition == nil || repetition.Name != last.Name) {
		c.Raise(rewrite.GradeManual, last.NameRange, "an override file adds "+last.Name+", so no use could be right both with and without that file; move it to the base block, and run again")
	}
	if repetition == nil {
		return l
	}
	l.key, l.value = l.freeName("k"), l.freeName("v")
	variables := map[addr.Address]string{addr.EachKey: l.key, addr.EachValue: l.value}
	if repetition.Name == "count" {
		l.key = l.freeName("i")
		variables = map[addr.Address]string{addr.CountIndex: l.key}
		l.checkCount(repetition.Value)
	}
	if c.toggle != nil {
		l.key, variables[addr.CountIndex] = "", "0"
	}
	for _, e := range l.expressions() {
		_, steps := e.Path()
		ref, _ := module.RefAt(e)
		if name := variables[ref.Address]; name != "" {
			l.renames = append(l.renames, edit.Replace(hcl.RangeBetween(steps[0].Range, steps[1].Range), name))
		} else if isBareRepetition(e) {
			c.Raise(rewrite.GradeManual, e.Range(), e.Text()+" cannot be written in a local; write count.index, each.key or each.value, and run again")
		}
	}
	return l
}

func isBareRepetition(e syntax.Expr) bool {
	traversal, ok := e.Node.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return false
	}
	_, isBound := e.Binding()
	return !isBound && slices.Contains([]string{"count", "each"}, traversal.Traversal.RootName())
}

func (l *Layer) expressions() (all []syntax.Expr) {
	for _, arg := range l.merged.Arguments() {
		all = slices.AppendSeq(all, arg.Value.All())
	}
	return all
}

// freeName returns a name for a for variable that no loop in the data source would shadow.
func (l *Layer) freeName(stem string) string {
	taken := map[string]bool{}
	for _, e := range l.expressions() {
		if loop, ok := e.Node.(*hclsyntax.ForExpr); ok && e.Arg.Name != "count" && e.Arg.Name != "for_each" {
			taken[loop.KeyVar], taken[loop.ValVar] = true, true
		}
	}
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(stem, n)
	}
	return name
}

// checkCount looks at every number that the count is computed from, a variable's default and the callers' arguments included.
func (l *Layer) checkCount(count syntax.Expr) {
	for e := range l.Pass.Flow.ExpandWithInputs(count) {
		if n, ok := e.Literal(); ok && n.Type() == cty.Number && n.GreaterThan(cty.NumberIntVal(maxRange)).True() {
			l.Raise(rewrite.GradeManual, count.Range(), fmt.Sprintf("its count can be over %d, where the range function stops; loop over the list that it counts instead", maxRange))
		}
	}
}

// Get returns an argument's value.
func (l *Layer) Get(name string) syntax.Expr { return l.merged.Get(name) }

// Code returns an expression of the data source, with some edits, as it must read in a local.
func (l *Layer) Code(e syntax.Expr, edits ...edit.Edit) string {
	return edit.CopyExpr(e, slices.Concat(edits, l.renames)...)
}

// Value is Code without the "${…}" of Terraform 0.11, where that is not needed to span lines.
func (l *Layer) Value(e syntax.Expr) string {
	if !strings.Contains(e.Inner().Text(), "\n") {
		e = e.Inner()
	}
	return l.Code(e)
}

// Instance returns the reference to an attribute of the instance whose code is being built.
func (l *Layer) Instance(attribute string) string {
	if l.key == "" {
		return l.Local(attribute)
	}
	return l.Local(attribute) + "[" + l.key + "]"
}

// locals builds every local that a use or another local has asked for.
func (l *Layer) locals(build Builder) (locals []edit.Arg) {
	code := map[string]string{}
	for len(code) < len(l.names) {
		for _, attribute := range slices.Sorted(maps.Keys(l.names)) {
			switch _, isBuilt := code[attribute]; {
			case isBuilt:
			case attribute == wholeObject:
				code[attribute] = l.object(build)
			default:
				code[attribute] = build(attribute)
			}
		}
	}
	inputs := slices.DeleteFunc(slices.Clone(l.schema.Attributes), func(attribute string) bool { return attribute == l.schema.Result })
	for _, attribute := range append(inputs, l.schema.Result, wholeObject) {
		if name := l.names[attribute]; name != "" {
			locals = append(locals, edit.Arg{Name: name, Code: l.repeated(code[attribute], attribute)})
		}
	}
	// Only a local that the base defines can be overridden.
	if l.baseLocals == 0 {
		l.baseLocals = len(locals)
	} else if l.baseLocals != len(locals) {
		l.Raise(rewrite.GradeManual, l.merged.All[len(l.merged.All)-1].Header, "an override file needs a local that the base block does not; merge the two blocks, and run again")
	}
	return locals
}

func (l *Layer) object(build Builder) string {
	var items []string
	for _, attribute := range l.schema.Attributes {
		switch {
		case !slices.Contains(l.inUse, attribute):
		case attribute == l.schema.Digest:
			items = append(items, attribute+" = sha256("+l.Instance(l.schema.Result)+")")
		case attribute == l.schema.Result || slices.Contains(l.schema.Arguments, attribute):
			items = append(items, attribute+" = "+l.Instance(attribute))
		default:
			items = append(items, attribute+" = "+build(attribute))
		}
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

// repeated gives a tuple for count and an object for for_each, as the data source was.
func (l *Layer) repeated(code, attribute string) string {
	repetition := l.merged.Repetition()
	if repetition == nil {
		return code
	}
	if l.toggle != nil {
		return l.toggle.around(l.Code(l.toggle.condition), code)
	}
	over := l.Code(repetition.Value.Inner())
	if repetition.Name == "count" {
		before, after := "", ""
		if attribute == wholeObject {
			over = "length(" + l.Local(l.schema.Result) + ")"
		} else {
			before, after = l.unmarkCount(repetition.Value)
		}
		return "[for " + l.key + " in range(" + before + over + after + ") : " + code + "]"
	}
	if _, isConditional := repetition.Value.Inner().Node.(*hclsyntax.ConditionalExpr); isConditional {
		over = "(" + over + ")"
	}
	if attribute == wholeObject {
		over = l.Local(l.schema.Result)
	}
	if code == strings.TrimSpace(code) { // else the brace starts the line after a heredoc
		code += " "
	}
	return "{ for " + l.key + ", " + l.value + " in " + over + " : " + l.key + " => " + code + "}"
}
