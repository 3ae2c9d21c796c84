package plan

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// beyondAnnounced returns the paths at which an announced update plans other values than the first
// plan does, apart from the attributes that the fix sets. before is nil if the first plan lacks the object.
func beyondAnnounced(before, after *change, sets []addr.Path, values differ) []string {
	first := part{after.prior, after.prior}
	if before != nil {
		first = part{before.prior, before.planned}
	}
	for _, path := range sets {
		first.planned = restore(after.planned, first.planned, path)
	}
	for name, member := range after.planned.members {
		// A provider may compute its own attributes anew once an argument changes.
		if sets != nil && member.kind == kindUnknown && !after.isConfigured(name) {
			first.planned = restore(after.planned, first.planned, addr.Path{{Name: name}})
		}
	}
	return values.walk(nil, first, part{after.prior, after.planned})
}

func (c *change) isConfigured(name string) bool {
	return c.config != nil && c.config.Expressions[name] != nil
}

// isIdleRead reports whether a pair is a read that says nothing by itself. Nothing outside a check block can
// use what that reads. A data source that the fix adds or removes counts through the values of what uses it.
func (p pair) isIdleRead(before, after *Plan) bool {
	switch {
	case p.before != nil && p.before.inCheck, p.after != nil && p.after.inCheck:
		return true
	case p.after == nil:
		return p.before.action == Read && before.Declares(p.before.id) && !after.Declares(p.before.id)
	}
	return p.before == nil && p.after.action == Read && before.modules != nil && !before.Declares(p.after.id)
}

// withoutEchoes drops the outputs whose pending change shrinks because that of an ignored attribute has vanished.
func withoutEchoes(found []Difference, pairs []pair, allowed Allowed, values differ) []Difference {
	echoes := map[addr.Absolute]bool{}
	for _, p := range pairs {
		if p.before != nil && p.after != nil && p.onlyIgnoredVanish(allowed, values) {
			for _, output := range allowed.Echoes[p.after.id] {
				echoes[output] = true
			}
		}
	}
	for _, p := range pairs {
		if p.before != nil && p.after != nil && echoes[p.after.id] && onlyFallsBack(p.before.planned, part{p.after.prior, p.after.planned}) {
			found = slices.DeleteFunc(found, func(d Difference) bool { return d.Of == p.after.id && !d.Exposes })
		}
	}
	return found
}

// onlyFallsBack reports whether each part of the second plan's value is that of the first plan or of the state.
func onlyFallsBack(first value, second part) bool {
	if second.planned.equal(first) || second.planned.equal(second.prior) {
		return true
	}
	return second.planned.isCollection() && !slices.ContainsFunc(memberKeys(first, second.planned), func(key string) bool {
		return !onlyFallsBack(first.members[key], second.member(key))
	})
}

func (p pair) onlyIgnoredVanish(allowed Allowed, values differ) bool {
	return onlyIgnoredVanish(p.before.renamedAs(p.after, allowed.Renames), p.after, allowed.Ignores[p.after.id], values)
}
