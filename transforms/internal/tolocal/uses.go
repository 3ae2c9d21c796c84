package tolocal

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// wholeObject stands for the local that has the attributes of the data source,
// for the uses that need more than one.
const wholeObject = "object"

func (c *Conversion) followUses() {
	for _, ref := range c.Pass.Flow.Uses(c.Decl.Address) {
		switch _, isHidden := ref.BindingOf("local"); {
		case isHidden:
			c.Raise(rewrite.GradeManual, ref.Range(), "a loop variable named local hides the locals from a use of it; rename the variable, and run again")
		case ref.Arg.IsStatic() && ref.Arg.Name == "depends_on":
			c.Edit(edit.Replace(ref.Range(), c.Local(c.schema.Result))) // a local takes no index there
		case ref.Arg.IsStatic():
			c.Raise(rewrite.GradeManual, ref.Range(), ref.Arg.Name+" names it, and cannot name a local; remove that use, and run again")
		case c.toggle == nil:
			c.follow(ref)
		}
	}
	if c.toggle != nil {
		c.Edit(c.toggle.uses...)
	}
}

// follow points a reference at the local of the one attribute that it leads to,
// and takes out the reads of that attribute. Any other gets the whole object.
func (c *Conversion) follow(ref module.Ref) {
	uses := c.Pass.Flow.Follow(ref, flow.ShapeOf(c.Decl))
	var read, holders []string
	isBare := true
	for _, use := range uses {
		switch name := use.Step.Name; {
		case use.Kind != flow.Read:
			read, isBare = c.schema.Attributes, false
		case !slices.Contains(c.schema.Attributes, name):
			c.Raise(rewrite.GradeManual, use.Step.Range, c.schema.Type+" has no attribute "+name+"; remove this use, and run again")
			return
		case name == c.schema.Digest:
			read, holders = append(slices.Clip(read), name), append(holders, c.schema.Result)
			isBare = isBare && canHash(use)
		case name == c.schema.Same && !c.mayUnmark():
			read, holders = append(slices.Clip(read), name), append(holders, c.schema.Result)
		default:
			read, holders = append(slices.Clip(read), name), append(holders, name)
		}
	}
	holder := c.schema.Result
	if holders = slices.Compact(holders); !isBare || len(holders) > 1 {
		holder, c.inUse = wholeObject, append(c.inUse, read...)
	} else if len(holders) == 1 {
		holder = holders[0]
	}
	subject := hcl.RangeBetween(ref.Subject[0].Range, ref.Subject[len(ref.Subject)-1].Range)
	c.Edit(edit.Replace(subject, c.Local(holder)+c.mendKey(ref)))
	if holder != wholeObject {
		for _, use := range uses {
			c.dropRead(ref, use)
		}
	}
}

// mendKey allows for Terraform 0.11, where a.id and a.0.id were the same. It
// returns the index that the reference lacks.
func (c *Conversion) mendKey(ref module.Ref) string {
	if len(ref.Rest) == 0 {
		return ""
	}
	first, shape := ref.Rest[0], flow.ShapeOf(c.Decl)
	if shape.IsList() && !first.Bracket {
		return "[0]"
	}
	if shape.IsInstance() && first.Bracket && first.Name == "" {
		c.Edit(edit.Replace(first.Range, ""))
	}
	return ""
}

// splatOf returns the splat whose only step a read is, if there is one.
func splatOf(read flow.Use) (syntax.Expr, *hclsyntax.SplatExpr) {
	each, isRelative := read.Expr.Node.(*hclsyntax.RelativeTraversalExpr)
	parent := read.Expr.Parent()
	if splat, ok := parent.Node.(*hclsyntax.SplatExpr); ok && isRelative && each.Source == splat.Item && len(each.Traversal) == 1 {
		return parent, splat
	}
	return syntax.Expr{}, nil
}

// canHash reports whether a call can go around a read. It cannot inside a longer splat.
func canHash(read flow.Use) bool {
	_, splat := splatOf(read)
	return splat != nil || !read.Expr.IsInSplat()
}

func (c *Conversion) dropRead(ref module.Ref, read flow.Use) {
	isDigest := read.Step.Name == c.schema.Digest
	whole, splat := splatOf(read)
	if splat == nil {
		c.Edit(edit.Replace(read.Step.Range, ""))
		if isDigest {
			c.Edit(edit.Wrap(read.Expr, "sha256(", ")"))
		}
		return
	}
	source, marker := whole.At(splat.Source), hcl.RangeBetween(splat.MarkerRange, read.Step.Range)
	if counter, _ := whole.Outer().Parent().Call(); counter == "length" {
		isDigest = false // 0.11 code counts instances by their ids
	}
	function, _ := source.Call()
	isWholeRef := source.Node == ref.Node && len(ref.Rest) == 0
	switch {
	case isWholeRef && c.Decl.Repetition() == nil && isDigest:
		c.Edit(edit.Replace(marker, ""), edit.Wrap(source, "[sha256(", ")]"))
		return
	case isWholeRef && c.Decl.Repetition() == nil:
		c.Edit(edit.Replace(marker, ""), edit.Wrap(source, "[", "]"))
	case isWholeRef, function == "values":
		c.Edit(edit.Replace(marker, ""))
	default: // the splat may be what makes it a list
		c.Edit(edit.Replace(marker, "[*]"))
		if !isDigest && isFollowedByStep(whole) {
			c.Edit(edit.Wrap(whole, "(", ")"))
		}
	}
	if isDigest {
		c.Edit(edit.Wrap(whole, "[for text in ", " : sha256(text)]"))
	}
}

// isFollowedByStep holds for a.*.b[0], whose index would become part of a [*] splat.
func isFollowedByStep(e syntax.Expr) bool {
	switch n := e.Parent().Node.(type) {
	case *hclsyntax.IndexExpr:
		return n.Collection == e.Node
	case *hclsyntax.RelativeTraversalExpr, *hclsyntax.SplatExpr:
		return true
	}
	return false
}
