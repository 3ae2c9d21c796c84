package plan

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// part is a place in an object, as one plan has it before and after its change.
type part struct{ prior, planned value }

// member hands a mark down to everything inside.
func (p part) member(key string) part {
	inner := part{p.prior.members[key], p.planned.members[key]}
	inner.prior.sensitive = inner.prior.sensitive || p.prior.sensitive
	inner.planned.sensitive = inner.planned.sensitive || p.planned.sensitive
	return inner
}

func (v value) isScalar() bool { return v.kind == kindString || v.kind == kindLiteral }

// shows reports whether the plan, or one that follows it, would print the value.
func (p part) shows() bool {
	return !p.planned.sensitive && (p.planned.isScalar() || p.prior.isScalar() && !p.prior.sensitive)
}

// exposed returns the paths at which the first plan hides a value and the second
// does not. A path stops where the first plan's mark starts, as keys may be secret too.
func exposed(at addr.Path, first, second part) (paths []string) {
	isHidden := first.prior.sensitive || first.planned.sensitive
	if isHidden && !first.shows() && second.shows() {
		return []string{at.String()}
	}
	for _, key := range memberKeys(first.prior, first.planned) {
		paths = append(paths, exposed(first.planned.memberPath(at, key), first.member(key), second.member(key))...)
	}
	if isHidden && len(at) > 0 && paths != nil {
		return []string{at.String()}
	}
	return paths
}

// hidden returns the paths of the marked parts of a value.
func hidden(at addr.Path, v value) (paths []string) {
	if v.sensitive {
		return []string{at.String()}
	}
	for _, key := range memberKeys(v, v) {
		paths = append(paths, hidden(v.memberPath(at, key), v.members[key])...)
	}
	return paths
}

// exposure returns the difference, if there is one, by which a secret of an object would show.
func exposure(p pair, allowed Allowed) (d Difference, counts bool) {
	if p.before == nil || p.after == nil {
		return d, false
	}
	before := p.before.renamedAs(p.after, allowed.Renames)
	d = describe(p.after, before.action, p.after.action)
	d.Exposes = true
	d.Attributes = exposed(p.after.rootPath(), part{before.prior, before.planned}, part{p.after.prior, p.after.planned})
	isDestroyed := p.after.action == Replace || p.after.action == Destroy
	if d.Attributes == nil && isDestroyed && allowed.PrintsAtDestroy[p.after.id] {
		d.Attributes = hidden(nil, before.prior)
	}
	return d, d.Attributes != nil
}

// onlyGainsMarks reports whether an update does nothing but mark values as sensitive.
func (c *change) onlyGainsMarks() bool {
	return c.action == Update && c.prior.equal(c.planned) && !slices.Equal(hidden(nil, c.prior), hidden(nil, c.planned))
}
