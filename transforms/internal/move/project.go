package move

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/module/syntax"
)

// project gives e, which leaves our sight, the value and type that it had with a null_resource.
func (mv *mover) project(e syntax.Expr, s shape) {
	if !s.triggers && mv.r.Get("input").Exists() {
		return // someone has made it a terraform_data in earnest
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

func (mv *mover) projection(name string, s shape) string {
	switch {
	case s.isList():
		return "[for r in " + name + " : " + mv.projection("r", s.element()) + "]"
	case s.layers != "":
		return "{ for k, r in " + name + " : k => " + mv.projection("r", s.element()) + " }"
	case !s.triggers:
		return "{ id = " + name + ".id, triggers = " + mv.projection(name+".triggers_replace", shape{triggers: true}) + " }"
	case mv.triggers.mayBeEmpty():
		// An empty or null value has no element to take a type from, but the other branch has.
		const note = `the { k = "" } that is never chosen keeps empty or null triggers a map(string)`
		if !slices.Contains(mv.Notes, note) {
			mv.Notes = append(mv.Notes, note)
		}
		return "tomap(true ? " + name + ` : { k = "" })`
	}
	return "tomap(" + name + ")"
}

// spelling returns e as it reads after the move, if it is a path that no other edit touches.
func (mv *mover) spelling(e syntax.Expr) (string, bool) {
	ref, ok := module.PathRef(e)
	if !ok {
		return e.Keyword(), e.Keyword() != ""
	}
	code := ref.Address
	if ref.IsResource() {
		code = mv.to
	}
	for _, step := range ref.Rest {
		ok = ok && step.IsStatic()
		code += e.File().Text(step.Range)
	}
	return code, ok
}
