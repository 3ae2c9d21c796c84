package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Difference is a way in which the second plan departs from the first.
type Difference struct {
	Address string        // of the instance, or output.NAME; as in the second plan, if it is there
	Of      addr.Absolute // the resource or output, without keys
	// Was and Action are what the first and the second plan do. If they are the
	// same, the planned values differ.
	Was, Action Action
	Exposes     bool     // the attributes are sensitive, and would show
	Attributes  []string // the paths behind it, where the plans tell
}

// String describes the difference on one line.
func (d Difference) String() string {
	var what string
	switch {
	case d.Exposes:
		what = "a sensitive value would be printed"
	case d.Was == d.Action:
		what = fmt.Sprintf("the pending %s is different", d.Action)
	case d.Was == NoChange && d.Action == Absent:
		what = "is missing from the second plan"
	case d.Was.isIdle():
		what = string(d.Action)
	case d.Action.isIdle():
		what = fmt.Sprintf("the pending %s is gone", d.Was)
	default:
		what = fmt.Sprintf("%s instead of %s", d.Action, d.Was)
	}
	if len(d.Attributes) > 0 {
		what += " (" + strings.Join(d.Attributes, ", ") + ")"
	}
	return d.Address + ": " + what
}

func (a Action) isIdle() bool { return a == NoChange || a == Absent }

// Compare returns, ordered by address, what the fixes changed between two plans
// of one state. These do not count: changes pending in both, moves, an update of
// a moved resource that changes no value, an update that only marks values as
// sensitive, a data source in a check block, the read of one that only one
// plan declares, and the markers, updates and ignored changes in allowed.
//
// If before is nil or errored, after is judged alone. An errored after is an
// error: it omits resources, and so proves nothing.
func Compare(before, after *Plan, allowed Allowed) ([]Difference, error) {
	if after.errored {
		return nil, errors.New("the second plan ended in an error, so it is incomplete; run the plan again to see the error")
	}
	if before == nil || before.errored {
		before = &Plan{}
	}
	values := differ{before.clock, after.clock}
	var found []Difference
	pairs := match(before.changes, withRenamedOutputs(after.changes, allowed), allowed)
	for _, p := range pairs {
		if p.isIdleRead(before, after) {
			continue
		}
		d, counts := judge(p, allowed, values)
		if !counts && p.after != nil {
			d, counts = exposure(p, allowed)
		}
		if counts {
			found = append(found, d)
		}
	}
	found = append(withoutEchoes(found, pairs, allowed, values), invocationDifferences(before, after)...)
	slices.SortFunc(found, func(a, b Difference) int { return strings.Compare(a.Address, b.Address) })
	return found, nil
}

// Errored reports whether the engine failed partway through the plan.
func (p *Plan) Errored() bool { return p.errored }

func judge(p pair, allowed Allowed, values differ) (d Difference, counts bool) {
	if p.after == nil {
		d = describe(p.before, p.before.action, Absent)
		d.Attributes = p.before.attributes()
		// An idle resource cannot drop out of a plan of the same root and state.
		return d, d.Was != NoChange || d.Of.IsResource()
	}
	was, action := Absent, p.after.action
	moved := p.after.origin != p.after.address
	if p.before != nil {
		was, moved = p.before.action, p.before.address != p.after.address
	}
	if moved { // a move drops sensitive marks and types, and an update puts them back
		if action == Update && p.after.prior.equal(p.after.planned) {
			action = NoChange
		}
		if was == Update && p.before.prior.equal(p.before.planned) {
			was = NoChange
		}
	}
	if was != Update && p.after.onlyGainsMarks() {
		action = NoChange
	}
	sets, announced := allowed.Updates[p.after.id]
	var before *change
	if p.before != nil {
		before = p.before.renamedAs(p.after, allowed.Renames)
	}

	d = describe(p.after, was, action)
	switch {
	case was.isIdle() && action.isIdle():
		return d, false
	case before != nil && p.onlyIgnoredVanish(allowed, values):
		return d, false
	case announced && action == Update && (was.isIdle() || was == Update):
		d.Attributes = beyondAnnounced(before, p.after, sets, values)
		return d, len(d.Attributes) > 0
	case was == action:
		d.Attributes = values.between(before, p.after)
		if p.before.createsFirst != p.after.createsFirst {
			d.Attributes = append(d.Attributes, "lifecycle.create_before_destroy")
		}
		return d, len(d.Attributes) > 0
	case action.isIdle():
		d.Attributes = before.attributes()
		return d, true
	case was == Absent && action == Create && allowed.Creates[p.after.id]:
		return d, false
	}
	d.Attributes = p.after.attributes()
	return d, true
}

func describe(c *change, was, action Action) Difference {
	address := c.address
	if c.deposed != "" {
		address += " (deposed object " + c.deposed + ")"
	}
	return Difference{Address: address, Of: c.id, Was: was, Action: action}
}
