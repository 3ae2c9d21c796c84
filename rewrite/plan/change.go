package plan

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfmend/tfmend/rewrite/addr"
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
	Invoke   Action = "invoke" // an action block
	Read     Action = "read"   // a data source that is read only at apply
)

// change is a plan's entry for a resource instance or an output.
type change struct {
	id             addr.Absolute
	address        string
	origin         string // the address in the stored state, before any move
	moduleInstance string
	deposed        string
	provider       string
	config         *tfjson.ConfigResource // nil if it is not declared

	action         Action
	createsFirst   bool
	inCheck        bool // a data source in a check block, which every apply reads
	isUnasked      bool // a destroy for which the plan gives no reason, as under -destroy
	triggered      bool // replace_triggered_by has fired
	prior, planned value
	replacePaths   []addr.Path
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
			changes = append(changes, newChange(addr.Absolute{Address: addr.Output(name)}, addr.Output(name).String(), output))
		}
	}
	return changes
}

func resourceChange(rc *tfjson.ResourceChange) *change {
	c := newChange(resourceAt(rc.ModuleAddress, rc.Mode, rc.Type, rc.Name), rc.Address, rc.Change)
	c.moduleInstance, c.deposed, c.provider = rc.ModuleAddress, rc.DeposedKey, rc.ProviderName
	c.triggered = rc.ActionReason == tfjson.ActionReasonReplaceByTriggers
	c.inCheck = rc.ActionReason == "read_because_check_nested"
	c.isUnasked = c.action == Destroy && rc.ActionReason == "" && rc.DeposedKey == ""
	if rc.PreviousAddress != "" {
		c.origin = rc.PreviousAddress
	}
	return c
}

func newChange(id addr.Absolute, address string, raw *tfjson.Change) *change {
	c := &change{
		id:           id,
		address:      address,
		origin:       address,
		action:       actionOf(raw),
		createsFirst: raw.Actions.CreateBeforeDestroy(),
		prior:        newValue(raw.Before, nil, raw.BeforeSensitive),
		planned:      newValue(raw.After, raw.AfterUnknown, raw.AfterSensitive),
	}
	for _, path := range raw.ReplacePaths {
		c.replacePaths = append(c.replacePaths, newValue(path, nil, nil).path())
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
func (c *change) addressAs(resource addr.Address) string {
	key := strings.TrimPrefix(c.address, inModuleInstance(c.moduleInstance, c.id.Address))
	return inModuleInstance(c.moduleInstance, resource) + key
}

// forcedBy reports whether the attribute at a path lies on a path that forces the replacement.
func (c *change) forcedBy(at addr.Path) bool {
	return slices.ContainsFunc(c.replacePaths, func(path addr.Path) bool { return path.Covers(at) || at.Covers(path) })
}

func (c *change) isOutput() bool { return c.id.Kind == addr.KindOutput }

// renamedAs returns c with its attributes named as those of other are, which
// differs only after a move to another type.
func (c *change) renamedAs(other *change, renames []addr.Rename) *change {
	renamed := *c
	for _, rename := range renames {
		if rename.FromType != c.id.Type || rename.ToType != other.id.Type {
			continue
		}
		for _, v := range []*value{&renamed.prior, &renamed.planned} {
			if member, has := v.members[rename.From]; has {
				v.members = maps.Clone(v.members)
				v.members[rename.To] = member
				delete(v.members, rename.From)
			}
		}
	}
	return &renamed
}
