package module

import (
	"cmp"
	"slices"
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
