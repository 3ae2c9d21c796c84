// Package plan reads plans and answers questions about them: what a fix changed,
// and what drifts. It runs nothing, reads no HCL and prints nothing. Plans hold
// secrets, so no value leaves it: only addresses, actions and attribute paths do.
package plan

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Plan is a parsed plan.
type Plan struct {
	errored     bool // the engine gave up partway, so resources may be missing
	incomplete  bool // it was told to leave resources out, or deferred some
	clock       clock
	invocations map[string]int // by the address of an action
	changes     []*change
	modules     []Module
	resources   map[addr.Absolute]*tfjson.ConfigResource
	inState     map[addr.Absolute]int     // instances in the prior state
	read        map[addr.Absolute][]value // the instances of the data sources that the plan has read
	dependsOn   map[addr.Absolute][]addr.Absolute
}

// Module is a module call in a plan's configuration.
type Module struct {
	Path addr.CallPath
	Dir  string // the source, relative to the root; "" if it, or a caller, is not local
}

// Modules returns the root and every module that it reaches, ordered by call path.
func (p *Plan) Modules() []Module { return slices.Clone(p.modules) }

// HasState reports whether the prior state holds an instance of a resource. The
// engine has carried out the plan's moves by then, so ask a plan made after a
// fix about the new address.
func (p *Plan) HasState(resource addr.Absolute) bool {
	return p.inState[resource] > 0
}

// HasAnyState reports whether the prior state holds a managed resource or an output. Its data
// sources show nothing, since the plan has just read them.
func (p *Plan) HasAnyState() bool {
	for id := range p.inState {
		if id.IsResource() {
			return true
		}
	}
	return slices.ContainsFunc(p.changes, func(c *change) bool { return c.isOutput() && c.prior.kind != kindNull })
}

// Incomplete reports whether the plan leaves resources out, as one with -target does.
func (p *Plan) Incomplete() bool { return p.incomplete }

// AsIncomplete returns a copy of the plan that is known to leave resources out.
func (p *Plan) AsIncomplete() *Plan {
	incomplete := *p
	incomplete.incomplete = true
	return &incomplete
}

// Planned returns the resources that have an instance in the plan.
func (p *Plan) Planned() map[addr.Absolute]bool {
	planned := map[addr.Absolute]bool{}
	for _, c := range p.changes {
		planned[c.id] = true
	}
	return planned
}

// Replaces reports whether the plan replaces an instance of a resource.
func (p *Plan) Replaces(resource addr.Absolute) bool { return p.does(resource, Replace) }

func (p *Plan) does(resource addr.Absolute, action Action) bool {
	return slices.ContainsFunc(p.changes, func(c *change) bool { return c.id == resource && c.action == action })
}

// Deleted returns the resources of which the plan destroys or forgets an instance, and does not replace it.
func (p *Plan) Deleted() map[addr.Absolute]bool {
	deleted := map[addr.Absolute]bool{}
	for _, c := range p.changes {
		if (c.action == Destroy || c.action == Forget) && c.deposed == "" && c.id.IsResource() {
			deleted[c.id] = true
		}
	}
	return deleted
}

// Dependencies returns the resources that the state says a resource depends on,
// at any depth and in any module.
func (p *Plan) Dependencies(resource addr.Absolute) map[addr.Absolute]bool {
	found := map[addr.Absolute]bool{}
	for queue := []addr.Absolute{resource}; len(queue) > 0; queue = queue[1:] {
		for _, dependency := range p.dependsOn[queue[0]] {
			if !found[dependency] {
				found[dependency], queue = true, append(queue, dependency)
			}
		}
	}
	return found
}

func newPlan(raw *tfjson.Plan, errored bool) *Plan {
	p := &Plan{
		errored:     errored,
		incomplete:  raw.Complete != nil && !*raw.Complete,
		dependsOn:   map[addr.Absolute][]addr.Absolute{},
		clock:       newClock(raw.Timestamp),
		changes:     changesOf(raw),
		resources:   map[addr.Absolute]*tfjson.ConfigResource{},
		invocations: map[string]int{},
		inState:     map[addr.Absolute]int{},
		read:        map[addr.Absolute][]value{},
	}
	if raw.Config != nil {
		p.addConfig(Module{Dir: "."}, raw.Config.RootModule)
		slices.SortFunc(p.modules, func(a, b Module) int { return cmp.Compare(a.Path, b.Path) })
	}
	for _, c := range p.changes {
		c.config = p.resources[c.id]
	}
	if raw.PriorState != nil && raw.PriorState.Values != nil {
		p.addState(raw.PriorState.Values.RootModule)
	}
	for _, invocation := range raw.ActionInvocations {
		if invocation != nil {
			p.invocations[invocation.Address]++
		}
	}
	p.incomplete = p.incomplete || p.leavesOutState()
	return p
}

// leavesOutState reports whether the plan does not judge every resource of the
// state by its configuration, as under -target, -refresh-only or -destroy.
func (p *Plan) leavesOutState() bool {
	planned := map[addr.Absolute]int{}
	for _, c := range p.changes {
		if c.isUnasked && p.resources[c.id] != nil {
			return true
		}
		if c.deposed == "" {
			planned[c.id]++
		}
	}
	for resource, instances := range p.inState {
		if resource.IsResource() && planned[resource] < instances {
			return true
		}
	}
	return false
}

// Declares reports whether the plan's configuration has a resource or a data source.
func (p *Plan) Declares(resource addr.Absolute) bool { return p.resources[resource] != nil }

var localSource = regexp.MustCompile(`^\.\.?([/\\]|$)`)

func (p *Plan) addConfig(m Module, config *tfjson.ConfigModule) {
	p.modules = append(p.modules, m)
	if config == nil {
		return
	}
	for _, r := range config.Resources {
		if r != nil {
			p.resources[resourceAt(string(m.Path), r.Mode, r.Type, r.Name)] = r
		}
	}
	for name, call := range config.ModuleCalls {
		if call == nil {
			continue
		}
		child := Module{Path: m.Path.Child(name)}
		if m.Dir != "" && localSource.MatchString(call.Source) {
			child.Dir = filepath.Join(m.Dir, strings.ReplaceAll(call.Source, `\`, "/"))
		}
		p.addConfig(child, call.Module)
	}
}

func (p *Plan) addState(m *tfjson.StateModule) {
	if m == nil {
		return
	}
	for _, r := range m.Resources {
		if r != nil && r.DeposedKey == "" {
			resource := resourceAt(m.Address, r.Mode, r.Type, r.Name)
			p.inState[resource]++
			if !resource.IsResource() {
				p.read[resource] = append(p.read[resource], newValue(r.AttributeValues, nil, nil))
			}
			for _, text := range r.DependsOn {
				if dependency, ok := addr.ParseAbsolute(text); ok {
					p.dependsOn[resource] = append(p.dependsOn[resource], dependency)
				}
			}
		}
	}
	for _, child := range m.ChildModules {
		p.addState(child)
	}
}

// resourceAt returns the address of a resource or a data source in a module instance.
func resourceAt(module string, mode tfjson.ResourceMode, resourceType, name string) addr.Absolute {
	resource := addr.Absolute{Call: addr.CallPath(addr.WithoutKeys(module)), Address: addr.Resource(resourceType, name)}
	if mode == tfjson.DataResourceMode {
		resource.Address = addr.Data(resourceType, name)
	}
	return resource
}

// inModuleInstance spells an address as the engines do, with the keys of the modules around it.
func inModuleInstance(module string, address addr.Address) string {
	if module == "" {
		return address.String()
	}
	return module + "." + address.String()
}
