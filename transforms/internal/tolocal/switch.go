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
	choice, isConditional := count.Node.(*hclsyntax.ConditionalExpr)
	if !isConditional || len(c.Decl.All) > 1 {
		return nil
	}
	results := count.At(choice.TrueResult).Inner().Text() + count.At(choice.FalseResult).Inner().Text()
	// A conditional also has the marks of the branch that it does not take.
	isSecret := func(arg *syntax.Arg) bool { return c.Pass.Sensitivity.Of(arg.Value) >= analysis.MaybeSensitive }
	if results != "10" && results != "01" || slices.ContainsFunc(c.Decl.Arguments(), isSecret) {
		return nil
	}
	if c.Pass.Timing.MayBeKnownInValidation(count) && slices.ContainsFunc(c.sinks, func(s sink) bool { return c.repeatedOwner(s.Arg) != nil }) {
		return nil // only an index keeps the value from validation
	}
	t := &toggle{condition: count.At(choice.Condition), isOnIf: results == "10"}
	for _, ref := range c.Pass.Flow.Uses(c.Decl.Address) {
		if ref.Arg.IsStatic() {
			continue
		}
		at, off, ok := c.singleUse(ref, t.condition)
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

// singleUse returns the code that gives the result of the one instance, and what
// that gives without the instance. It is "" where the code then fails.
func (c *Conversion) singleUse(ref module.Ref, condition syntax.Expr) (at hcl.Range, off string, ok bool) {
	uses := c.Pass.Flow.Follow(ref, flow.ShapeOf(c.Decl))
	if len(uses) != 1 || uses[0].Kind != flow.Read || uses[0].Step.Name != c.schema.Result {
		return at, "", false
	}
	read := uses[0]
	if whole, splat := splatOf(read); splat != nil {
		call, off := firstOf(whole.Outer())
		return call.Range(), off, splat.Source == ref.Node && len(ref.Rest) == 0 && c.mayBe(off)
	}
	root, steps := read.Expr.Path()
	position := slices.IndexFunc(steps, func(s syntax.Step) bool { return s.Range == read.Step.Range })
	if root.Range().Start != ref.Range().Start || position != len(ref.Subject)+1 || !isFirstIndex(ref.File(), steps[position-1]) {
		return at, "", false
	}
	if function, args := read.Expr.Outer().Parent().Call(); function == "try" && len(args) == 2 && args[0] == read.Expr.Outer() && position == len(steps)-1 {
		return args[0].Parent().Range(), args[1].Text(), c.mayBe(args[1].Text())
	}
	return hcl.RangeBetween(ref.Range(), read.Step.Range), "", c.isBehind(condition, read.Expr) && c.failureIsUnused(read.Expr)
}

func (c *Conversion) mayBe(off string) bool { return off == "null" || off == `""` && c.schema.IsText }

func isFirstIndex(f *syntax.File, step syntax.Step) bool {
	ref, _ := module.PathRef(step.Computed)
	return step.IsIndex(f, 0) || ref.Address == addr.CountIndex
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

// isBehind reports whether the same condition decides on a read, or on its block.
// Any other read stops the plan while the switch is off, and must go on doing so.
func (c *Conversion) isBehind(condition, read syntax.Expr) bool {
	var guards []syntax.Expr
	if owner := c.Pass.Module.Owner(read.Arg.Block.Top()); owner != nil && owner.Get("count").Exists() {
		count := owner.Get("count").Inner()
		if choice, ok := count.Node.(*hclsyntax.ConditionalExpr); ok {
			guards = append(guards, count.At(choice.Condition))
		}
	}
	for e := read; e.Parent().Exists(); e = e.Parent() {
		if choice, ok := e.Parent().Node.(*hclsyntax.ConditionalExpr); ok && e.Node != choice.Condition {
			guards = append(guards, e.At(choice.Condition))
		}
	}
	return slices.ContainsFunc(guards, func(guard syntax.Expr) bool {
		return syntax.Canonical(guard.Inner().Text()) == syntax.Canonical(condition.Inner().Text())
	})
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
			isUnset := other.IsNull() && e.Parent().Outer() == e.Arg.Value && e.Arg.Block.Kind != "locals" && e.Arg.Block.Kind != "module" && module.AddressOf(e.Arg.Block.Top()).Type != "terraform_data"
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
