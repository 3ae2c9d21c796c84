package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Shape is what nested blocks become as an argument.
type Shape string

// The shapes. With none, the provider's schema decides, and else it is a list.
const (
	Object Shape = "object"
	List   Shape = "list"
)

// ToArgument turns the nested blocks of a kind into one argument, and those inside them too.
type ToArgument struct {
	Path  Path
	Shape Shape
}

// Apply adds the edits.
func (t ToArgument) Apply(s Subject) {
	isObject := t.Shape == Object || t.Shape == "" && s.schema().At(t.Path).Kind == schema.Object
	known := len(s.Finding.Edits)
	for _, m := range Written(s.Decl, t.Path) {
		siblings := m.In.Named(m.Name)
		switch {
		case m.In.File().IsJSON():
			s.reshapeJSON(m, isObject)
		case m.Block != nil && m.Range == siblings[0].Range:
			s.Finding.Edit(s.asArgument(siblings, t.Path, isObject, nil)...)
		}
	}
	if !isObject {
		return
	}
	wasList := len(s.Finding.Edits) > known
	// An object is read without the index that a list of one block needed.
	ignored, watched := s.entries(t.Path)
	for _, e := range slices.Concat(ignored, watched) {
		if len(e.later) > 0 && e.later[0].IsIndex(e.File(), 0) {
			s.Finding.Edit(edit.Replace(e.later[0].Range, ""))
		}
	}
	for _, read := range s.reads(t.Path) {
		call := read.Outer().Parent()
		switch function, _ := call.Call(); {
		case len(read.Later) > 0 && read.Later[0].IsIndex(read.File(), 0) && !read.IsShared:
			s.editAt(read.Expr, edit.Replace(read.Later[0].Range, ""))
		case len(read.Later) == 0 && function == "one" && !read.IsInSplat():
			s.editAt(read.Expr, edit.Replace(call.Range(), read.Text()))
		case wasList:
			s.gradeListRead(read, t.Path)
		}
	}
}

// gradeListRead is for a read that is left as it was, and gives an object where it gave a list.
func (s Subject) gradeListRead(read flow.AttributeRead, path Path) {
	whole := read.Outer()
	grade, parent := rewrite.GradeReview, whole.Parent()
	switch n := parent.Node.(type) {
	case *hclsyntax.SplatExpr:
		if n.Source == whole.Node && len(read.Later) == 0 { // a splat takes an object for a list of one
			return
		}
	case *hclsyntax.IndexExpr, *hclsyntax.ForExpr:
		grade = rewrite.GradeManual
	}
	if function, _ := parent.Call(); function == "length" || len(read.Later) > 0 && read.Later[0].Name == "" {
		grade = rewrite.GradeManual
	}
	s.raiseAt(read.Expr, grade, "this reads "+path.String()+" as a list, and it becomes one object; read it with [0] or [*], and run again")
}

// reshapeJSON allows for JSON, in which one block may be an object or a list of one, and an argument only one of the two.
func (s Subject) reshapeJSON(m syntax.Member, isObject bool) {
	elements, isList := m.Value.List()
	_, isOneObject := m.Value.Object()
	switch {
	case m.IsDynamic, isObject && isList && len(elements) != 1:
		s.manual(m.NameRange, "tfmend cannot turn these "+m.Name+" blocks into an argument in JSON; write it by hand")
	case isObject && isList:
		s.Finding.Edit(edit.Replace(m.Value.Range(), elements[0].Text()))
	case !isObject && isOneObject && m.Value == m.Value.Inner():
		s.Finding.Edit(edit.Wrap(m.Value, "[", "]"))
	}
}

// asArgument returns the edits that put one argument in the place of the first of some blocks. inner holds edits within them.
func (s Subject) asArgument(blocks []syntax.Member, path Path, isObject bool, inner []edit.Edit) []edit.Edit {
	first := blocks[0]
	if slices.ContainsFunc(blocks, func(m syntax.Member) bool { return m.Block == nil || !m.IsDynamic && m.Block.Labels != nil }) || isObject && len(blocks) > 1 {
		s.manual(first.NameRange, first.Name+" is written more than once, and these cannot become one value; keep one of them")
		return nil
	}
	var pieces []piece
	for _, m := range blocks {
		pieces = append(pieces, s.pieceOf(m, path, isObject, inner))
	}
	argument := edit.Setting{Name: first.Name, Text: listOf(pieces)}
	if only := pieces[0]; len(pieces) == 1 && (isObject || only.IsDynamic) {
		argument.Text, argument.Above, argument.Beside = only.Text, only.Above, only.Beside
	}
	edits := []edit.Edit{edit.ReplaceMember(first, argument)}
	return append(edits, edit.RemoveMembers(blocks[1:])...)
}

