package setting

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// ToPresence removes the argument that turned a nested block on or off, and keeps the block only while that was not false.
type ToPresence struct{ Path Path }

// Apply adds the edits.
func (t ToPresence) Apply(s Subject) {
	var off []syntax.Member
	for _, holder := range Written(s.Decl, t.Path.parent()) {
		for _, body := range holder.Bodies() {
			for _, flag := range body.Named(t.Path.last()) {
				switch code := s.condition(flag); {
				case code == "true":
					s.Finding.Edit(edit.RemoveMember(flag))
				case holder.Block == nil || flag.Block != nil:
					s.manual(flag.NameRange, "tfmend cannot make "+holder.Name+" depend on "+flag.Name+" in this form; write a dynamic block by hand")
				case code == "false":
					off = append(off, holder)
				case holder.IsDynamic:
					s.filter(holder.Block, flag)
				default:
					s.makeDynamic(holder, flag, code)
				}
			}
		}
	}
	if off != nil && len(s.All) > 1 {
		s.manual(off[0].NameRange, "an override file has a say in this block, so removing "+off[0].Name+" may bring another into force; change it by hand")
	}
	s.Finding.Edit(edit.RemoveMembers(off)...)
	s.Finding.Edit(edit.RemoveMembers(s.standIns(t.Path))...)
	s.forget(t.Path)
}

// condition returns the code that is true while a flag is on, with some edits within it.
func (s Subject) condition(flag syntax.Member, edits ...edit.Edit) string {
	if !flag.Value.Exists() {
		return ""
	}
	value := s.operandOf(flag.Value)
	if edits != nil {
		value.code = edit.CopyExpr(flag.Value, edits...)
	}
	switch {
	case value.code == "null":
		return "true"
	case value.isLiteral:
		return workedOut("tobool("+value.code+")", true)
	case value.mayBeNull:
		return "coalesce(" + value.code + ", true)"
	}
	return value.code
}

func (s Subject) makeDynamic(holder, flag syntax.Member, condition string) {
	if !isFree(holder.Name, holder.Block) {
		s.manual(holder.NameRange, "a dynamic block here would hide the name "+holder.Name+"; write it by hand, with an iterator")
	}
	dynamic := edit.Taken(holder, edit.RemoveMember(flag))
	dynamic.IsDynamic, dynamic.Above = true, dynamic.Above+ownComments(flag)
	dynamic.Text = "{\nfor_each = " + bracketed(condition, conditional+1) + " ? [1] : []\n\ncontent " + dynamic.Text + "\n}"
	s.Finding.Edit(edit.ReplaceMember(holder, dynamic))
}

// ownComments returns the comments above and beside a member, a line each.
func ownComments(m syntax.Member) string {
	taken := edit.Taken(m)
	return taken.Above + commentLines([]string{taken.Beside}, "")
}

// filter keeps those elements of a dynamic block for which the flag is on.
func (s Subject) filter(dynamic *syntax.Block, flag syntax.Member) {
	value, key, forEach := dynamic.Iterator(), dynamic.Iterator()+"_key", dynamic.Get("for_each")
	var inFlag, others []iteratorUse
	for _, use := range iteratorUses(dynamic) {
		if flag.Range.ContainsOffset(use.Range().Start.Byte) {
			inFlag = append(inFlag, use)
		} else {
			others = append(others, use)
		}
	}
	if !forEach.Exists() || usesPart(inFlag, "") {
		s.manual(flag.NameRange, flag.Name+" uses the iterator whole; read its key or its value, and run again")
		return
	}
	var edits []edit.Edit
	for _, use := range inFlag {
		edits = append(edits, use.replaced(map[string]string{"key": key, "value": value}[use.part()]))
	}
	keepsKeys := slices.ContainsFunc(others, func(use iteratorUse) bool { return use.part() != "value" })
	names := value
	if keepsKeys || usesPart(inFlag, "key") {
		names = key + ", " + value
	}
	loop, test := "for "+names+" in "+edit.Code(forEach)+" : ", " if "+s.condition(flag, edits...)
	code := "[" + loop + value + test + "]"
	if keepsKeys {
		code = "{ " + loop + key + " => " + value + test + " }"
	}
	s.Finding.Edit(edit.RemoveMember(flag))
	header := syntax.Body{Block: dynamic}.Named("for_each")[0]
	filtered := edit.Taken(header)
	filtered.Text, filtered.Above = code, filtered.Above+ownComments(flag)
	s.Finding.Edit(edit.ReplaceMember(header, filtered))
}
