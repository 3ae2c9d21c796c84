package addr

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Form is how a step is written. In lifecycle rules, the engines tell the forms apart.
type Form int

// The forms.
const (
	Attribute Form = iota // .name
	Key                   // ["name"]
	Index                 // [0]
)

// Step is one part of a Path.
type Step struct {
	Name string // for an Index, its digits
	Form Form
}

// Path leads to a part of a resource, as an entry of ignore_changes does: tags["Team"], disk[0].size.
type Path []Step

// ParsePath reads a path in the syntax of ignore_changes.
func ParsePath(text string) (Path, bool) {
	traversal, diagnostics := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, false
	}
	return PathOf(traversal)
}

// MustParsePath is ParsePath for a path that is written in the program.
func MustParsePath(text string) Path {
	path, ok := ParsePath(text)
	if !ok {
		panic("not an attribute path: " + text)
	}
	return path
}

// PathOf converts a traversal. It fails on an index that no list can have.
func PathOf(traversal hcl.Traversal) (path Path, ok bool) {
	for _, traverser := range traversal {
		switch t := traverser.(type) {
		case hcl.TraverseRoot:
			path = append(path, Step{t.Name, Attribute})
		case hcl.TraverseAttr:
			path = append(path, Step{t.Name, Attribute})
		case hcl.TraverseIndex:
			switch {
			case t.Key.Type() == cty.String:
				path = append(path, Step{t.Key.AsString(), Key})
			case t.Key.Type() == cty.Number && t.Key.AsBigFloat().IsInt() && t.Key.AsBigFloat().MantExp(nil) <= 31:
				path = append(path, Step{t.Key.AsBigFloat().Text('f', 0), Index})
			default:
				return nil, false
			}
		}
	}
	return path, true
}

// With returns the path with one more step. A name that cannot follow a dot goes in brackets.
func (p Path) With(name string, form Form) Path {
	if form == Attribute && !hclsyntax.ValidIdentifier(name) {
		form = Key
	}
	return append(slices.Clip(p), Step{name, form})
}

// Covers reports whether p is the other path or leads to it, whichever form their keys have.
func (p Path) Covers(other Path) bool {
	return len(p) <= len(other) && slices.EqualFunc(p, other[:len(p)], func(a, b Step) bool { return a.Name == b.Name })
}

// Equal reports whether two paths are written alike.
func (p Path) Equal(other Path) bool { return slices.Equal(p, other) }

// String returns the path as valid HCL.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		switch {
		case step.Form == Key:
			text.WriteString("[" + string(hclwrite.TokensForValue(cty.StringVal(step.Name)).Bytes()) + "]")
		case step.Form == Index:
			text.WriteString("[" + step.Name + "]")
		case i == 0:
			text.WriteString(step.Name)
		default:
			text.WriteString("." + step.Name)
		}
	}
	return text.String()
}

// Union merges lists of paths: sorted, and without those that another covers.
func Union(lists ...[]Path) (union []Path) {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b Path) int { return len(a) - len(b) })
	for _, path := range all {
		if !path.IsCoveredBy(union) {
			union = append(union, path)
		}
	}
	slices.SortFunc(union, func(a, b Path) int { return strings.Compare(a.String(), b.String()) })
	return union
}

// IsCoveredBy reports whether any of the paths covers p.
func (p Path) IsCoveredBy(paths []Path) bool {
	return slices.ContainsFunc(paths, func(outer Path) bool { return outer.Covers(p) })
}
