// Package state converts a pulled state to the addresses and the type that the code has moved
// its null_resources to. It runs nothing, and no error of it holds a value or an instance key of the state.
package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

const (
	formatVersion   = 4
	builtInProvider = `provider["terraform.io/builtin/terraform"]`
)

// errFormat has no cause, which could quote a secret.
var errFormat = errors.New("the input is not a state in format 4. Give it the output of `state pull`")

// object keeps every member of a JSON object, so that those which tfmend does not know are passed on as they are.
type object map[string]json.RawMessage

// resource is an entry of a state's resources.
type resource struct {
	members   object
	address   address // without a key
	isManaged bool
	instances []object
}

// Result is a converted state.
type Result struct {
	State     []byte
	Converted int             // instances
	Left      []addr.Absolute // the null_resources that the code has not moved
}

// Convert returns a state in which each null_resource that the code has moved is a terraform_data.
// A state that has none comes back as it is.
func Convert(pulled []byte, code Code) (Result, error) {
	var file object
	var version, serial uint64
	var entries []object
	if err := errors.Join(json.Unmarshal(pulled, &file), file.get("version", &version), file.get("serial", &serial), file.get("resources", &entries)); err != nil ||
		version != formatVersion || file["serial"] == nil || file["lineage"] == nil {
		return Result{}, errFormat
	}
	c := &conversion{moves: newMoves(code), byAddress: map[string]*resource{}, successors: map[string][]string{}}
	for _, entry := range entries {
		r, err := readResource(entry)
		if err != nil {
			return Result{}, err
		}
		c.resources = append(c.resources, r)
		if r.isManaged {
			c.byAddress[r.address.String()] = r
		}
	}
	if err := c.run(); err != nil {
		return Result{}, err
	}
	if c.result.Converted == 0 {
		c.result.State = pulled
		return c.result, nil
	}
	entries = nil
	for _, r := range c.resources {
		r.members["instances"] = encode(r.instances)
		entries = append(entries, r.members)
	}
	file["resources"], file["serial"] = encode(entries), encode(serial+1)
	if err := c.dropCheckResults(file); err != nil {
		return Result{}, err
	}
	var out bytes.Buffer
	err := json.Indent(&out, encode(file), "", "  ")
	c.result.State = out.Bytes()
	return c.result, err
}

func readResource(members object) (*resource, error) {
	r := &resource{members: members}
	var module, mode, resourceType, name string
	if errors.Join(members.get("module", &module), members.get("mode", &mode), members.get("type", &resourceType),
		members.get("name", &name), members.get("instances", &r.instances)) != nil || resourceType == "" || name == "" ||
		slices.ContainsFunc(r.instances, func(instance object) bool { return instance == nil }) {
		return nil, errFormat
	}
	calls, ok := parseAddress(module)
	if !ok || calls.resource.Exists() {
		return nil, errFormat
	}
	r.address, r.isManaged = address{calls: calls.calls, resource: addr.Resource(resourceType, name)}, mode == "managed"
	return r, nil
}

// conversion is the work on one state.
type conversion struct {
	moves      *moves
	resources  []*resource
	byAddress  map[string]*resource
	successors map[string][]string // what a dependency on a resource becomes
	result     Result
}

func (c *conversion) run() error {
	emptied := map[*resource]bool{}
	for _, r := range slices.Clone(c.resources) {
		if !r.isManaged || r.address.resource.Type != oldType || len(r.instances) == 0 {
			continue
		}
		if err := c.convert(r); err != nil {
			return fmt.Errorf("%s: %w", r.address.absolute(), err)
		}
		emptied[r] = len(r.instances) == 0
	}
	c.resources = slices.DeleteFunc(c.resources, func(r *resource) bool { return emptied[r] })
	for _, r := range c.resources {
		for _, instance := range r.instances {
			if err := c.renameDependencies(instance); err != nil {
				return err
			}
		}
	}
	return c.moves.fault()
}

// convert takes from a resource the instances that have moved.
func (c *conversion) convert(r *resource) error {
	var left []object
	var arrivals []arrival
	for _, instance := range r.instances {
		from := r.address
		var err error
		if from.key, err = keyIn(instance); err != nil {
			return err
		}
		to, err := c.destination(from)
		if err != nil {
			return err
		}
		c.follows(from.absolute(), to.absolute())
		if to.resource.Type != newType {
			left = append(left, instance)
			continue
		}
		if err := convertInstance(instance, to.key); err != nil {
			return err
		}
		arrivals = append(arrivals, arrival{to, instance})
	}
	if r.instances = left; left != nil && !slices.Contains(c.result.Left, r.address.absolute()) {
		c.result.Left = append(c.result.Left, r.address.absolute())
	}
	return c.place(arrivals)
}

