package tolocal

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// toggle is a count that is a switch, and becomes a conditional in the place of a list.
type toggle struct {
	condition syntax.Expr
	isOnIf    bool   // the condition's value with which the count is 1
	off       string // the code of the local's value while the count is 0
	uses      []edit.Edit
}

// findToggle returns nil unless every use wants the one instance, and all agree on what stands in for it.
func (c *Conversion) findToggle() *toggle {
	count := c.Decl.Get("count").Inner()
	t := switchIn(count)
	if t == nil || len(c.Decl.All) > 1 {
		return nil
	}
	// A conditional also has the marks of the branch that it does not take.
	isSecret := func(arg *syntax.Arg) bool { return c.Pass.Sensitivity.Of(arg.Value) >= analysis.MaybeSensitive }
	if slices.ContainsFunc(c.Decl.Arguments(), isSecret) {
		return nil
	}
	if c.Pass.Timing.MayBeKnownInValidation(count) && slices.ContainsFunc(c.sinks, func(s sink) bool { return c.repeatedOwner(s.Arg) != nil }) {
		return nil // only an index keeps the value from validation
	}
	for _, ref := range c.Pass.Flow.Uses(c.Decl.Address) {
		if ref.Arg.IsStatic() {
			continue
		}
		at, off, ok := c.singleUse(ref, t)
		if !ok || off != "" && t.off != "" && off != t.off || ref.File().IsJSON() {
			return nil
		}
		comments := ref.File().CommentsIn(at)
		if slices.ContainsFunc(comments, func(comment string) bool { return !strings.HasPrefix(comment, "/*") }) {
			return nil
		}
		if off != "" {
			t.off = off
		}
		t.uses = append(t.uses, edit.Replace(at, strings.Join(append(comments, c.Local(c.schema.Result)), " ")))
	}
	if t.off == "" {
		t.off = "null"
	}
	return t
}

// switchIn returns nil unless a count is a condition that gives 1 or 0.
func switchIn(count syntax.Expr) *toggle {
	choice, isConditional := count.Node.(*hclsyntax.ConditionalExpr)
	if !isConditional {
		return nil
	}
	results := count.At(choice.TrueResult).Inner().Text() + count.At(choice.FalseResult).Inner().Text()
	if results != "10" && results != "01" {
		return nil
	}
	return &toggle{condition: count.At(choice.Condition), isOnIf: results == "10"}
}

// singleUse returns the code that gives the result of the one instance, and what
// that gives without the instance. It is "" where the code then fails.
func (c *Conversion) singleUse(ref module.Ref, t *toggle) (at hcl.Range, off string, ok bool) {
	uses := c.Pass.Flow.Follow(ref, flow.ShapeOf(c.Decl))
	if len(uses) != 1 || uses[0].Kind != flow.Read || uses[0].Step.Name != c.schema.Result {
		return at, "", false
	}
	read := uses[0]
	if whole, splat := splatOf(read); splat != nil {
		call, off := firstOf(whole.Outer())
		return call.Range(), off, splat.Source == ref.Node && len(ref.Rest) == 0 && c.mayGive(call, off)
	}
	root, steps := read.Expr.Path()
	position := slices.IndexFunc(steps, func(s syntax.Step) bool { return s.Range == read.Step.Range })
	if !root.Exists() || root.Range().Start != ref.Range().Start || position != len(ref.Subject)+1 || !c.isFirstIndex(ref, steps[position-1]) {
		return at, "", false
	}
	if function, args := read.Expr.Outer().Parent().Call(); function == "try" && len(args) == 2 && args[0] == read.Expr.Outer() && position == len(steps)-1 {
		return args[0].Parent().Range(), args[1].Text(), c.mayGive(args[0].Parent(), args[1].Text())
	}
	return hcl.RangeBetween(ref.Range(), read.Step.Range), "", c.isBehind(t, read.Expr) && c.failureIsUnused(read.Expr)
}

// mayGive reports whether the local can stand in for a call that gives off without the instance.
func (c *Conversion) mayGive(call syntax.Expr, off string) bool {
	return off == "null" && isConverted(call) || off == `""` && c.schema.IsText
}

