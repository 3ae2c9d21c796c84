// Package plan asks Terraform or OpenTofu for plans, and answers questions about
// them: what a fix changed, and what drifts. It never applies or writes state,
// reads no HCL and prints nothing. Plans hold secrets, so no value leaves it:
// only addresses, actions and attribute paths do.
//
// A module is named by its call path without instance keys, such as
// "module.a.module.b", or "" for the root. A resource is named within its
// module, such as "null_resource.deploy", and stands for all its instances.
package plan

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// Plan is a parsed plan.
type Plan struct {
	errored    bool // the engine gave up partway, so resources may be missing
	incomplete bool // it was told to leave resources out, or deferred some
	clock      clock
	changes    []*change
	modules    []Module
	resources  map[resourceID]*tfjson.ConfigResource
	inState    map[resourceID]int  // instances in the prior state
	dependsOn  map[string][]string // by the address of a resource, without keys
}

// resourceID names a resource block.
type resourceID struct{ module, resource string }

// Module is a module call in a plan's configuration.
type Module struct {
	Path string // the call path; "" for the root
	Dir  string // the source, relative to the root; "" if it, or a caller, is not local
}

// Modules returns the root and every module that it reaches, ordered by call path.
func (p *Plan) Modules() []Module { return slices.Clone(p.modules) }

// HasState reports whether the prior state holds an instance of a resource. The
// engine has carried out the plan's moves by then, so ask a plan made after a
// fix about the new address.
func (p *Plan) HasState(module, resource string) bool {
	return p.inState[resourceID{module, resource}] > 0
}

// HasAnyState reports whether the prior state holds a managed resource.
func (p *Plan) HasAnyState() bool {
	for id := range p.inState {
		if !strings.HasPrefix(id.resource, "data.") {
			return true
		}
	}
	return false
}

// Incomplete reports whether the plan leaves resources out, as one with -target does.
func (p *Plan) Incomplete() bool { return p.incomplete }

// Planned returns the resources that have an instance in the plan, as Address names them.
func (p *Plan) Planned() map[string]bool {
	planned := map[string]bool{}
	for _, c := range p.changes {
		planned[Address(c.id.module, c.id.resource)] = true
	}
	return planned
}

// Replaces reports whether the plan replaces an instance of a resource.
func (p *Plan) Replaces(module, resource string) bool {
	return slices.ContainsFunc(p.changes, func(c *change) bool { return c.id == resourceID{module, resource} && c.action == Replace })
}

// Dependencies returns the resources that the state says a resource depends on,
// at any depth and in any module, each as Address spells it.
func (p *Plan) Dependencies(module, resource string) map[string]bool {
	found := map[string]bool{}
	for queue := []string{Address(module, resource)}; len(queue) > 0; queue = queue[1:] {
		for _, dependency := range p.dependsOn[queue[0]] {
			if !found[dependency] {
				found[dependency], queue = true, append(queue, dependency)
			}
		}
	}
	return found
}

// Address returns a resource's address from the root, without instance keys.
func Address(module, resource string) string { return within(module, resource) }

func newPlan(raw *tfjson.Plan, errored bool) *Plan {
	p := &Plan{
		errored:    errored,
		incomplete: raw.Complete != nil && !*raw.Complete,
		dependsOn:  map[string][]string{},
		clock:      newClock(raw.Timestamp),
		changes:    changesOf(raw),
		resources:  map[resourceID]*tfjson.ConfigResource{},
		inState:    map[resourceID]int{},
	}
	if raw.Config != nil {
		p.addConfig(Module{Dir: "."}, raw.Config.RootModule)
		slices.SortFunc(p.modules, func(a, b Module) int { return strings.Compare(a.Path, b.Path) })
	}
	if raw.PriorState != nil && raw.PriorState.Values != nil {
		p.addState(raw.PriorState.Values.RootModule)
	}
	return p
}

var localSource = regexp.MustCompile(`^\.\.?([/\\]|$)`)

func (p *Plan) addConfig(m Module, config *tfjson.ConfigModule) {
	p.modules = append(p.modules, m)
	if config == nil {
		return
	}
	for _, r := range config.Resources {
		if r != nil {
			p.resources[resourceID{m.Path, resourceName(r.Mode, r.Type, r.Name)}] = r
		}
	}
	for name, call := range config.ModuleCalls {
		if call == nil {
			continue
		}
		child := Module{Path: within(m.Path, "module."+name)}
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
			p.inState[resourceID{withoutKeys(m.Address), resourceName(r.Mode, r.Type, r.Name)}]++
			for _, dependency := range r.DependsOn {
				p.dependsOn[withoutKeys(r.Address)] = append(p.dependsOn[withoutKeys(r.Address)], withoutKeys(dependency))
			}
		}
	}
	for _, child := range m.ChildModules {
		p.addState(child)
	}
}

var instanceKey = regexp.MustCompile(`\[("(\\.|[^"\\])*"|\d+)\]`)

func withoutKeys(address string) string { return instanceKey.ReplaceAllString(address, "") }

func within(module, address string) string {
	if module == "" {
		return address
	}
	return module + "." + address
}

func resourceName(mode tfjson.ResourceMode, resourceType, name string) string {
	if mode == tfjson.DataResourceMode {
		return "data." + resourceType + "." + name
	}
	return resourceType + "." + name
}