// destination returns where to store an instance, which is where it is if the code has not given it the new type.
func (c *conversion) destination(from address) (address, error) {
	way := c.moves.follow(from)
	switch {
	case way.end.resource.Type != newType:
		return from, nil
	case !way.changesModule:
		// The engine moves a module only to an address that holds nothing, so that move is left to it.
		way.end.calls = from.calls
	case slices.ContainsFunc(c.resources, func(r *resource) bool { return c.moves.follow(r.address).movesModule }):
		return from, errors.New("it moves to another module while the move of a whole module is pending. Make those moves with `state mv`, and pull the state again")
	}
	return way.end, nil
}

func (c *conversion) follows(from, to addr.Absolute) {
	if known := c.successors[from.String()]; !slices.Contains(known, to.String()) {
		c.successors[from.String()] = append(known, to.String())
	}
}

// arrival is a converted instance with its new address.
type arrival struct {
	address  address
	instance object
}

// place adds instances to the resources at their addresses, and makes those that are new.
func (c *conversion) place(arrivals []arrival) error {
	type slot struct {
		*resource
		key     key
		deposed string
	}
	taken, seen := map[slot]bool{}, map[*resource]bool{}
	for _, a := range arrivals {
		r := c.resourceAt(address{calls: a.address.calls, resource: a.address.resource})
		if !seen[r] {
			seen[r] = true
			for _, instance := range r.instances {
				key, err := keyIn(instance)
				if err != nil {
					return err
				}
				taken[slot{r, key, string(instance["deposed"])}] = true
			}
		}
		at := slot{r, a.address.key, string(a.instance["deposed"])}
		if taken[at] {
			return fmt.Errorf("the state already holds an instance at its new address, %s. Remove one of the two with `state rm`, and pull the state again", a.address.absolute())
		}
		taken[at], r.instances = true, append(r.instances, a.instance)
		c.result.Converted++
	}
	return nil
}

func (c *conversion) resourceAt(at address) *resource {
	r := c.byAddress[at.String()]
	if r == nil {
		r = &resource{address: at, isManaged: true, members: object{
			"mode": encode("managed"), "type": encode(newType), "name": encode(at.resource.Name), "provider": encode(builtInProvider),
		}}
		if len(at.calls) > 0 {
			r.members["module"] = encode(address{calls: at.calls}.String())
		}
		c.byAddress[at.String()], c.resources = r, append(c.resources, r)
	}
	return r
}

// renameDependencies keeps the order in which the engine destroys what the code no longer has.
func (c *conversion) renameDependencies(instance object) error {
	var before []string
	if instance.get("dependencies", &before) != nil {
		return errFormat
	}
	after := map[string]bool{}
	for _, dependency := range before {
		for _, successor := range c.successorsOf(dependency) {
			after[successor] = true
		}
	}
	if len(before) > 0 {
		instance["dependencies"] = encode(slices.Sorted(maps.Keys(after)))
	}
	return nil
}

// successorsOf also answers for a resource that has no instances, and so is not in the state.
func (c *conversion) successorsOf(resource string) []string {
	if c.successors[resource] == nil {
		c.successors[resource] = []string{resource}
		if from, ok := parseAddress(resource); ok && from.resource.IsResourceOf(oldType) {
			if to, err := c.destination(from); err == nil {
				c.successors[resource] = []string{to.absolute().String()}
			}
		}
	}
	return c.successors[resource]
}

// dropCheckResults drops the results of the old resources' conditions. The next apply records the new ones.
func (c *conversion) dropCheckResults(file object) error {
	var results []object
	if file.get("check_results", &results) != nil {
		return errFormat
	}
	if results != nil {
		file["check_results"] = encode(slices.DeleteFunc(results, func(result object) bool {
			var of string
			return result.get("config_addr", &of) == nil && !slices.Contains(c.successorsOf(of), of)
		}))
	}
	return nil
}

// get leaves into as it is if there is no such member.
func (o object) get(name string, into any) error {
	if o[name] == nil {
		return nil
	}
	return json.Unmarshal(o[name], into)
}

func encode[T any](value T) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // all of it was decoded from JSON, or is text
	return out.Bytes()
}
