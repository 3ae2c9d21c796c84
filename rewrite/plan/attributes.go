package plan

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// attributes returns the paths behind an update, or those that force a replacement.
func (c *change) attributes() []string {
	if c.prior.kind == kindNull && !c.isOutput() || c.action == Destroy || c.action == Forget {
		return nil
	}
	var known, unknown []string
	if c.triggered {
		known = append(known, "lifecycle.replace_triggered_by")
	}
	for _, leaf := range changedLeaves(c.rootPath(), c.prior, c.planned) {
		switch {
		case c.action == Replace && !c.forcedBy(leaf.path):
		case leaf.unknown && c.action != Replace:
			unknown = append(unknown, leaf.path.String())
		default:
			known = append(known, leaf.path.String())
		}
	}
	if len(known) > 0 { // the unknown ones then mostly follow from these
		return known
	}
	for _, path := range c.replacePaths { // only a type differs, which JSON does not show
		if len(path) > 0 && !slices.Contains(unknown, path[0].Name) {
			unknown = append(unknown, path[0].Name)
		}
	}
	return unknown
}

// rootPath names an output's value, which need not have attributes.
func (c *change) rootPath() addr.Path {
	if c.isOutput() {
		return addr.Path{{Name: "value"}}
	}
	return nil
}

// canDescend reports whether two values can be compared member by member. The
// keys of a sensitive value are as secret as the rest, so a path stops there.
func canDescend(at addr.Path, a, b value) bool {
	return a.kind == b.kind && a.isCollection() && (len(at) == 0 || !a.sensitive && !b.sensitive) &&
		(a.kind == kindMapping || len(a.members) == len(b.members))
}

type leaf struct {
	path    addr.Path
	unknown bool
}

func changedLeaves(at addr.Path, prior, planned value) []leaf {
	if prior.equal(planned) {
		return nil
	}
	if !canDescend(at, prior, planned) {
		return []leaf{{at, planned.kind == kindUnknown}}
	}
	var leaves []leaf
	for _, key := range memberKeys(prior, planned) {
		leaves = append(leaves, changedLeaves(planned.memberPath(at, key), prior.members[key], planned.members[key])...)
	}
	return leaves
}

// differ compares what two plans intend for one object.
type differ struct{ first, second clock }

// between returns the paths at which the planned values differ.
func (d differ) between(a, b *change) []string {
	return d.walk(b.rootPath(), part{a.prior, a.planned}, part{b.prior, b.planned})
}

func (d differ) walk(at addr.Path, a, b part) []string {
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
		return []string{at.String()}
	}
	var paths []string
	for _, key := range memberKeys(x, y) {
		paths = append(paths, d.walk(y.memberPath(at, key), a.member(key), b.member(key))...)
	}
	if len(paths) > 0 && !canDescend(at, x, y) {
		return []string{at.String()}
	}
	return paths
}