// isConverted reports whether a value goes straight to a provider or to tostring. Anything
// else can tell the conditional's null, which has a type, from a null that has none.
func isConverted(e syntax.Expr) bool {
	for e = e.Outer(); e.Parent().Exists(); e = e.Parent().Outer() {
		switch e.Parent().Node.(type) {
		case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		default:
			function, _ := e.Parent().Call()
			return function == "tostring"
		}
	}
	top := e.Arg.Block.Top()
	return (top.Kind == "resource" || top.Kind == "data") && module.AddressOf(top).Type != "terraform_data" && e.Arg.Name != "for_each"
}

// isFirstIndex holds for 0, and for count.index in a block that has at most one instance.
func (c *Conversion) isFirstIndex(ref module.Ref, step syntax.Step) bool {
	if index, _ := module.PathRef(step.Computed); index.Address == addr.CountIndex {
		count := c.countAround(ref.Arg)
		return count.Exists() && switchIn(count) != nil
	}
	return step.IsIndex(ref.File(), 0)
}

func (c *Conversion) countAround(arg *syntax.Arg) syntax.Expr {
	if owner := c.Pass.Module.Owner(arg.Block.Top()); owner != nil && owner.Get("count").Exists() {
		return owner.Get("count").Inner()
	}
	return syntax.Expr{}
}

// firstOf knows the calls by which people take the element of a list that may be empty.
func firstOf(list syntax.Expr) (call syntax.Expr, off string) {
	call = list.Parent()
	function, args := call.Call()
	switch outer, around := call.Outer().Parent().Call(); {
	case function == "" || call.Inner().Node.(*hclsyntax.FunctionCallExpr).ExpandFinal:
	case function == "one":
		return call, "null"
	case function == "join" && len(args) == 2 && args[1] == list && isLiteral(args[0]):
		return call, `""`
	case function == "concat" && len(args) == 2 && args[0] == list && syntax.Canonical(args[1].Text()) == syntax.Canonical(`[""]`) && outer == "element" && len(around) == 2 && around[1].Text() == "0":
		return call.Outer().Parent(), `""`
	}
	return list, ""
}

func isLiteral(e syntax.Expr) bool {
	_, ok := e.StringLiteral()
	return ok
}

// isBehind reports whether a read, or its block, is left out while the switch is off.
// Any other read stops the plan then, and must go on doing so.
func (c *Conversion) isBehind(t *toggle, read syntax.Expr) bool {
	if off := t.whileOff(c.countAround(read.Arg)); off.Exists() && off.Inner().Text() == "0" {
		return true
	}
	for e := read; e.Parent().Exists(); e = e.Parent() {
		if off := t.whileOff(e.Parent()); off.Exists() && e.Node != off.Node && e.Node != e.Parent().Node.(*hclsyntax.ConditionalExpr).Condition {
			return true
		}
	}
	return false
}

// whileOff returns the result that a conditional gives while the switch is off, if it has the same condition.
func (t *toggle) whileOff(e syntax.Expr) syntax.Expr {
	choice, ok := e.Node.(*hclsyntax.ConditionalExpr)
	switch {
	case !ok || syntax.Canonical(e.At(choice.Condition).Inner().Text()) != syntax.Canonical(t.condition.Inner().Text()):
		return syntax.Expr{}
	case t.isOnIf:
		return e.At(choice.FalseResult)
	}
	return e.At(choice.TrueResult)
}

// failureIsUnused reports whether nothing counts on a read failing without the instance. try and
// can do, and so does a conditional whose other result the local's type would convert.
func (c *Conversion) failureIsUnused(read syntax.Expr) bool {
	for e := read; e.Parent().Exists(); e = e.Parent() {
		if function, _ := e.Parent().Call(); function == "try" || function == "can" {
			return false
		}
		if choice, ok := e.Parent().Node.(*hclsyntax.ConditionalExpr); ok && e.Node != choice.Condition {
			other := e.At(choice.TrueResult)
			if e.Node == choice.TrueResult {
				other = e.At(choice.FalseResult)
			}
			isUnset := other.IsNull() && isConverted(e.Parent())
			if c.Pass.Types.Of(other).Kind != analysis.String && !isUnset {
				return false
			}
		}
	}
	return true
}

// around returns the conditional that gives some code while the switch is on.
func (t *toggle) around(condition, code string) string {
	yes, no := code, t.off
	if !t.isOnIf {
		yes, no = no, yes
	}
	choice := condition + " ? " + yes + " : " + no
	if strings.Contains(condition, "\n") || code != strings.TrimSpace(code) { // a line ends within it
		return "(" + choice + ")"
	}
	return choice
}
