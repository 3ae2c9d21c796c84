package plan

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tfmend/tfmend/rewrite/addr"
)

type kind int

const (
	kindNull kind = iota
	kindUnknown
	kindString
	kindLiteral  // a number or a bool
	kindMapping  // an object or a map: JSON does not tell
	kindSequence // a list, a tuple or a set
)

// value is a plan's value joined with its masks for unknown and sensitive parts.
// The zero value is null, so a missing member reads as null.
type value struct {
	kind      kind
	sensitive bool
	text      string
	members   map[string]value // a sequence's are keyed by index
}

// newValue converts terraform-json's untyped trees, which go no further than here.
func newValue(raw, unknown, sensitive any) value {
	v := value{sensitive: sensitive == true}
	if unknown == true {
		v.kind = kindUnknown
		return v
	}
	switch raw := raw.(type) {
	case nil:
		return v
	case string:
		v.kind, v.text = kindString, raw
		return v
	case map[string]any:
		v.kind = kindMapping
	case []any:
		v.kind = kindSequence
	default:
		v.kind, v.text = kindLiteral, fmt.Sprint(raw)
		return v
	}
	known, unknowns, sensitives := rawMembers(raw), rawMembers(unknown), rawMembers(sensitive)
	v.members = make(map[string]value, len(known))
	for key, member := range known {
		v.members[key] = newValue(member, unknowns[key], sensitives[key])
	}
	for key, mask := range unknowns { // a mapping leaves its unknown members out
		if _, ok := known[key]; !ok && mask == true {
			v.members[key] = newValue(nil, mask, sensitives[key])
		}
	}
	return v
}

func rawMembers(raw any) map[string]any {
	items, ok := raw.([]any)
	if !ok {
		members, _ := raw.(map[string]any)
		return members
	}
	members := make(map[string]any, len(items))
	for i, item := range items {
		members[strconv.Itoa(i)] = item
	}
	return members
}

// path reads a sequence of names and indexes, as in a plan's replace_paths.
func (v value) path() (path addr.Path) {
	for i := range len(v.members) {
		step := v.members[strconv.Itoa(i)]
		if step.kind == kindString {
			path = path.With(step.text, addr.Attribute)
		} else {
			path = path.With(step.text, addr.Index)
		}
	}
	return path
}

// memberPath returns the path of a member of the value, which lies at a path.
func (v value) memberPath(at addr.Path, key string) addr.Path {
	if v.kind == kindSequence {
		return at.With(key, addr.Index)
	}
	return at.With(key, addr.Attribute)
}

// equal takes one unknown for equal to another.
func (v value) equal(other value) bool {
	return v.kind == other.kind && v.text == other.text && maps.EqualFunc(v.members, other.members, value.equal)
}

func (v value) hasUnknown() bool {
	for _, member := range v.members {
		if member.hasUnknown() {
			return true
		}
	}
	return v.kind == kindUnknown
}

func (v value) isCollection() bool { return v.kind == kindMapping || v.kind == kindSequence }

func (v value) isEmpty() bool { return v.kind == kindNull || v.isCollection() && len(v.members) == 0 }

// memberKeys returns the sorted keys that either value has.
func memberKeys(a, b value) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a.members)), maps.Keys(b.members))
	slices.Sort(keys)
	return slices.Compact(keys)
}
