package setting

import (
	"slices"
	"strconv"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// ToBlock turns an argument into a nested block, which exists only while the argument has a value.
type ToBlock struct {
	From    Path
	To      string  // beside the old one
	Content Formula // an object, from Old
	// Each makes a block of each element of a list or a map. Old then has a key and a value.
	Each bool
}

// Apply adds the edits.
func (t ToBlock) Apply(s Subject) {
	to := append(t.From.parent(), t.To)
	for _, m := range Written(s.Decl, t.From) {
		switch others := m.In.Named(t.To); {
		case m.Block != nil && m.Name == t.To:
		case m.Block != nil, m.In.Block == nil, m.In.File().IsJSON(), len(s.All) > 1:
			s.manual(m.NameRange, "tfmend makes blocks only of a plain argument, in native syntax and with no override; write "+t.To+" by hand")
		case m.Name != t.To && others != nil && s.schema().At(to).IsSingle:
			s.manual(m.NameRange, "both "+m.Name+" and "+t.To+" are set; keep one of them")
		default:
			s.requireNoCapture(t.Content, m)
			s.putBlocks(m, t.blocksOf(s, m, to))
		}
	}
	ignored, watched := s.entries(t.From)
	for _, e := range slices.Concat(ignored, watched) {
		if len(e.later) > 0 {
			s.manual(e.Range(), "this names a part of "+t.From.String()+", which "+t.To+" does not have; change it by hand")
		} else if t.To != t.From.last() {
			s.Finding.Edit(edit.Rename(e.File(), e.step, t.To))
		}
	}
	for _, read := range s.reads(t.From) {
		if t.To != t.From.last() {
			s.raiseAt(read.Expr, rewrite.GradeManual, "this still reads "+t.From.String()+"; take the value from somewhere else, and run again")
		}
	}
}

// putBlocks writes blocks at the end of the body that held an argument, with its comments.
func (s Subject) putBlocks(m syntax.Member, blocks []edit.Setting) {
	if blocks == nil {
		s.Finding.Edit(edit.RemoveMember(m))
		return
	}
	f, taken, lines := m.In.File(), edit.Taken(m), ""
	for _, b := range blocks {
		lines += b.Lines()
	}
	blocks[0].Above = taken.Above + commentLines(append(f.CommentsIn(m.Value.Range()), taken.Beside), lines)
	s.Finding.Edit(edit.AddBlocks(m, blocks)...)
}

func (t ToBlock) blocksOf(s Subject, m syntax.Member, to Path) []edit.Setting {
	f := m.In.File()
	block := func(bind binder) edit.Setting { return s.blockFrom(f, to, t.Content.Expr, bind) }
	if isUnset(m.Value) {
		return nil
	}
	if !t.Each {
		old := s.operandOf(m.Value)
		old.mayBeNull = false
		only := block(func([]syntax.Step) (operand, int) { return old, 1 })
		if condition := s.hasValue(m.Value); condition != "" {
			only = asDynamic(f, only, bracketed(condition, or)+" ? [1] : []")
		}
		return []edit.Setting{only}
	}
	if elements, areKnown := t.elementsOf(s, m.Value); areKnown {
		var blocks []edit.Setting
		for _, bind := range elements {
			blocks = append(blocks, block(bind))
		}
		return blocks
	}
	if s.Pass.MayBeNull(m.Value) {
		s.manual(m.NameRange, m.Name+" may be null, which for_each does not take; make it empty in that case, and run again")
	}
	return []edit.Setting{asDynamic(f, block(func([]syntax.Step) (operand, int) { return operand{code: t.To}, 1 }), edit.Code(m.Value))}
}

// elementsOf binds Old to each element of a list or a map that is written out, if the code shows all that the content takes from them.
func (t ToBlock) elementsOf(s Subject, collection syntax.Expr) (elements []binder, areKnown bool) {
	values, isList := collection.Inner().List()
	items, isMap := collection.Object()
	var keys []string
	for i := range values {
		keys = append(keys, strconv.Itoa(i))
	}
	for _, item := range items {
		keys, values = append(keys, edit.Quoted(item.Name)), append(values, item.Value)
	}
	for i, value := range values {
		for _, use := range t.Content.Uses() {
			if _, steps := use.Path(); len(steps) > 2 && !value.Field(steps[2].Name).Exists() {
				return nil, false
			}
		}
		elements = append(elements, func(steps []syntax.Step) (operand, int) {
			switch {
			case steps[1].Name == "key":
				return operand{code: keys[i], isLiteral: true}, 2
			case len(steps) > 2:
				return s.operandOf(value.Field(steps[2].Name)), 3
			}
			return s.operandOf(value), 2
		})
	}
	return elements, isList || isMap && collection.ComputedKeys() == nil
}

// blockFrom writes an object of a formula as the block at a path. What comes out as null is left out.
func (s Subject) blockFrom(f *syntax.File, path Path, object syntax.Expr, bind binder) edit.Setting {
	items, _ := object.Object()
	var settings []edit.Setting
	for _, item := range items {
		inner := append(slices.Clip(path), item.Name)
		if _, isObject := item.Value.Object(); isObject && s.isBlock(inner) {
			settings = append(settings, s.blockFrom(f, inner, item.Value, bind))
		} else if code := filled(item.Value, bind).code; code != "null" {
			settings = append(settings, edit.NewArgument(f, item.Name, code, false))
		}
	}
	return edit.Inside(f, path.last(), true, settings...)
}

func asDynamic(f *syntax.File, block edit.Setting, forEach string) edit.Setting {
	name := block.Name
	block.Name = "content"
	dynamic := edit.Inside(f, name, true, edit.NewArgument(f, "for_each", forEach, false), block)
	dynamic.IsDynamic = true
	return dynamic
}
