package narrow

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

// subject is a resource block that is being narrowed.
type subject struct {
	transforms.Evidence
	growths     int  // how often its list has grown
	isProtected bool // by prevent_destroy, which a trial lifts
	hasState    bool // in a deployment that planned
	lacksPlan   bool // a deployment that may hold it could not be planned
}

// blockID goes by file, so that modules that share one get the same list.
type blockID struct {
	path    string
	address addr.Address
}

type subjects struct {
	byBlock map[blockID]*subject
	byDir   map[string]map[addr.Address]*subject
}

// findSubjects makes a subject of each resource that the first proposal found.
func findSubjects(proposer *propose.Proposer, first propose.Proposal) subjects {
	all := subjects{map[blockID]*subject{}, map[string]map[addr.Address]*subject{}}
	for _, result := range slices.Concat(first.Modules(), proposer.ChangedModules(first)) {
		if len(result.Items) == 0 || all.byDir[result.Dir] != nil {
			continue
		}
		all.byDir[result.Dir] = map[addr.Address]*subject{}
		for _, item := range result.Items {
			r := proposer.Deployments.Module(result.Dir).Lookup(item.Address)
			id := blockID{r.File.Path, item.Address}
			if all.byBlock[id] == nil {
				all.byBlock[id] = &subject{Evidence: transforms.Evidence{Trial: true}, isProtected: r.PreventsDestroy()}
			}
			all.byDir[result.Dir][item.Address] = all.byBlock[id]
			if !item.Applied {
				all.byBlock[id].Refusal = item.Message
			}
		}
	}
	return all
}

// in returns the subjects of some modules.
func (all subjects) in(modules []rewrite.Result) (found []*subject) {
	for _, result := range modules {
		found = slices.AppendSeq(found, maps.Values(all.byDir[result.Dir]))
	}
	return found
}

func (all subjects) anyProtectedIn(modules []rewrite.Result) bool {
	return slices.ContainsFunc(all.in(modules), func(s *subject) bool { return s.isProtected && s.Refusal == "" })
}

// doubt notes why the next plan of some modules may differ all the same.
func (all subjects) doubt(modules []rewrite.Result, why string) {
	for _, s := range all.in(modules) {
		if !slices.Contains(s.Doubts, why) {
			s.Doubts = append(s.Doubts, why)
		}
	}
}

// transform writes the lists as the evidence has them. Without evidence, a
// resource gets a trial that ignores as little as it can.
func (all subjects) transform(only addr.Address) rewrite.Transform {
	return transforms.Narrow{Resource: only, Evidence: func(r *module.Decl) transforms.Evidence {
		if s := all.byBlock[blockID{r.File.Path, r.Address}]; s != nil {
			return s.Evidence
		}
		return transforms.Evidence{Trial: true}
	}}.Transform()
}

// grow adds drift to the list, and reports whether any of it is new.
func (s *subject) grow(drift plan.Drift) bool {
	for _, paths := range [][]addr.Path{drift.Paths, drift.Doubtful} {
		if grown := addr.Union(s.Drift, paths); !slices.EqualFunc(grown, s.Drift, addr.Path.Equal) {
			s.Drift = grown
			return true
		}
	}
	return false
}

// conclude ends the trial. A resource that no state holds shows no drift, which proves nothing.
func (s *subject) conclude() {
	s.Trial = false
	switch {
	case s.Refusal != "", s.hasState:
	case len(s.Doubts) > 0:
		s.Refusal = strings.Join(s.Doubts, "; ")
	default:
		s.Refusal = "no root that was planned has a state for it, so no drift can show; apply it first, or name the attributes with `tfmend fix --keep`"
	}
}
