package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// withRenamedOutputs makes one change of the two that a plan has for an output with a new name:
// the old one goes and the new one comes. What is left to judge is whether the value is the same.
func withRenamedOutputs(changes []*change, allowed Allowed) []*change {
	changes = slices.Clone(changes)
	for to, origins := range allowed.Origins {
		gone := slices.IndexFunc(changes, func(c *change) bool {
			return c.isOutput() && c.action == Destroy && slices.Contains(origins, c.id.Address)
		})
		come := slices.IndexFunc(changes, func(c *change) bool { return c.isOutput() && c.id == to })
		if gone < 0 || come < 0 {
			continue
		}
		joined := *changes[come]
		joined.origin, joined.prior, joined.action = changes[gone].origin, changes[gone].prior, Update
		if joined.prior.equal(joined.planned) {
			joined.action = NoChange
		}
		changes[come] = &joined
		changes = slices.Delete(changes, gone, gone+1)
	}
	return changes
}

var callInstance = regexp.MustCompile(`module\.([^.\[]+)(\[("(\\.|[^"\\])*"|\d+)\])?`)

// addressInFormerCalls returns the address that an instance had before the calls around it were renamed.
func (c *change) addressInFormerCalls(allowed Allowed) string {
	var caller addr.CallPath
	former := callInstance.ReplaceAllStringFunc(c.moduleInstance, func(step string) string {
		parts := callInstance.FindStringSubmatch(step)
		names := allowed.formerNames(addr.Absolute{Call: caller, Address: addr.Module(parts[1])})
		caller = caller.Child(parts[1])
		return names[len(names)-1].String() + parts[2]
	})
	return former + strings.TrimPrefix(c.address, c.moduleInstance)
}
