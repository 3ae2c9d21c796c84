package move

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// project gives e, which cannot be followed further, the value and type that it had with a null_resource.
func (mv *mover) project(e syntax.Expr, s flow.Shape) {
	if s.Attribute == "" && mv.r.Get("input").Exists() {
		return // its users already expect a terraform_data
	}
	if isUnified(e) {
		const why = "OpenTofu cannot give its triggers one type with the other elements while it validates"
		if mv.pass.Deployments.MayRunOn(mv.pass.Module.Dir, deployment.OpenTofu) {
			mv.Raise(rewrite.GradeManual, e.Range(), why+"; keep them in a plain list or object, and run again")
		}
		mv.Note(why + ", and may reject the result")
	}
	const hole = "\x00"
	code := mv.projection(hole, s)
	if strings.Count(code, hole) > 1 {
		if name, ok := mv.spelling(e); ok {
			before, after, _ := strings.Cut(code, hole)
			code = before + hole + strings.ReplaceAll(after, hole, name)
		} else {
			code = "[for r in [" + hole + "] : " + mv.projection("r", s) + "][0]"
		}
	}
	before, after, _ := strings.Cut(code, hole)
	mv.Edit(edit.Wrap(e, before, after))
}

func (mv *mover) projection(name string, s flow.Shape) string {
	switch {
	case s.IsList():
		return "[for r in " + name + " : " + mv.projection("r", s.Element()) + "]"
	case s.IsCollection():
		return "{ for k, r in " + name + " : k => " + mv.projection("r", s.Element()) + " }"
	case s.Attribute == "" && mv.r.Enabled().Exists(): // it is null while it is switched off
		return "one([for r in " + name + "[*] : " + mv.instance("r") + "])"
	case s.Attribute == "":
		return mv.instance(name)
	case mv.mayBeEmpty():
		// An empty or null value has no element to take a type from, but the other branch has.
		mv.Note(`the branch with { k = "" } is never taken, and only makes empty or null triggers a map(string), as they were`)
		return "tomap(true ? " + name + ` : { k = "" })`
	}
	return "tomap(" + name + ")"
}

func (mv *mover) instance(name string) string {
	return "{ id = " + name + ".id, triggers = " + mv.projection(name+".triggers_replace", flow.Shape{Attribute: "triggers"}) + " }"
}

// isUnified reports whether e must share a type with its siblings in a literal.
// In validation triggers_replace has no type yet, and OpenTofu then rejects the call.
func isUnified(e syntax.Expr) bool {
	for hasSiblings := false; ; {
		e = e.Outer().Parent()
		switch n := e.Node.(type) {
		case *hclsyntax.TupleConsExpr:
			hasSiblings = hasSiblings || len(n.Exprs) > 1
		case *hclsyntax.ObjectConsExpr:
			hasSiblings = hasSiblings || len(n.Items) > 1
		case *hclsyntax.FunctionCallExpr:
			name, _ := e.Call()
			return hasSiblings && slices.Contains([]string{"tolist", "toset", "tomap", "distinct"}, name)
		default:
			return false
		}
	}
}

// spelling returns e as it reads after the move, if it is a path that no other edit touches.
func (mv *mover) spelling(e syntax.Expr) (string, bool) {
	ref, ok := module.PathRef(e)
	if !ok {
		return e.Keyword(), e.Keyword() != ""
	}
	code := ref.Address.String()
	if ref.Address.IsResource() {
		code = mv.to.String()
	}
	for _, step := range ref.Rest {
		ok = ok && step.IsStatic()
		code += e.File().Text(step.Range)
	}
	return code, ok
}
