package plan

import (
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// mirrors are the maps into which providers copy the keys of another.
var mirrors = map[string][]string{
	"tags":        {"tags_all"},
	"labels":      {"effective_labels", "terraform_labels"},
	"annotations": {"effective_annotations"},
}

// onlyIgnoredVanish reports whether the second change is the first one without what it did to the ignored attributes.
func onlyIgnoredVanish(before, after *change, ignored []addr.Path, values differ) bool {
	isReplaced := before.action == Replace
	staysOrShrinks := after.action == NoChange || after.action == Update || after.action == before.action && after.createsFirst == before.createsFirst
	if len(ignored) == 0 || before.action != Update && !isReplaced || !staysOrShrinks {
		return false
	}
	rest := *before
	rest.planned = withoutChanges(before, ignored)
	if rest.planned.equal(before.planned) {
		return false
	}
	holdsIgnored := func(name string) bool {
		return slices.ContainsFunc(ignored, func(path addr.Path) bool { return path[0].Name == name })
	}
	if isReplaced && after.action != Replace {
		forces := func(l leaf) bool { return before.forcedBy(l.path) }
		if before.triggered || slices.ContainsFunc(changedLeaves(nil, rest.prior, rest.planned), forces) {
			return false
		}
	}
	for _, name := range memberKeys(rest.planned, after.planned) {
		first := part{rest.prior, rest.planned}.member(name)
		second := part{after.prior, after.planned}.member(name)
		switch {
		case first.planned.isEmpty() && second.planned.isEmpty():
		case holdsIgnored(name) && first.planned.kind == kindUnknown && second.planned.kind != kindUnknown:
			return false // more than the ignored keys may have been in it
		case !holdsIgnored(name) && first.planned.kind == kindUnknown: // the provider computes it anew with any change
		case !holdsIgnored(name) && isReplaced && after.action != Replace && second.planned.equal(second.prior): // a new object starts from defaults
		case len(values.walk(addr.Path{{Name: name}}, first, second)) > 0:
			return false
		}
	}
	return true
}

// withoutChanges returns the planned value with the prior one at some paths.
func withoutChanges(c *change, paths []addr.Path) value {
	planned := c.planned
	for _, path := range paths {
		planned = restore(c.prior, planned, path)
		for _, mirror := range mirrors[path[0].Name] {
			if _, has := planned.members[mirror]; has {
				planned = restore(c.prior, planned, slices.Concat(addr.Path{{Name: mirror}}, path[1:]))
			}
		}
	}
	return planned
}

func restore(prior, planned value, path addr.Path) value {
	if len(path) == 0 {
		return prior
	}
	if planned.kind == kindNull && prior.kind == kindMapping {
		planned = value{kind: kindMapping}
	}
	if !planned.isCollection() {
		return planned
	}
	key := path[0].Name
	members := map[string]value{}
	maps.Copy(members, planned.members)
	members[key] = restore(prior.members[key], planned.members[key], path[1:])
	if _, had := prior.members[key]; !had && members[key].kind == kindNull {
		delete(members, key)
	}
	planned.members = members
	return planned
}
