package plan

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// Action is what a plan does to an object. The constants are the plain cases;
// others are spelled out, such as "import and update" or "deferred create".
type Action string

// The plain actions.
const (
	NoChange Action = "no change"
	Absent   Action = "absent" // the plan does not mention the object
	Create   Action = "create"
	Update   Action = "update"
	Replace  Action = "replace"
	Destroy  Action = "destroy"
	Forget   Action = "forget"
	Import   Action = "import"
	Read     Action = "read" // a data source that is read only at apply
)

// change is a plan's entry for a resource instance or an output.
type change struct {
	id             resourceID // zero for an output
	address        string
	origin         string // the address in the stored state, before any move
	moduleInstance string
	deposed        string
	resourceType   string
	provider       string

	action         Action
	createsFirst   bool
	triggered      bool // replace_triggered_by has fired
	prior, planned value
	replacePaths   [][]string
}

func changesOf(raw *tfjson.Plan) []*change {
	var changes []*change
	for _, rc := range raw.ResourceChanges {
		if rc != nil && rc.Change != nil {
			changes = append(changes, resourceChange(rc))
		}
	}
	for _, d := range raw.DeferredChanges {
		if d != nil && d.ResourceChange != nil && d.ResourceChange.Change != nil {
			c := resourceChange(d.ResourceChange)
			c.action = "deferred " + c.action
			changes = append(changes, c)
		}
	}
	for name, output := range raw.OutputChanges {
		if output != nil {
			changes = append(changes, newChange("output."+name, output))
		}
	}
	return changes
}

func resourceChange(rc *tfjson.ResourceChange) *change {
	c := newChange(rc.Address, rc.Change)
	c.id = resourceID{withoutKeys(rc.ModuleAddress), resourceName(rc.Mode, rc.Type, rc.Name)}
	c.moduleInstance, c.deposed, c.resourceType, c.provider = rc.ModuleAddress, rc.DeposedKey, rc.Type, rc.ProviderName
	c.triggered = rc.ActionReason == tfjson.ActionReasonReplaceByTriggers
	if rc.PreviousAddress != "" {
		c.origin = rc.PreviousAddress
	}
	return c
}

func newChange(address string, raw *tfjson.Change) *change {
	c := &change{
		address:      address,
		origin:       address,
		action:       actionOf(raw),
		createsFirst: raw.Actions.CreateBeforeDestroy(),
		prior:        newValue(raw.Before, nil, raw.BeforeSensitive),
		planned:      newValue(raw.After, raw.AfterUnknown, raw.AfterSensitive),
	}
	for _, path := range raw.ReplacePaths {
		c.replacePaths = append(c.replacePaths, newValue(path, nil, nil).steps())
	}
	return c
}

func actionOf(raw *tfjson.Change) Action {
	var words []string
	if raw.Importing != nil {
		words = append(words, string(Import))
	}
	switch {
	case raw.Actions.Replace():
		words = append(words, string(Replace))
	case raw.Actions.Delete():
		words = append(words, string(Destroy))
	case !raw.Actions.NoOp():
		for _, action := range raw.Actions { // an action of a future engine still counts
			words = append(words, string(action))
		}
	}
	if len(words) == 0 {
		return NoChange
	}
	return Action(strings.Join(words, " and "))
}

// addressAs returns the address that the instance has if its resource is renamed.
func (c *change) addressAs(resource string) string {
	key := strings.TrimPrefix(c.address, within(c.moduleInstance, c.id.resource))
	return within(c.moduleInstance, resource) + key
}

// asTypeOf returns c with its values named as those of other are, which differs
// only for a null_resource that became a terraform_data.
func (c *change) asTypeOf(other *change) *change {
	if c.resourceType != "null_resource" || other.resourceType != "terraform_data" {
		return c
	}
	converted := *c
	for _, v := range []*value{&converted.prior, &converted.planned} {
		if v.kind == kindMapping {
			v.members = maps.Clone(v.members)
			v.members["triggers_replace"] = v.members["triggers"]
			delete(v.members, "triggers")
		}
	}
	return &converted
}

// forcedBy reports whether the attribute at steps lies on a path that forces the replacement.
func (c *change) forcedBy(steps []string) bool {
	for _, path := range c.replacePaths {
		if n := min(len(path), len(steps)); slices.Equal(path[:n], steps[:n]) {
			return true
		}
	}
	return false
}
