package module

import (
	"cmp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IsMetaArgument reports whether the engine, and not the provider, defines an
// argument or a nested block of a resource.
func IsMetaArgument(name string) bool {
	return slices.Contains([]string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"}, name)
}

// Written returns the arguments and nested blocks that a resource sets, dynamic
// ones too, in source order and without meta-arguments.
func (d *Decl) Written() (names []string) {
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

// Misspelled returns the steps of a path into a value that the engine cannot
// follow in a lifecycle argument: a bracket on an object, or a dot on a map.
func (t Type) Misspelled(steps []syntax.Step) (wrong []syntax.Step) {
	for _, step := range steps {
		if t.Kind == Object && step.Bracket || t.Kind == Map && !step.Bracket {
			wrong = append(wrong, step)
		}
		t = t.Step(step)
	}
	return wrong
}

// attributesOf holds what any engine has on the two types whose schemas hardly change.
var attributesOf = map[string][]string{
	"null_resource":  {"id", "triggers"},
	"terraform_data": {"id", "input", "output", "store", "triggers_replace"},
}

// Attributes returns all that a reference can read from its subject, or nil if
// that is not known: the outputs of a local module, or the attributes of a type.
func (m *Module) Attributes(ref Ref) (names []string) {
	if call := m.Lookup(ref.Address); call != nil && call.Kind == "module" {
		m.withCallee(call, func(callee *Module) {
			for _, output := range callee.owners(callee.Blocks("output")) {
				names = append(names, output.Name())
			}
		})
		return names
	}
	return attributesOf[ref.Root()]
}
