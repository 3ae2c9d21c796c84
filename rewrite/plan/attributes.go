package plan

import (
	"slices"
)

// attributes returns the paths behind an update, or those that force a replacement.
func (c *change) attributes() []string {
	if c.prior.kind == kindNull && c.id.resource != "" || c.action == Destroy || c.action == Forget {
		return nil
	}
	var known, unknown []string
	if c.triggered {
		known = append(known, "lifecycle.replace_triggered_by")
	}
	for _, leaf := range changedLeaves(place{path: c.rootPath()}, c.prior, c.planned) {
		switch {
		case c.action == Replace && !c.forcedBy(leaf.steps):
		case leaf.unknown && c.action != Replace:
			unknown = append(unknown, leaf.path)
		default:
			known = append(known, leaf.path)
		}
	}
	if len(known) > 0 { // the unknown ones then mostly follow from these
		return known
	}
	for _, path := range c.replacePaths { // only a type differs, which JSON does not show
		if len(path) > 0 && !slices.Contains(unknown, path[0]) {
			unknown = append(unknown, path[0])
		}
	}
	return unknown
}

// rootPath names an output's value, which need not have attributes.
func (c *change) rootPath() string {
	if c.id.resource == "" {
		return "value"
	}
	return ""
}

// A place is a position in a value, both as it is printed and as raw keys.
type place struct {
	path  string
	steps []string
}

func (p place) child(path, key string) place {
	return place{path, append(slices.Clip(p.steps), key)}
}

func (p place) member(parent value, key string) place {
	if parent.kind == kindSequence {
		return p.child(indexPath(p.path, key), key)
	}
	return p.child(attributePath(p.path, key), key)
}

// canDescend reports whether two values can be compared member by member. The
// keys of a sensitive value are as secret as the rest, so a path stops there.
func (p place) canDescend(a, b value) bool {
	return a.kind == b.kind && a.isCollection() && (p.path == "" || !a.sensitive && !b.sensitive) &&
		(a.kind == kindMapping || len(a.members) == len(b.members))
}

type leaf struct {
	place
	unknown bool
}

func changedLeaves(at place, prior, planned value) []leaf {
	if prior.equal(planned) {
		return nil
	}
	if !at.canDescend(prior, planned) {
		return []leaf{{at, planned.kind == kindUnknown}}
	}
	var leaves []leaf
	for _, key := range memberKeys(prior, planned) {
		leaves = append(leaves, changedLeaves(at.member(planned, key), prior.members[key], planned.members[key])...)
	}
	return leaves
}

// differ compares what two plans intend for one object.
type differ struct{ first, second clock }

// transition is what one plan does to one part of an object.
type transition struct{ prior, planned value }

func (t transition) member(key string) transition {
	return transition{t.prior.members[key], t.planned.members[key]}
}

// between returns the paths at which the planned values differ.
func (d differ) between(a, b *change) []string {
	return d.walk(place{path: b.rootPath()}, transition{a.prior, a.planned}, transition{b.prior, b.planned})
}

func (d differ) walk(at place, a, b transition) []string {
	x, y := a.planned, b.planned
	switch {
	case x.equal(y):
		return nil
	case a.prior.equal(x) && b.prior.equal(y): // neither plan touches it: it changed by itself in between
		return nil
	case x.kind == kindUnknown && y.hasUnknown(), y.kind == kindUnknown && x.hasUnknown():
		return nil
	case x.kind == kindString && y.kind == kindString && d.first.relative(x.text) == d.second.relative(y.text):
		return nil
	case x.kind != y.kind || !x.isCollection() || x.kind == kindSequence && len(x.members) != len(y.members):
		return []string{at.path}
	}
	var paths []string
	for _, key := range memberKeys(x, y) {
		paths = append(paths, d.walk(at.member(y, key), a.member(key), b.member(key))...)
	}
	if len(paths) > 0 && !at.canDescend(x, y) {
		return []string{at.path}
	}
	return paths
}