// piece is a block as an object, or a dynamic one as the expression that gives its objects.
type piece = edit.Setting

func (s Subject) pieceOf(m syntax.Member, path Path, isObject bool, inner []edit.Edit) piece {
	p, bodies := edit.Taken(m), m.Bodies()
	if len(bodies) != 1 || m.IsDynamic && (m.Block.Arg("for_each") == nil || m.Block.Arg("labels") != nil) {
		s.manual(m.NameRange, "the dynamic block "+m.Name+" is not one for_each with one content; write the argument by hand")
		return p
	}
	if !m.IsDynamic {
		p.Text = s.objectOf(bodies[0], path, inner)
		return p
	}
	forEach, uses := m.Block.Get("for_each"), iteratorUses(m.Block)
	if usesPart(uses, "") {
		s.manual(m.NameRange, "the dynamic block "+m.Name+" uses its iterator whole; read its key or its value, and run again")
		return p
	}
	value, key := m.Block.Iterator(), m.Block.Iterator()+"_key"
	if usesPart(uses, "key") && isFree("key", m.Block) && isFree("value", m.Block) && inner == nil {
		value, key = "value", "key"
	}
	inner = slices.Clip(inner)
	for _, use := range uses {
		inner = append(inner, use.replaced(map[string]string{"key": key, "value": value}[use.part()]))
	}
	if usesPart(uses, "key") {
		value = key + ", " + value
	}
	object := s.objectOf(bodies[0], path, inner)
	p.Text = "[for " + value + " in " + edit.CopyExpr(forEach, inner...) + " : " + object + "]"
	if condition, _, isSwitch := switchOf(parsed(edit.CopyExpr(forEach, inner...))); isObject && isSwitch && uses == nil {
		p.Text = bracketed(condition, conditional+1) + " ? " + object + " : null"
	} else if isObject {
		p.Text = "one(" + p.Text + ")"
	}
	p.Above += commentLines(m.In.File().CommentsIn(m.Block.Body), p.Text)
	return p
}

// objectOf copies the body of a block. Its own nested blocks become arguments.
func (s Subject) objectOf(body syntax.Body, path Path, inner []edit.Edit) string {
	var nested []edit.Edit
	for _, m := range body.Members() {
		if siblings, at := body.Named(m.Name), append(slices.Clip(path), m.Name); m.Block != nil && m.Range == siblings[0].Range {
			nested = append(nested, s.asArgument(siblings, at, s.schema().At(at).Kind == schema.Object, inner)...)
		} else if key := edit.KeyFor(m.Name); m.Block == nil && key != m.Name {
			nested = append(nested, edit.Replace(m.NameRange, key))
		}
	}
	return edit.Copy(body.File(), body.Block.Body, append(nested, edit.Outside(nested, inner)...)...)
}

// listOf keeps the order of the blocks. Plain ones that follow each other share a list.
func listOf(pieces []piece) string {
	var lists []piece
	for i, p := range pieces {
		if !p.IsDynamic && (i == 0 || pieces[i-1].IsDynamic) {
			lists = append(lists, piece{Text: "[\n]"})
		}
		if last := len(lists) - 1; p.IsDynamic {
			lists = append(lists, p)
		} else {
			lists[last].Text = strings.TrimSuffix(lists[last].Text, "]") + elementLines(p) + "]"
		}
	}
	if len(lists) == 1 {
		return lists[0].Text
	}
	code := "concat(\n"
	for _, list := range lists {
		code += elementLines(list)
	}
	return code + ")"
}

func elementLines(p piece) string {
	return p.Above + strings.TrimSuffix(p.Text+", "+p.Beside, " ") + "\n"
}
