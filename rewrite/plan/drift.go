package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Drift is how the instances of a resource differ from their configuration.
// Paths are in ignore_changes syntax and sorted, and none lies within another.
type Drift struct {
	// Paths are the arguments that drift. For an instance that is replaced, they
	// are only those that force it, since a replacement plans all the others
	// afresh. Ignore them and plan again to see the rest.
	Paths []string
	// Doubtful paths may only follow from another change: arguments whose value
	// is unknown until apply (timestamp(), or an attribute of something that is
	// replaced), and null against empty. Ignore them only if the resource is
	// still Changing when no Paths are left.
	Doubtful []string
	// Changing says that an instance is updated or replaced. With no paths at
	// all, the cause is not drift: a taint or a trigger, say.
	Changing bool
	// Incomplete says that the plan omits instances that the state holds, as an errored one can.
	Incomplete bool
}

// Drift returns the union of the drift of a resource's instances.
func (p *Plan) Drift(types *Types, module, resource string) (Drift, error) {
	id := resourceID{module, resource}
	var drift Drift
	planned := 0
	for _, c := range p.changes {
		if c.id != id || c.deposed != "" || c.prior.kind == kindNull {
			continue
		}
		planned++
		if c.action != Update && c.action != Replace {
			continue
		}
		s, ok := types.shapeOf(c)
		if !ok {
			return Drift{}, fmt.Errorf("%s: the engine has no schema for its type; run init in the root module", c.address)
		}
		drift.Changing = true
		finder := driftFinder{change: c, drift: &drift}
		for _, name := range memberKeys(c.prior, c.planned) {
			config := p.resources[id]
			finder.argument(name, s.member(name), config != nil && config.Expressions[name] != nil)
		}
	}
	drift.Incomplete = planned < p.inState[id]
	drift.Paths = Union(drift.Paths)
	drift.Doubtful = slices.DeleteFunc(Union(drift.Doubtful), func(path string) bool { return covered(path, drift.Paths) })
	return drift, nil
}

// Union merges lists of ignore_changes paths: sorted, and without those that another covers.
func Union(lists ...[]string) []string {
	var union []string
	for _, path := range slices.Sorted(slices.Values(slices.Concat(lists...))) { // a path sorts before its parts
		if !covered(path, union) {
			union = append(union, path)
		}
	}
	return union
}

func covered(path string, by []string) bool {
	return slices.ContainsFunc(by, func(outer string) bool {
		rest, ok := strings.CutPrefix(path, outer)
		return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
	})
}

// derived are attributes that schemas call optional, though the provider works them out from others.
var derived = []string{"id", "tags_all"}

type driftFinder struct {
	change *change
	drift  *Drift
}

// argument looks at a top-level attribute, which the block may or may not set.
func (f driftFinder) argument(name string, s shape, isSet bool) {
	if s.readOnly || s.computed && !isSet && slices.Contains(derived, name) {
		return
	}
	s.computed = s.computed && !isSet
	at := place{}.child(name, name)
	prior, planned := f.change.prior.members[name], f.change.planned.members[name]
	if f.change.action == Replace && f.change.forcedBy(at.steps) && prior.equal(planned) {
		f.drift.Doubtful = append(f.drift.Doubtful, name) // only its type can differ
	}
	f.walk(at, s, prior, planned)
}

func (f driftFinder) walk(at place, s shape, prior, planned value) {
	replaced := f.change.action == Replace
	if s.readOnly || prior.equal(planned) || replaced && !f.change.forcedBy(at.steps) {
		return
	}
	if s.form == formDynamic && planned.kind == kindSequence {
		s = shape{form: formList, element: &shape{form: formDynamic}}
	}
	switch {
	case planned.kind == kindUnknown:
		// What the provider may compute is the provider's doing, unless it is itself the cause.
		if !s.computed || slices.ContainsFunc(f.change.replacePaths, func(p []string) bool { return slices.Equal(p, at.steps) }) {
			f.drift.Doubtful = append(f.drift.Doubtful, at.path)
		}
	case prior.isEmpty() && planned.isEmpty():
		f.drift.Doubtful = append(f.drift.Doubtful, at.path)
	case addressable(s, prior, planned):
		for _, key := range memberKeys(prior, planned) {
			f.walk(at.child(memberPath(at.path, s, key), key), s.member(key), prior.members[key], planned.members[key])
		}
	case planned.hasUnknown() && len(prior.members) == len(planned.members): // a set, perhaps with computed parts
		f.drift.Doubtful = append(f.drift.Doubtful, at.path)
	default:
		f.drift.Paths = append(f.drift.Paths, at.path)
	}
}

// addressable reports whether ignore_changes can name the members that differ.
// The engine can ignore a map key that one side lacks, but no other missing member.
func addressable(s shape, prior, planned value) bool {
	if prior.sensitive || planned.sensitive { // its keys must not reach the source
		return false
	}
	switch s.form {
	case formMap:
		return (prior.kind == kindMapping || prior.kind == kindNull) && (planned.kind == kindMapping || planned.kind == kindNull)
	case formList:
		return prior.kind == kindSequence && planned.kind == kindSequence && len(prior.members) == len(planned.members)
	case formObject, formDynamic:
		return prior.kind == kindMapping && planned.kind == kindMapping &&
			!slices.ContainsFunc(memberKeys(prior, planned), func(key string) bool {
				was, inPrior := prior.members[key]
				now, inPlanned := planned.members[key]
				return inPrior != inPlanned || !hclsyntax.ValidIdentifier(key) && !was.equal(now)
			})
	}
	return false
}

func memberPath(parent string, s shape, key string) string {
	switch s.form {
	case formMap:
		return keyPath(parent, key)
	case formList:
		return indexPath(parent, key)
	}
	return attributePath(parent, key)
}
