package setting

import (
	"slices"
	"strconv"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Set gives an argument a value, and makes the blocks and objects that it needs.
type Set struct {
	Path         Path
	Value        Formula
	OnlyIfAbsent bool
	Beside       Sibling
	// Numbered adds the position of the block that gets the value to a text, for names that must differ.
	Numbered bool
}

// Apply adds the edits.
func (set Set) Apply(s Subject) {
	// An override takes the place of an argument or of all blocks of a kind, but adds to lifecycle.
	holders := slices.DeleteFunc(slices.Clone(s.All), func(b *syntax.Block) bool {
		return syntax.Body{Block: b}.At(set.Path[:1]) == nil || set.Path[0] == "lifecycle" && syntax.Body{Block: b}.At(set.Path) == nil
	})
	if len(holders) == 0 {
		holders = s.All[:1]
	}
	known := len(s.Finding.Edits)
	for _, b := range holders {
		set.in(s, syntax.Body{Block: b}, 0)
	}
	if len(s.Finding.Edits) > known {
		if !set.Path.IsStatic() {
			s.requireDeclared(set.Value)
		}
		if s.Address.Kind == addr.KindModule && (set.Path[0] == "source" || set.Path[0] == "version") {
			s.Finding.NeedsInit = true
			s.Finding.Advise("A module's source or version changes. Run `init` before the next plan.")
		}
	}
}

func (set Set) code() string { return filled(set.Value.Expr, nil).code }

// in works on a body that lies some steps down the path.
func (set Set) in(s Subject, body syntax.Body, depth int) {
	members := body.Named(set.Path[depth])
	isLast := depth+1 == len(set.Path)
	if isLast && !set.Beside.isIn(body) || !isLast && members == nil && set.Beside != "" {
		return
	}
	if len(members) == 0 {
		s.add(body, set.Path[:depth:depth], set.Path[depth:len(set.Path)-1], set.setting(s, body.File()))
	}
	for i, m := range members {
		switch bodies := m.Bodies(); {
		case isLast:
			set.replace(s, m)
		case m.Block != nil, bodies != nil && isWrittenOut(m.Value) && !mayComputeKey(bodies, set.Path[depth+1]):
			for _, inner := range bodies {
				set.numbered(s, m, i, inner).in(s, inner, depth+1)
			}
		default:
			set.merge(s, m, depth+1)
		}
	}
}

// numbered returns the step for one of some blocks.
func (set Set) numbered(s Subject, m syntax.Member, index int, body syntax.Body) Set {
	text, isText := set.Value.StringLiteral()
	if !set.Numbered || !isText || body.Named(set.Path.last()) != nil {
		return set
	}
	if m.IsDynamic && (m.Block == nil || !isSwitched(m.Block)) {
		s.manual(m.NameRange, "each "+m.Name+" now needs its own "+set.Path.last()+"; set one in the dynamic block, and run again")
	}
	set.Value = Formula{parsed(edit.Quoted(text + "-" + strconv.Itoa(index+1)))}
	return set
}

func isSwitched(dynamic *syntax.Block) bool {
	_, _, isSwitch := switchOf(dynamic.Get("for_each"))
	return isSwitch
}

// isBlock reports whether the value is an object, and the provider's schema wants a block.
func (set Set) isBlock(s Subject) bool {
	_, isObject := set.Value.Object()
	return isObject && s.schema().At(set.Path).IsBlock
}

func (set Set) setting(s Subject, f *syntax.File) edit.Setting {
	if set.isBlock(s) {
		return s.blockFrom(f, set.Path, set.Value.Expr, nil)
	}
	return edit.NewArgument(f, set.Path.last(), set.code(), set.Path.IsStatic())
}

// isWrittenOut reports whether a value is an object, or a list of them, with nothing computed around it.
func isWrittenOut(e syntax.Expr) bool {
	if elements, isList := e.Inner().List(); isList {
		return !slices.ContainsFunc(elements, func(element syntax.Expr) bool { return !isWrittenOut(element) })
	}
	_, isObject := e.Object()
	return isObject
}

func mayComputeKey(bodies []syntax.Body, key string) bool {
	return slices.ContainsFunc(bodies, func(b syntax.Body) bool { return b.Object.MayComputeKey(key) })
}

func (set Set) replace(s Subject, m syntax.Member) {
	switch {
	case set.OnlyIfAbsent, m.Block != nil && set.isBlock(s) && set.code() == "{}":
	case m.Block != nil:
		s.manual(m.NameRange, set.Path.String()+" is a block here, and the rule sets an argument; change it by hand")
	case !set.isValue(m.Value):
		s.Finding.Edit(edit.SetValue(m.Value, set.code()))
	}
}

func (set Set) isValue(e syntax.Expr) bool { return isSameValue(e.Inner(), set.Value.Inner()) }

// isSameValue compares two expressions of either syntax, whatever their layout.
func isSameValue(a, b syntax.Expr) bool {
	a, b = a.Inner(), b.Inner()
	if value, isLiteral := a.Literal(); isLiteral {
		other, isLiteralToo := b.Literal()
		return isLiteralToo && value.RawEquals(other)
	}
	if items, isObject := a.Object(); isObject && a.ComputedKeys() == nil {
		others, isObjectToo := b.Object()
		return isObjectToo && len(items) == len(others) && !slices.ContainsFunc(items, func(item syntax.Item) bool {
			return !b.Field(item.Name).Exists() || !isSameValue(item.Value, b.Field(item.Name))
		})
	}
	if elements, isList := a.List(); isList {
		others, isListToo := b.List()
		return isListToo && slices.EqualFunc(elements, others, isSameValue)
	}
	return syntax.Canonical(a.Text()) == syntax.Canonical(b.Text())
}

// merge adds a key to a map that is not written out. The user's own keys win over a default.
func (set Set) merge(s Subject, m syntax.Member, depth int) {
	key, value := set.Path[depth], m.Value.Inner()
	function, args := value.Call()
	_, isLiteral := value.Literal()
	_, isList := value.List()
	switch given, isFinal := s.givenFor(value, key); {
	case given.Exists() && (set.OnlyIfAbsent || isFinal && set.isValue(given)):
		return
	case isLiteral && !value.IsNull(), isList:
		s.manual(m.Value.Range(), set.Path[:depth].String()+" is no map here, so tfmend cannot set "+key+" in it; set it by hand")
		return
	case depth+1 < len(set.Path) || s.isBlock(set.Path[:depth]):
		s.manual(m.Value.Range(), set.Path[:depth].String()+" is computed here, so tfmend cannot set "+key+" in it; set it by hand")
		return
	case value.IsNull():
		s.Finding.Edit(edit.SetValue(m.Value, set.object()))
		return
	}
	switch last := len(args) - 1; {
	case function == "merge" && last >= 0 && !set.OnlyIfAbsent && !value.IsExpanded() && isWrittenOut(args[last]) && !args[last].MayComputeKey(key):
		set.in(s, syntax.Body{Object: args[last].Inner()}, depth)
	case function == "merge" && last >= 0 && set.OnlyIfAbsent && !value.IsExpanded():
		s.Finding.Edit(edit.PrependArgument(args[0], set.object()))
	case set.OnlyIfAbsent:
		s.Finding.Edit(edit.Convert(value, "merge("+set.object()+", ", ")"))
	default:
		s.Finding.Edit(edit.Convert(value, "merge(", ", "+set.object()+")"))
	}
}

func (set Set) object() string {
	return "{ " + edit.KeyFor(set.Path.last()) + " = " + set.code() + " }"
}

// givenFor returns the last value that a map is seen to get for a key, through locals and merge.
// That is final unless something out of sight may take its place.
func (s Subject) givenFor(e syntax.Expr, key string) (given syntax.Expr, isFinal bool) {
	e = s.Pass.Flow.Definition(e)
	function, args := e.Call()
	if function != "merge" {
		_, isObject := e.Object()
		return e.Field(key), isObject && !e.MayComputeKey(key)
	}
	isFinal = true
	for _, arg := range args {
		found, isKnown := s.givenFor(arg, key)
		if found.Exists() {
			given, isFinal = found, true
		}
		isFinal = isFinal && isKnown
	}
	return given, isFinal
}

// add writes a setting some levels below a body that lies at a path, into the blocks that exist as far as they do.
func (s Subject) add(body syntax.Body, at, levels Path, setting edit.Setting) {
	if len(levels) > 0 {
		if holders := body.Named(levels[0]); holders != nil {
			for _, holder := range holders {
				for _, inner := range holder.Bodies() {
					s.add(inner, append(slices.Clip(at), levels[0]), levels[1:], setting)
				}
			}
			return
		}
	}
	if body.Block == nil && len(levels) > 0 && !body.File().IsJSON() {
		for _, name := range slices.Backward(levels) {
			setting = edit.Setting{Name: name, Text: "{ " + edit.KeyFor(setting.Name) + " = " + setting.Text + " }"}
		}
		levels = nil
	}
	s.Finding.Edit(edit.AddMember(body, s.nested(body.File(), at, levels, setting)))
}

// nested puts a setting inside new blocks or objects, which go into a body at a path.
func (s Subject) nested(f *syntax.File, at, levels Path, setting edit.Setting) edit.Setting {
	for i, name := range slices.Backward(levels) {
		setting = edit.Inside(f, name, s.isBlock(slices.Concat(at, levels[:i+1])), setting)
	}
	return setting
}

// requireDeclared makes the finding manual if a formula names something that the block cannot read.
func (s Subject) requireDeclared(fm Formula) {
	for ref := range module.References(fm.Expr) {
		isEach, isCount := ref.Address.IsBuiltIn("each"), ref.Address.IsBuiltIn("count")
		switch {
		case ref.Address.Type == Old, ref.Address.Type == New:
		case !s.Pass.Module.Declares(ref.Address), isEach && !s.Get("for_each").Exists(), isCount && !s.Get("count").Exists():
			s.manual(s.Finding.At, "the new value needs "+ref.Address.String()+", which does not exist here; declare it, and run again")
		}
	}
}
