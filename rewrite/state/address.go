package state

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// key tells the instances of a resource or a module call apart. The zero key is none.
type key struct {
	kind keyKind
	text string
}

type keyKind int

const (
	noKey keyKind = iota
	numberKey
	stringKey
)

func (k key) String() string {
	switch k.kind {
	case numberKey:
		return "[" + k.text + "]"
	case stringKey:
		return "[" + string(hclwrite.TokensForValue(cty.StringVal(k.text)).Bytes()) + "]"
	}
	return ""
}

// call is one instance of a module call.
type call struct {
	name string
	key  key
}

// address leads to an instance of a resource, with every key on the way. Without a resource, it leads to a module.
type address struct {
	calls    []call
	resource addr.Address
	key      key
}

// String spells the address as a state does.
func (a address) String() string {
	var parts []string
	for _, c := range a.calls {
		parts = append(parts, addr.Module(c.name).String()+c.key.String())
	}
	if a.resource.Exists() {
		parts = append(parts, a.resource.String()+a.key.String())
	}
	return strings.Join(parts, ".")
}

// absolute drops the keys, which may be secret.
func (a address) absolute() addr.Absolute {
	return addr.Absolute{Call: pathOf(a.calls), Address: a.resource}
}

func pathOf(calls []call) (path addr.CallPath) {
	for _, c := range calls {
		path = path.Child(c.name)
	}
	return path
}

// parseAddress takes "" for the root module.
func parseAddress(text string) (address, bool) {
	if text == "" {
		return address{}, true
	}
	traversal, faults := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if faults.HasErrors() {
		return address{}, false
	}
	return addressOf(traversal)
}

// addressOf reads the address of a module or a managed resource.
func addressOf(traversal hcl.Traversal) (a address, ok bool) {
	var words []call
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			words = append(words, call{name: step.Name})
		case hcl.TraverseAttr:
			words = append(words, call{name: step.Name})
		case hcl.TraverseIndex:
			switch step.Key.Type() {
			case cty.String:
				words[len(words)-1].key = key{stringKey, step.Key.AsString()}
			case cty.Number:
				words[len(words)-1].key = key{numberKey, step.Key.AsBigFloat().Text('f', -1)}
			default:
				return address{}, false
			}
		}
	}
	for ; len(words) >= 2 && words[0].name == "module"; words = words[2:] {
		a.calls = append(a.calls, words[1])
	}
	if len(words) == 2 {
		a.resource, a.key = addr.Resource(words[0].name, words[1].name), words[1].key
	}
	return a, len(words) == 0 || len(words) == 2
}
