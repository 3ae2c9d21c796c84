package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/diag"
)

// maxRepeats is how often a rule may fix one place. Another fix can give it more to do there, but not forever.
const maxRepeats = 3

// noteApplied records a fix, and reports whether it is the first of its finding. One that keeps coming
// back is a mistake in the user's rules if any of them has a part in that, and else a bug.
func (r *run) noteApplied(t Transform, item Item) (isFirst bool) {
	key := itemKey{item.ID, item.Parts.Problem}
	r.order = append(r.order, t.Name)
	r.applied[key] = append(r.applied[key], len(r.order)-1)
	turns := r.applied[key]
	if len(turns) == 1 {
		return true
	}
	var rules, names []string
	var first *Origin
	for _, other := range r.Transforms {
		if !slices.Contains(r.order[turns[len(turns)-2]:], other.Name) {
			continue
		}
		if names = append(names, other.Name); other.Rule != nil && other.Pack == "" {
			if rules = append(rules, fmt.Sprintf("%s is at %s:%d", other.Name, r.show(other.Rule.Path), other.Rule.Line)); first == nil {
				first = other.Rule
			}
		}
	}
	switch place := fmt.Sprintf("%s:%d", r.show(item.Place.Path), item.Place.Line()); {
	case len(r.result.Problems) > 0, len(turns) <= maxRepeats && (first != nil || t.Rule != nil):
	case first == nil:
		r.bug(item.Place.Path, "the fix of "+t.Name+" does not settle")
	case len(names) == 1:
		r.mistake(first, "The rule "+t.Name+" changes "+place+" again at every run. Narrow its match, or write a value that it leaves alone.")
	default:
		r.mistake(first, strings.Join(names, " and ")+" undo each other at "+place+". Narrow the match of one, or leave it out with --skip. "+strings.Join(rules, ", and ")+".")
	}
	return false
}

func (r *run) mistake(in *Origin, message string) {
	r.fail(diag.Diagnostic{Path: in.Path, Line: in.Line, Message: message})
	r.result.HasRuleMistake = true
}
