package edit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

func jsonString(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

func jsonValue(code string, static bool) string {
	if !static {
		code = "${" + code + "}"
	}
	return jsonString(code)
}

func (a Arg) json() string {
	if a.Addresses == nil {
		return jsonValue(a.Code, a.Static)
	}
	return "[" + joinAddresses(a.Addresses, ", ", true) + "]"
}

// joinAddresses writes the elements of a list of addresses, which JSON has in quotes.
func joinAddresses(addresses []string, separator string, isJSON bool) string {
	if !isJSON {
		return strings.Join(addresses, separator)
	}
	quoted := make([]string, len(addresses))
	for i, address := range addresses {
		quoted[i] = jsonString(address)
	}
	return strings.Join(quoted, separator)
}

func (b Block) jsonBody() string {
	var members []string
	for _, arg := range b.Args {
		members = append(members, jsonString(arg.Name)+": "+arg.json())
	}
	for _, nested := range b.Blocks {
		members = append(members, jsonString(nested.Kind)+": "+nested.jsonBody())
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

// separator returns what goes between a container's members.
func separator(f *syntax.File, container *syntax.JSON) string {
	start := memberStart(container.Members[len(container.Members)-1])
	if before := bytes.TrimRight(f.Src[:start], " \t"); bytes.HasSuffix(before, []byte("\n")) {
		return ",\n" + string(f.Src[len(before):start])
	}
	return ", "
}

func memberStart(j *syntax.JSON) int {
	if j.Key != nil {
		return j.Key.Start
	}
	return j.Start
}

func appendJSON(f *syntax.File, container *syntax.JSON, members ...string) Edit {
	if len(container.Members) == 0 {
		return Edit{{at: f.Range(container.Start+1, container.Start+1), text: strings.Join(members, ", "), alone: true}}
	}
	between := separator(f, container)
	return insert(f, container.Members[len(container.Members)-1].End, between+strings.Join(members, between))
}

func addJSONMember(b *syntax.Block, object *syntax.JSON, key, value string) Edit {
	return appendJSON(b.File, object, jsonString(key)+": "+value)
}

// topOfJSON returns the object whose keys are kinds of block, of those around a block.
func topOfJSON(b *syntax.Block) *syntax.JSON {
	top := b.JSON
	for top.Parent != nil && (top.Parent.Parent != nil || top.Parent.Kind == '{') {
		top = top.Parent
	}
	return top
}

// addJSONBlocks goes down the keys that exist, and adds the rest. Blocks
// without labels go into one array.
func addJSONBlocks(anchor *syntax.Block, blocks []Block) (edit Edit) {
	f, top := anchor.File, topOfJSON(anchor)
	var bodies []string
	for _, b := range blocks {
		bodies = append(bodies, b.jsonBody())
	}
	if len(blocks[0].Labels) == 0 {
		switch existing := top.Member(blocks[0].Kind); {
		case existing != nil && existing.Kind == '[':
			return appendJSON(f, existing, bodies...)
		case existing != nil && existing.Kind == '{':
			return Replace(f.Range(existing.Start, existing.End), "["+string(f.Src[existing.Start:existing.End])+", "+strings.Join(bodies, ", ")+"]")
		}
		between := separator(f, top)
		if len(bodies) == 1 || between == ", " {
			return addJSONMember(anchor, top, blocks[0].Kind, "["+strings.Join(bodies, ", ")+"]")
		}
		inner := between + indentUnit(anchor)
		return addJSONMember(anchor, top, blocks[0].Kind, "["+inner[1:]+strings.Join(bodies, inner)+between[1:]+"]")
	}
	return addLabelledJSON(f, top, blocks, bodies)
}

func addLabelledJSON(f *syntax.File, container *syntax.JSON, blocks []Block, bodies []string) Edit {
	members := make([]string, len(blocks))
	for i, b := range blocks {
		members[i] = jsonString(b.Labels[len(b.Labels)-1]) + ": " + bodies[i]
	}
	keys := append([]string{blocks[0].Kind}, blocks[0].Labels[:len(blocks[0].Labels)-1]...)
	for len(keys) > 0 && container.Kind == '{' && container.Member(keys[0]) != nil {
		container, keys = container.Member(keys[0]), keys[1:]
	}
	text := strings.Join(members, ", ")
	for _, key := range slices.Backward(keys) {
		text = jsonString(key) + ": { " + text + " }"
	}
	if container.Kind == '[' {
		text = "{ " + text + " }"
	}
	edit := appendJSON(f, container, text)
	edit[0].alone = edit[0].alone || len(keys) > 0 // or the key would be added twice
	return edit
}

// separateJSONKey splits an object in two when a new key would repeat one that
// it has. HCL reads a repeated key, but other JSON tools drop one of them.
func separateJSONKey(b *syntax.Block, key string) (edit Edit) {
	renamed := b.JSON
	for renamed != nil && (renamed.Key == nil || renamed.Key.Start != b.LabelRanges[0].Start.Byte) {
		renamed = renamed.Parent
	}
	if renamed == nil || renamed.Parent.Member(key) == nil {
		return nil
	}
	f, object := b.File, renamed.Parent
	later := max(slices.Index(object.Members, renamed), slices.Index(object.Members, object.Member(key)))
	gap := f.Range(object.Members[later-1].End, memberStart(object.Members[later]))
	edit = Replace(gap, " }"+strings.Replace(f.Text(gap), ",", ", {", 1))
	if object.Parent.Kind != '[' {
		edit = slices.Concat(edit, Replace(f.Range(object.Start, object.Start+1), "[{"), Replace(f.Range(object.End-1, object.End), "}]"))
	}
	return edit
}

// removeJSON removes the member that ends where a range does, and every key
// that only led to it.
func removeJSON(f *syntax.File, at hcl.Range) Edit {
	member := f.Root()
	for member.End != at.End.Byte {
		member = member.Members[slices.IndexFunc(member.Members, func(j *syntax.JSON) bool { return j.End >= at.End.Byte })]
	}
	for member.Key == nil || member.Key.Start != at.Start.Byte {
		if len(member.Parent.Members) > 1 || member.Parent.Parent == nil {
			break
		}
		member = member.Parent
	}
	siblings := member.Parent.Members
	switch i := slices.Index(siblings, member); {
	case len(siblings) == 1:
		return Replace(f.Range(member.Parent.Start+1, member.Parent.End-1), "")
	case i == len(siblings)-1:
		return Replace(f.Range(siblings[i-1].End, member.End), "")
	default:
		return Replace(f.Range(memberStart(member), memberStart(siblings[i+1])), "")
	}
}

// nativeCode translates a JSON value.
func nativeCode(e syntax.Expr) string {
	var parts []string
	if items, ok := e.Object(); ok {
		for _, item := range items {
			parts = append(parts, "("+Code(item.Key.Children()[0])+") = "+Code(item.Value))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	if elements, ok := e.List(); ok {
		for _, element := range elements {
			parts = append(parts, Code(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	var template string
	if json.Unmarshal([]byte(e.Text()), &template) == nil && strings.Contains(template, "{") {
		return "chomp(<<END_OF_TEMPLATE\n" + template + "\nEND_OF_TEMPLATE\n)" // needs no escapes
	}
	return e.Text()
}
