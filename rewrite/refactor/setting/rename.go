package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Rename gives an argument or a nested block another name, and follows it in reads, lifecycle lists and tests.
type Rename struct {
	From  Path
	To    Path    // from the body that holds the old one
	Value Formula // the new argument, from Old
	Read  Formula // what a read becomes, from New
	// Via is an attribute of another type that the old value must be read from. Old is then that resource.
	Via    Attribute
	Beside Sibling
	Only   Side
}

// Attribute is an attribute of a type of resource, or of the data source of the same name.
type Attribute struct{ Type, Name string }

// Apply adds the edits.
func (r Rename) Apply(s Subject) {
	if r.Only != Output {
		r.inBlock(s)
	}
	if r.Only != Input {
		r.inReaders(s)
	}
}

func (r Rename) inBlock(s Subject) {
	written := slices.DeleteFunc(Written(s.Decl, r.From), func(m syntax.Member) bool { return !r.Beside.isIn(m.In) })
	if callee := s.Pass.Deployments.Callee(s.Pass.Module, s.Address); callee != nil && written != nil && len(r.From) == 1 &&
		!module.IsMetaArgument(r.To[0]) && callee.Lookup(addr.Variable(r.To[0])) == nil {
		s.manual(written[0].NameRange, "the called module has no variable "+r.To[0]+"; rename the variable with `tfmend rename`, which changes its callers too")
	}
	for _, m := range written {
		if taken := m.In.At(r.To); r.To[0] != m.Name && (taken != nil || len(r.From) == 1 && Written(s.Decl, r.To) != nil) {
			s.manual(m.NameRange, "both "+r.From.last()+" and "+r.To.String()+" are set; keep one of them")
		}
		if to := slices.Concat(r.From.parent(), r.To); m.Block != nil && len(m.In.Named(m.Name)) > 1 && s.schema().At(to).IsSingle {
			s.manual(m.NameRange, "there is more than one "+m.Name+" block, and there can be only one "+r.To.String()+"; write that by hand")
		}
		r.member(s, m)
	}
}

func (r Rename) inReaders(s Subject) {
	for _, m := range s.standIns(r.From) {
		if m.In.At(r.To) == nil {
			r.member(s, m)
		}
	}
	ignored, watched := s.entries(r.From)
	for _, e := range ignored {
		if !r.isIgnoredToo(s, e) {
			s.Finding.Edit(r.renamedStep(s, e.File(), e.step, ""))
		} else {
			s.Finding.Edit(edit.RemoveElement(e.Expr))
		}
	}
	for _, e := range watched {
		s.Finding.Edit(r.renamedStep(s, e.File(), e.step, ""))
	}
	if callee := s.Pass.Deployments.Callee(s.Pass.Module, s.Address); callee == nil || callee.Lookup(addr.Output(r.From[0])) == nil {
		for _, read := range s.reads(r.From) {
			r.read(s, read)
		}
	}
}

// isIgnoredToo reports whether the list of an entry has the new name already.
func (r Rename) isIgnoredToo(s Subject, old entry) bool {
	ignored, _ := s.entries(slices.Concat(r.From.parent(), r.To))
	return slices.ContainsFunc(ignored, func(e entry) bool { return e.Arg == old.Arg && len(e.later) == 0 })
}

// renamedStep spells the new name in the place of a step, and some code after it.
func (r Rename) renamedStep(s Subject, f *syntax.File, step syntax.Step, after string) edit.Edit {
	if len(r.To) == 1 && after == "" && (step.Bracket || syntax.Step{Name: r.To[0]}.HasDotForm()) {
		return edit.Rename(f, step, r.To[0])
	}
	code := r.stepsCode(s) + after
	if !step.Bracket && !strings.HasPrefix(f.Text(step.Range), ".") { // it starts an entry of ignore_changes
		code = strings.TrimPrefix(code, ".")
	}
	return edit.Replace(step.Range, code)
}

// stepsCode returns the steps that read the new setting from the body that held the old one.
func (r Rename) stepsCode(s Subject) (code string) {
	for i, name := range r.To {
		if (syntax.Step{Name: name}).HasDotForm() {
			code += "." + name
		} else {
			code += "[" + edit.Quoted(name) + "]"
		}
		if path := slices.Concat(r.From.parent(), r.To[:i+1]); i+1 < len(r.To) && s.isBlock(path) && s.schema().At(path).Kind != schema.Object {
			code += "[0]"
		}
	}
	return code
}

func (r Rename) member(s Subject, m syntax.Member) {
	f, name := m.In.File(), r.To.last()
	s.requireNoCapture(r.Value, m)
	var edits []edit.Edit
	takesBlock := r.Value.Exists() && (m.Block != nil || f.IsJSON() && r.readsFields() && syntax.ObjectsIn(m.Value) != nil)
	switch {
	case m.IsDynamic && (m.Block == nil || r.Value.Exists()):
		s.manual(m.NameRange, "tfmend cannot turn the dynamic block "+m.Name+" into "+r.To.String()+"; write that by hand")
		return
	case m.IsDynamic:
		edits = renamedIterator(m.Block, name)
	case r.Value.Exists() && !takesBlock:
		code := r.converted(s, m.Value)
		if code == "null" && !m.Value.IsNull() {
			s.Finding.Edit(edit.RemoveMember(m))
			return
		}
		edits = append(edits, edit.SetValue(m.Value, code))
	}
	if len(r.To) == 1 && !takesBlock {
		s.Finding.Edit(append(edits, edit.RenameMember(m, name))...)
		return
	}
	moved := edit.Taken(m, edits...)
	if takesBlock {
		moved.IsBlock, moved.Text = false, edit.NewArgument(f, name, r.fromBlock(s, m), false).Text
		if m.Block != nil && !s.isOneLine(m.Block) {
			moved.Above += commentLines(f.CommentsIn(m.Block.Body), moved.Text)
		}
	}
	moved.Name = name
	if takesBlock && moved.Text == "null" {
		s.Finding.Edit(edit.RemoveMember(m))
		return
	}
	s.move(m, r.From.parent(), r.To.parent(), moved)
}

