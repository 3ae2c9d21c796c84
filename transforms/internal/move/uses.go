package move

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// use mends or grades what the new name of the triggers does not settle.
func (mv *mover) use(use flow.Use) {
	isRead, escapes := use.Kind == flow.Read, use.Kind == flow.Escape
	switch name := use.Step.Name; {
	case isRead && name == "id":
		mv.numericID(mv.pass.NumericUse(use.Expr, flow.Path{}), use.Expr)
	case isRead && name != "triggers" && mv.r.Address.Type == OldType:
		mv.Raise(rewrite.GradeManual, use.Step.Range, "null_resource has no attribute "+name+"; remove this use and run again")
	case escapes && use.Shape.Attribute == "":
		mv.numericID(mv.pass.NumericUse(use.Expr, flow.PathOf("id")), use.Expr)
		mv.project(use.Expr, use.Shape)
	case escapes && !mv.takesMapOrObject(use.Expr, use.Shape):
		mv.project(use.Expr, use.Shape)
	}
}

// numericID grades a use of the id as a number, if there is one.
func (mv *mover) numericID(use, id syntax.Expr) {
	if use.Exists() && use.File().Path != id.File().Path {
		mv.Raise(rewrite.GradeReview, id.Range(), "its id is used as a number in "+mv.pass.Deployments.Show(use.File().Path)+idBecomesUUID)
	} else if use.Exists() {
		mv.Raise(rewrite.GradeReview, id.Range(), "its id is used as a number"+idBecomesUUID)
	}
}

const idBecomesUUID = ", which fails once the resource is replaced, since the id of a terraform_data is a UUID; take the number from a random_integer instead"

// takesMapOrObject reports whether the triggers go into a function that gives the
// same result for an object as for a map.
func (mv *mover) takesMapOrObject(triggers syntax.Expr, shape flow.Shape) bool {
	call := triggers.Outer().Parent()
	if n, ok := call.Node.(*hclsyntax.FunctionCallExpr); !ok || n.ExpandFinal || n.Args[0] != triggers.Outer().Node {
		return false
	}
	switch name, args := call.Call(); name {
	case "jsonencode", "yamlencode":
		return true
	case "lookup":
		return !shape.IsCollection() && (len(args) == 2 || mv.pass.Types.Of(args[len(args)-1]).Kind == analysis.String)
	}
	return false
}
