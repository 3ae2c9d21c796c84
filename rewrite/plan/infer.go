package plan

import (
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Expected says which fixes may lie between two plans that were made elsewhere.
type Expected struct {
	FromType, ToType string // of a move across types
	Renames          []addr.Rename
	MarkerType       string
}

// Infer stands in for what the fixes announce when there are only the plans. A
// resource that is new to the configuration is the successor of one that left
// it, or else, if it has no provisioners, a marker. No update is ever inferred.
func Infer(before, after *Plan, expected Expected) Allowed {
	if before == nil {
		before = &Plan{}
	}
	allowed := NewAllowed()
	allowed.Renames = expected.Renames
	predecessors := inferMoves(before, after, expected)
	for resource, config := range after.resources {
		if from, moved := predecessors[resource]; moved {
			allowed.Origins[resource] = []addr.Address{from}
		} else if before.resources[resource] == nil && resource.IsResourceOf(expected.MarkerType) && len(config.Provisioners) == 0 {
			allowed.Creates[resource] = true
		}
	}
	return allowed
}

// inferMoves returns the former address of each resource that has one.
func inferMoves(before, after *Plan, expected Expected) map[addr.Absolute]addr.Address {
	former := map[addr.Absolute]addr.Address{}
	succeeded := map[addr.Absolute]bool{}
	link := func(from, to addr.Absolute) {
		left := from.IsResourceOf(expected.FromType) && before.resources[from] != nil && after.resources[from] == nil
		arrived := to.IsResourceOf(expected.ToType) && before.resources[to] == nil
		if left && arrived && from.Call == to.Call && !succeeded[from] && !former[to].Exists() {
			former[to], succeeded[from] = from.Address, true
		}
	}
	// The evidence, strongest first: the state, the name, the planned values.
	var gone, added []*change
	for _, p := range match(before.changes, after.changes, Allowed{}) {
		switch {
		case p.before != nil && p.after != nil:
			link(p.before.id, p.after.id)
		case p.before != nil && p.before.id.IsResourceOf(expected.FromType):
			gone = append(gone, p.before)
		case p.after != nil && p.after.id.IsResourceOf(expected.ToType):
			added = append(added, p.after)
		}
	}
	for _, c := range added {
		link(addr.Absolute{Call: c.id.Call, Address: addr.Resource(expected.FromType, c.id.Name)}, c.id)
	}
	values, alike := differ{before.clock, after.clock}, map[likeness][]*change{}
	for _, c := range added {
		key := values.likenessOf(after, c)
		alike[key] = append(alike[key], c)
	}
	successor := &change{id: addr.Absolute{Address: addr.Resource(expected.ToType, "")}}
	for _, old := range gone {
		old = old.renamedAs(successor, expected.Renames)
		key := values.likenessOf(before, old)
		for len(alike[key]) > 0 && former[alike[key][0].id].Exists() {
			alike[key] = alike[key][1:]
		}
		for _, c := range alike[key][:min(len(alike[key]), maxCandidates)] {
			if !succeeded[old.id] && len(values.between(old, c)) == 0 {
				link(old.id, c.id)
			}
		}
	}
	return former
}

// maxCandidates keeps the search linear where unknown values make thousands alike. A resource that it misses shows as a difference.
const maxCandidates = 50

// likeness is what an instance must share with its successor.
type likeness struct {
	place        string // its module and its key
	provisioners int
	values       string
}

func (d differ) likenessOf(p *Plan, c *change) likeness {
	var values strings.Builder
	for _, name := range memberKeys(c.planned, value{}) {
		// terraform_data has attributes that null_resource lacks, and they are null or unknown.
		if member := c.planned.members[name]; member.kind != kindNull && !member.hasUnknown() {
			d.writeLeaves(&values, name, member)
		}
	}
	return likeness{c.addressAs(addr.Address{}), provisioners(p, c.id), values.String()}
}

// writeLeaves leaves out what may hold the time of a plan.
func (d differ) writeLeaves(out *strings.Builder, name string, v value) {
	if v.text != "" && d.first.relative(v.text) == v.text && d.second.relative(v.text) == v.text {
		out.WriteString(name + "=" + v.text + "\n")
	}
	for _, key := range memberKeys(v, value{}) {
		d.writeLeaves(out, key, v.members[key])
	}
}

func provisioners(p *Plan, resource addr.Absolute) int {
	if config := p.resources[resource]; config != nil {
		return len(config.Provisioners)
	}
	return 0
}