func (s Subject) isOneLine(b *syntax.Block) bool {
	return !strings.Contains(b.File.Text(b.Range), "\n")
}

// commentLines returns those of some comments that a text lacks, a line each.
func commentLines(comments []string, text string) (lines string) {
	for _, comment := range comments {
		if !strings.Contains(text, comment) {
			lines += comment + "\n"
		}
	}
	return lines
}

// move takes a member away, and writes a setting some levels below the body that held it, which lies at a path.
func (s Subject) move(m syntax.Member, at, levels Path, moved edit.Setting) {
	if len(levels) == 0 || m.In.Named(levels[0]) == nil {
		s.Finding.Edit(edit.ReplaceMember(m, s.nested(m.In.File(), at, levels, moved)))
		return
	}
	s.Finding.Edit(edit.RemoveMember(m))
	holder := m.In.Named(levels[0])
	if bodies := holder[0].Bodies(); len(holder) > 1 || holder[0].IsDynamic || len(bodies) != 1 {
		s.manual(holder[0].NameRange, m.Name+" now belongs in "+levels[0]+", which is not one plain block here; move it by hand")
	} else {
		s.add(bodies[0], append(at, levels[0]), levels[1:], moved)
	}
}

func (r Rename) readsFields() bool {
	return slices.ContainsFunc(r.Value.Uses(), func(use syntax.Expr) bool { return use.Keyword() == "" }) && r.Via == Attribute{}
}

func (r Rename) converted(s Subject, value syntax.Expr) string {
	old := s.operandOf(value)
	if r.Via != (Attribute{}) && !value.IsNull() {
		old = r.Via.owner(s, value, r.Value)
	}
	code := r.Value.fill(func([]syntax.Step) (operand, int) { return old, 1 })
	s.requireDeclared(r.Value)
	if function, args := parsed(code).Call(); function == "one" && len(args) == 1 {
		if elements, _ := args[0].List(); len(elements) > 1 {
			s.manual(value.Range(), r.To.String()+" takes one value, and there are several here; write it by hand")
		}
	}
	return code
}

// owner returns the instance that a value is read from, which must have what a formula reads.
func (a Attribute) owner(s Subject, value syntax.Expr, fm Formula) operand {
	for _, e := range []syntax.Expr{value, s.Pass.Flow.Definition(value)} {
		ref, isRef := module.PathRef(e)
		if steps := ref.Attribute(); isRef && ref.Address.Type == a.Type && len(steps) == 1 && steps[0].Name == a.Name {
			for _, use := range fm.Uses() { // a data source may lack what its resource has
				if _, read := use.Path(); len(read) > 1 && schema.Of(ref.Address) != nil && !schema.Of(ref.Address).Attribute(read[1].Name).IsKnown {
					s.manual(value.Range(), ref.Address.String()+" has no "+read[1].Name+", so tfmend cannot tell the new value; write it by hand")
				}
			}
			return operand{code: e.File().Text(hcl.Range{Filename: e.File().Path, Start: ref.Range().Start, End: steps[0].Range.Start})}
		}
	}
	s.manual(value.Range(), "this is not the "+a.Name+" of an "+a.Type+" in this module, so tfmend cannot tell the new value; write it by hand")
	return operand{code: "null"}
}

// fromBlock fills the formula with the arguments of a nested block, all of which it must use.
func (r Rename) fromBlock(s Subject, m syntax.Member) string {
	bodies := m.Bodies()
	if len(bodies) != 1 || len(m.In.Named(m.Name)) > 1 {
		s.manual(m.NameRange, "there is more than one "+m.Name+" block, and one value cannot stand for them; write "+r.To.String()+" by hand")
		return "null"
	}
	var used []string
	for _, use := range r.Value.Uses() {
		if _, steps := use.Path(); len(steps) > 1 {
			used = append(used, steps[1].Name)
		}
	}
	for _, inner := range bodies[0].Members() {
		if inner.Name != "//" && (inner.Block != nil || !slices.Contains(used, inner.Name)) {
			s.manual(inner.NameRange, r.To.String()+" has no place for "+m.Name+"."+inner.Name+"; move or remove that first")
		}
	}
	return r.Value.fill(func(steps []syntax.Step) (operand, int) {
		if len(steps) > 1 {
			if inner := bodies[0].Named(steps[1].Name); inner != nil && inner[0].Value.Exists() {
				return s.operandOf(inner[0].Value), 2
			}
		}
		return operand{code: "null", isLiteral: true}, len(steps)
	})
}
