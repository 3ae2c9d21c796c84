package plan

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Drift is how the instances of a resource differ from their configuration.
// The paths are sorted, and none lies within another.
type Drift struct {
	// Paths are the arguments that drift. For an instance that is replaced, they
	// are only those that force it, since a replacement plans all the others
	// afresh. Ignore them and plan again to see the rest.
	Paths []addr.Path
	// Doubtful paths may only follow from another change: arguments whose value
	// is unknown until apply (timestamp(), or an attribute of something that is
	// replaced), and null against empty. Ignore them only if the resource is
	// still Changing when no Paths are left.
	Doubtful []addr.Path
	// Changing says that an instance is updated or replaced. With no paths at
	// all, the cause is not drift: a taint or a trigger, say.
	Changing bool
	// Incomplete says that the plan omits instances that the state holds, as an errored one can.
	Incomplete bool
}

// Drift returns the union of the drift of a resource's instances.
func (p *Plan) Drift(types *Types, id addr.Absolute) (Drift, error) {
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
	drift.Paths = addr.Union(drift.Paths)
	drift.Doubtful = slices.DeleteFunc(addr.Union(drift.Doubtful), func(path addr.Path) bool { return path.IsCoveredBy(drift.Paths) })
	return drift, nil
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
	at := addr.Path{{Name: name}}
	prior, planned := f.change.prior.members[name], f.change.planned.members[name]
	if f.change.action == Replace && f.change.forcedBy(at) && prior.equal(planned) {
		f.drift.Doubtful = append(f.drift.Doubtful, at) // only its type can differ
	}
	f.walk(at, s, prior, planned)
}

func (f driftFinder) walk(at addr.Path, s shape, prior, planned value) {
	replaced := f.change.action == Replace
	if s.readOnly || prior.equal(planned) || replaced && !f.change.forcedBy(at) {
		return
	}
	if s.form == formDynamic && planned.kind == kindSequence {
		s = shape{form: formList, element: &shape{form: formDynamic}}
	}
	switch {
	case planned.kind == kindUnknown:
		// What the provider may compute is the provider's doing, unless it is itself the cause.
		if !s.computed || slices.ContainsFunc(f.change.replacePaths, func(p addr.Path) bool { return len(p) == len(at) && p.Covers(at) }) {
			f.drift.Doubtful = append(f.drift.Doubtful, at)
		}
	case prior.isEmpty() && planned.isEmpty():
		f.drift.Doubtful = append(f.drift.Doubtful, at)
	case addressable(s, prior, planned):
		for _, key := range memberKeys(prior, planned) {
			f.walk(at.With(key, s.memberForm()), s.member(key), prior.members[key], planned.members[key])
		}
	case planned.hasUnknown() && len(prior.members) == len(planned.members): // a set, perhaps with computed parts
		f.drift.Doubtful = append(f.drift.Doubtful, at)
	default:
		f.drift.Paths = append(f.drift.Paths, at)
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
