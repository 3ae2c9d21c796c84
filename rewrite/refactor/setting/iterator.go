package setting

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// iteratorUse is a place where the content of a dynamic block names its iterator.
type iteratorUse struct {
	syntax.Expr
	steps []syntax.Step
}

// part returns "key" or "value", or "" if the iterator is used whole.
func (use iteratorUse) part() string {
	if len(use.steps) < 2 {
		return ""
	}
	return use.steps[1].Name
}

// replaced puts code in the place of the iterator and its part.
func (use iteratorUse) replaced(code string) edit.Edit {
	needed := neededIn(use.Parent(), use.Expr)
	if len(use.steps) > 2 {
		needed = primary
	}
	return edit.Replace(hcl.RangeBetween(use.steps[0].Range, use.steps[1].Range), bracketed(code, needed))
}

func iteratorUses(dynamic *syntax.Block) (uses []iteratorUse) {
	for arg := range dynamic.AllArgs() {
		for e := range arg.Value.All() {
			if n, isName := e.Node.(*hclsyntax.ScopeTraversalExpr); isName && !arg.IsStatic() {
				if binding, _ := e.Binding(); binding.Dynamic && binding.Collection == dynamic.Get("for_each") {
					uses = append(uses, iteratorUse{e, syntax.Steps(n.Traversal)})
				}
			}
		}
	}
	return uses
}

func usesPart(uses []iteratorUse, part string) bool {
	return slices.ContainsFunc(uses, func(use iteratorUse) bool { return use.part() == part })
}

// isFree reports whether a block could bind a name without hiding another, or being hidden.
func isFree(name string, in *syntax.Block) bool {
	for arg := range in.AllArgs() {
		for e := range arg.Value.All() {
			if n, isName := e.Node.(*hclsyntax.ScopeTraversalExpr); isName && n.Traversal.RootName() == name {
				return false
			}
			if loop, isLoop := e.Node.(*hclsyntax.ForExpr); isLoop && (loop.KeyVar == name || loop.ValVar == name) || arg.Block != in && arg.Block.Iterator() == name {
				return false
			}
		}
	}
	return true
}

// renamedIterator keeps the content of a dynamic block working when the block gets another label.
func renamedIterator(dynamic *syntax.Block, label string) (edits []edit.Edit) {
	uses := iteratorUses(dynamic)
	switch {
	case dynamic.Arg("iterator") != nil || uses == nil:
		return nil
	case !isFree(label, dynamic):
		return []edit.Edit{edit.AddMember(syntax.Body{Block: dynamic}, edit.NewArgument(dynamic.File, "iterator", dynamic.Iterator(), true))}
	}
	for _, use := range uses {
		edits = append(edits, edit.Replace(use.steps[0].Range, label))
	}
	return edits
}

// switchOf reads a for_each such as c ? [x] : [], which gives one block or none. It returns the condition and the element.
func switchOf(forEach syntax.Expr) (condition string, element syntax.Expr, isSwitch bool) {
	test, yes, no := forEach.Conditional()
	if !test.Exists() {
		return "", element, false
	}
	elements := func(e syntax.Expr) []syntax.Expr {
		if function, args := e.Call(); (function == "toset" || function == "tolist") && len(args) == 1 {
			e = args[0]
		}
		if list, isList := e.Inner().List(); isList {
			return append([]syntax.Expr{}, list...)
		}
		return nil
	}
	switch ifYes, ifNo := elements(yes), elements(no); {
	case ifYes == nil || ifNo == nil:
	case len(ifYes) == 1 && len(ifNo) == 0:
		return edit.Code(test), ifYes[0], true
	case len(ifYes) == 0 && len(ifNo) == 1:
		return negated(edit.Code(test)), ifNo[0], true
	}
	return "", element, false
}
