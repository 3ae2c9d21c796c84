package module

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IsMetaArgument reports whether the engine, and not the provider, defines an
// argument or a nested block of a resource.
func IsMetaArgument(name string) bool {
	return slices.Contains([]string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"}, name)
}

// WrittenArguments returns the arguments and nested blocks that a resource sets, dynamic
// ones too, in source order and without meta-arguments.
func (d *Decl) WrittenArguments() (names []string) {
	for _, b := range d.All {
		starts := map[string]int{}
		var own []string
		add := func(name string, start int) {
			if !IsMetaArgument(name) && !slices.Contains(names, name) && !slices.Contains(own, name) {
				own, starts[name] = append(own, name), start
			}
		}
		for _, arg := range b.Args {
			add(arg.Name, arg.Range.Start.Byte)
		}
		for _, nested := range b.Blocks {
			if nested.Iterator() != "" {
				add(nested.Labels[0], nested.Range.Start.Byte)
			} else {
				add(nested.Kind, nested.Range.Start.Byte)
			}
		}
		slices.SortFunc(own, func(x, y string) int { return cmp.Compare(starts[x], starts[y]) })
		names = append(names, own...)
	}
	return names
}

// Bodies returns the nested blocks of a kind, with the content of the dynamic ones.
func Bodies(b *syntax.Block, kind string) (found []*syntax.Block) {
	for _, nested := range b.Blocks {
		if nested.Kind == kind {
			found = append(found, nested)
		} else if nested.Iterator() != "" && nested.Labels[0] == kind {
			found = append(found, nested.Nested("content")...)
		}
	}
	return found
}

// Setting returns what a resource writes at a path, after all overrides.
func (d *Decl) Setting(path addr.Path) Setting {
	for _, b := range slices.Backward(d.All) {
		if b.Arg(path[0].Name) != nil || Bodies(b, path[0].Name) != nil {
			return settingIn(b, path, 0)
		}
	}
	return Setting{}
}

// Setting is the argument or the nested block that a path leads to. The zero Setting is nothing.
type Setting struct {
	Value syntax.Expr   // of an argument
	Depth int           // how many steps lead to the argument; the others select from its value
	Block *syntax.Block // the nested block, or the content of a dynamic one
}

// Exists reports whether something is written.
func (s Setting) Exists() bool { return s.Value.Exists() || s.Block != nil }

func settingIn(b *syntax.Block, path addr.Path, depth int) Setting {
	if depth == len(path) {
		return Setting{Block: b}
	}
	if value := b.Get(path[depth].Name); value.Exists() {
		return Setting{Value: value, Depth: depth + 1}
	}
	bodies, index := Bodies(b, path[depth].Name), 0
	depth++
	if depth < len(path) && path[depth].Form == addr.Index {
		index, _ = strconv.Atoi(path[depth].Name) // an Index holds digits
		depth++
	}
	switch {
	case index < len(bodies):
		return settingIn(bodies[index], path, depth)
	case len(bodies) > 0 && bodies[len(bodies)-1].Kind == "content": // it may stand for any number of blocks
		return settingIn(bodies[len(bodies)-1], path, depth)
	}
	return Setting{}
}

// ValueAt returns the value of the argument at a path through nested blocks, such as spec[0].replicas.
// JSON writes those blocks as objects, alone or in a list.
func (d *Decl) ValueAt(path addr.Path) syntax.Expr {
	setting := d.Setting(path)
	value := setting.Value
	for _, step := range path[setting.Depth:] {
		elements, isList := value.List()
		index, _ := strconv.Atoi(step.Name)
		switch {
		case step.Form != addr.Index:
			value = value.Field(step.Name)
		case index < len(elements):
			value = elements[index]
		case isList || index > 0:
			return syntax.Expr{}
		}
	}
	return value
}
