package edit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Setting is an argument or a nested block to be written, in the syntax of the file that it goes into.
type Setting struct {
	Name               string
	Text               string // the value, or the block's body with its braces
	IsBlock, IsDynamic bool
	Above              string // whole lines of comments
	Beside             string // the comment that ends its last line
	isItem             bool   // it goes into an object
}

// NewArgument takes native code, and spells it for a file. A static argument holds addresses.
func NewArgument(f *syntax.File, name, code string, static bool) Setting {
	if f.IsJSON() {
		code = jsonOf(code, static)
	}
	return Setting{Name: name, Text: code}
}

// jsonOf writes literals, lists and objects as JSON's own, and any other code as a template.
func jsonOf(code string, static bool) string {
	e, _ := syntax.Snippet(code, &syntax.Block{}) // what does not parse is passed on as it is
	elements, isList := e.List()
	items, isObject := e.Object()
	var parts []string
	switch value, isLiteral := e.Literal(); {
	case isLiteral && value.Type() == cty.String:
		return jsonString(strings.NewReplacer("${", "$${", "%{", "%%{").Replace(value.AsString()))
	case isLiteral && json.Valid([]byte(code)):
		return code
	case isList:
		for _, element := range elements {
			parts = append(parts, jsonOf(Code(element), static))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case isObject && e.ComputedKeys() == nil:
		for _, item := range items {
			parts = append(parts, jsonString(item.Name)+": "+jsonOf(Code(item.Value), static))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return jsonValue(code, static)
}

// SetValue is Set that writes a literal into JSON as JSON's own.
func SetValue(e syntax.Expr, code string) Edit {
	if isBareJSON(e) {
		code = jsonOf(code, e.Arg.IsStatic())
	}
	return Replace(e.Range(), strings.TrimSuffix(code, "\n"))
}

// Taken copies a member with its comments, as it would read with some edits.
func Taken(m syntax.Member, edits ...Edit) Setting {
	f := m.In.File()
	s := Setting{Name: m.Name, IsBlock: m.Block != nil, IsDynamic: m.IsDynamic}
	if m.Block != nil {
		s.Text = Copy(f, m.Block.Body, edits...)
	} else {
		s.Text = Copy(f, m.Value.Range(), edits...)
	}
	if whole := withComments(m); !f.IsJSON() {
		s.Above = strings.TrimRight(f.Text(f.Range(whole.Start.Byte, m.Range.Start.Byte)), " \t")
		s.Beside = strings.TrimLeft(f.Text(f.Range(m.Range.End.Byte, whole.End.Byte)), ", \t")
	}
	return s
}

// Inside returns a new block or object that holds some settings.
func Inside(f *syntax.File, name string, isBlock bool, settings ...Setting) Setting {
	var parts []string
	for _, s := range settings {
		s.isItem = !isBlock
		parts = append(parts, s.spelled(f))
	}
	if parts == nil {
		return Setting{Name: name, Text: "{}", IsBlock: isBlock && !f.IsJSON()}
	}
	if f.IsJSON() {
		return Setting{Name: name, Text: "{ " + strings.Join(parts, ", ") + " }"}
	}
	return Setting{Name: name, Text: "{\n" + strings.Join(parts, "") + "}", IsBlock: isBlock}
}

func (s Setting) spelled(f *syntax.File) string {
	if f.IsJSON() {
		return jsonString(s.Name) + ": " + s.Text
	}
	header := s.Name + " = "
	switch {
	case s.isItem, !hclsyntax.ValidIdentifier(s.Name) && !s.IsBlock:
		header = KeyFor(s.Name) + " = "
	case s.IsDynamic:
		header = `dynamic "` + s.Name + `" `
	case s.IsBlock:
		header = s.Name + " "
	}
	return s.Above + strings.TrimSuffix(header+strings.TrimSuffix(s.Text, "\n")+" "+s.Beside, " ") + "\n"
}

// KeyFor spells a name as the key of an object, where a bare for would start a loop.
func KeyFor(name string) string {
	if hclsyntax.ValidIdentifier(name) && name != "for" {
		return name
	}
	return Quoted(name)
}

// RenameMember changes the name of an argument, a block or an attribute, in the form that it has.
func RenameMember(m syntax.Member, name string) Edit {
	if f := m.In.File(); !f.IsJSON() && m.In.Block == nil && KeyFor(name) != name {
		return Replace(m.NameRange, Quoted(name))
	}
	return Relabel(m.In.File(), m.NameRange, name)
}

// withComments widens a member that has its lines to itself by the comments that describe it. A comment
// above an argument that others follow at once may be about them all, and is not its own.
func withComments(m syntax.Member) hcl.Range {
	f, start, end := m.In.File(), m.Range.Start.Byte, m.Range.End.Byte
	if f.IsJSON() || !startsLine(f.Src, start) {
		return m.Range
	}
	lineEnd := afterLine(f.Src, end)
	if rest := bytes.TrimLeft(f.Src[end:lineEnd], ", \t"); isLineComment(rest) {
		end += len(bytes.TrimRight(f.Src[end:lineEnd], "\r\n"))
	}
	below := bytes.TrimSpace(f.Src[lineEnd:afterLine(f.Src, lineEnd)])
	if m.Block == nil && len(below) > 0 && below[0] != '}' && !isLineComment(below) {
		return f.Range(start, end)
	}
	for at := lineStart(f.Src, start); at > f.ContentStart(); {
		at = lineStart(f.Src, at-1)
		line := bytes.TrimSpace(f.Src[at:afterLine(f.Src, at)])
		if opens := bytes.LastIndex(f.Src[:afterLine(f.Src, at)], []byte("/*")); bytes.HasSuffix(line, []byte("*/")) && opens >= 0 && startsLine(f.Src, opens) {
			at = lineStart(f.Src, opens)
		} else if !isLineComment(line) {
			break
		}
		start = at + len(leadingSpace(f.Src[at:]))
	}
	return f.Range(start, end)
}

func isLineComment(text []byte) bool {
	return bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("//"))
}

// RemoveMember removes an argument, a block or an attribute, and the comments that describe it.
func RemoveMember(m syntax.Member) Edit { return remove(m.In.File(), withComments(m)) }

// RemoveMembers is RemoveMember for members of one file in source order. Neighbours go as one, so that no blank line is left over.
func RemoveMembers(members []syntax.Member) (edits []Edit) {
	for len(members) > 0 {
		f, at := members[0].In.File(), withComments(members[0])
		for members = members[1:]; len(members) > 0 && !f.IsJSON(); members = members[1:] {
			next := withComments(members[0])
			if members[0].In.File() != f || next.Start.Byte < at.End.Byte || !isBlank(f.Src[at.End.Byte:next.Start.Byte]) {
				break
			}
			at.End = next.End
		}
		edits = append(edits, remove(f, at))
	}
	return edits
}

// ReplaceMember puts a setting in the place of a member of a native file, and of the comments that describe it.
func ReplaceMember(m syntax.Member, s Setting) Edit {
	f, at := m.In.File(), withComments(m)
	if f.IsJSON() {
		return Replace(m.Range, s.spelled(f))
	}
	s.isItem = m.In.Block == nil
	margin := indentAt(f.Src, at.Start.Byte)
	text := strings.TrimSpace(laidOut(s.spelled(f), margin, indentUnit(m.Enclosing())))
	if b := m.In.Block; b != nil && !startsLine(f.Src, at.Start.Byte) && (s.IsBlock || strings.Contains(text, "\n")) { // one line cannot hold it
		return Replace(b.Body, "{\n"+laidOut(s.spelled(f), margin+indentUnit(b), indentUnit(b))+margin+"}")
	}
	return Replace(at, text)
}

// AddMember adds a setting to a body: an argument after those that it starts with, and a block at its end.
func AddMember(in syntax.Body, s Setting) Edit {
	f := in.File()
	if in.Block == nil && !isBareJSON(in.Object) {
		return AddItem(in.Object, KeyFor(s.Name), s.Text)
	}
	if f.IsJSON() {
		return appendJSON(f, jsonOfBody(in), s.spelled(f))
	}
	b := in.Block
	lines := laidOut(s.spelled(f), indentAt(f.Src, b.Range.Start.Byte)+indentUnit(b), indentUnit(b))
	members := in.Members()
	leading := slices.IndexFunc(append(members, syntax.Member{Block: b}), func(m syntax.Member) bool { return m.Block != nil || m.Name == "depends_on" })
	if s.IsBlock || leading == 0 || !startsLine(f.Src, members[leading-1].Range.Start.Byte) {
		return addLines(b, lines, len(members) > 0 && (s.IsBlock || leading == 0))
	}
	return insert(f, afterLine(f.Src, afterInlineComments(f.Src, members[leading-1].Range.End.Byte)), lines)
}

// AddBlocks puts blocks at the end of a native body, and takes away the member that they replace.
func AddBlocks(old syntax.Member, blocks []Setting) []Edit {
	f, b := old.In.File(), old.In.Block
	var parts []string
	for _, s := range blocks {
		parts = append(parts, s.spelled(f))
	}
	margin := indentAt(f.Src, b.Range.Start.Byte)
	lines := laidOut(strings.Join(parts, "\n"), margin+indentUnit(b), indentUnit(b))
	if !startsLine(f.Src, old.Range.Start.Byte) {
		return []Edit{Replace(b.Body, "{\n"+lines+margin+"}")}
	}
	return []Edit{RemoveMember(old), addLines(b, lines, len(old.In.Members()) > 1)}
}

func jsonOfBody(in syntax.Body) *syntax.JSON {
	if in.Block != nil {
		return in.Block.JSON
	}
	j, start := in.File().Root(), in.Object.Range().Start.Byte
	for j.Start != start {
		j = j.Members[slices.IndexFunc(j.Members, func(member *syntax.JSON) bool { return member.End > start })]
	}
	return j
}

// ResourceAfter adds a resource right after a top-level block. Blank lines part its groups of settings.
// lines is more of its body, in native syntax.
func ResourceAfter(anchor *syntax.Block, labels []string, above string, settings []Setting, lines string) Edit {
	f := anchor.File
	body := Inside(f, "", true, settings...).Text
	if f.IsJSON() {
		return addLabelledJSON(f, topOfJSON(anchor), []Block{{Kind: "resource", Labels: labels}}, []string{body})
	}
	body = strings.TrimSuffix(body, "}") + lines + "}\n"
	code := above + "resource " + Quoted(labels[0]) + " " + Quoted(labels[1]) + " " + body
	return afterBlock(anchor, "\n"+laidOut(code, indentAt(f.Src, anchor.Range.Start.Byte), indentUnit(anchor)))
}

// Lines returns a setting as lines of a native body.
func (s Setting) Lines() string { return s.spelled(&syntax.File{}) }
