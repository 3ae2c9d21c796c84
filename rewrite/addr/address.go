// Package addr holds typed addresses and attribute paths, so that no other
// package has to split the strings that spell them.
package addr

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Kind is the sort of thing that an address names.
type Kind int

// The kinds. The zero Kind is that of the zero Address, which names nothing.
const (
	KindResource Kind = iota + 1 // a managed resource
	KindData
	KindEphemeral
	KindAction
	KindModule
	KindVariable
	KindLocal
	KindOutput
	KindBuiltIn // such as each.key, path.module and self
)

// prefixes holds the word that an address of each kind starts with, if it has one.
var prefixes = [...]string{
	KindData: "data", KindEphemeral: "ephemeral", KindAction: "action", KindModule: "module",
	KindVariable: "var", KindLocal: "local", KindOutput: "output", KindBuiltIn: "",
}

// Address names something within one module, with all its instances.
type Address struct {
	Kind Kind
	Type string // of a resource, a data source or an action; for a built-in value, its first word
	Name string
}

// The built-in values that depend on the block in which they stand.
var (
	Self       = Address{KindBuiltIn, "self", ""}
	EachKey    = Address{KindBuiltIn, "each", "key"}
	EachValue  = Address{KindBuiltIn, "each", "value"}
	CountIndex = Address{KindBuiltIn, "count", "index"}
)

// Resource returns the address of a managed resource.
func Resource(resourceType, name string) Address { return Address{KindResource, resourceType, name} }

// Data returns the address of a data source.
func Data(dataType, name string) Address { return Address{KindData, dataType, name} }

// Module returns the address of a module call.
func Module(name string) Address { return Address{Kind: KindModule, Name: name} }

// Variable returns the address of an input variable.
func Variable(name string) Address { return Address{Kind: KindVariable, Name: name} }

// Local returns the address of a local value.
func Local(name string) Address { return Address{Kind: KindLocal, Name: name} }

// Output returns the address of an output.
func Output(name string) Address { return Address{Kind: KindOutput, Name: name} }

// Exists reports whether the address names something.
func (a Address) Exists() bool { return a.Kind != 0 }

// IsResource reports whether the address is that of a managed resource.
func (a Address) IsResource() bool { return a.Kind == KindResource }

// IsResourceOf reports whether the address is that of a managed resource of a type.
func (a Address) IsResourceOf(resourceType string) bool {
	return a.Kind == KindResource && a.Type == resourceType
}

// IsBuiltIn reports whether the address is a built-in value that starts with a word, such as "path".
func (a Address) IsBuiltIn(word string) bool { return a.Kind == KindBuiltIn && a.Type == word }

// Provider returns the provider's name that a resource type starts with.
func (a Address) Provider() string {
	provider, _, _ := strings.Cut(a.Type, "_")
	return provider
}

func (a Address) String() string {
	switch a.Kind {
	case 0:
		return ""
	case KindData, KindEphemeral, KindAction:
		return prefixes[a.Kind] + "." + a.Type + "." + a.Name
	case KindModule, KindVariable, KindLocal, KindOutput:
		return prefixes[a.Kind] + "." + a.Name
	}
	if a.Name == "" { // self, or a type alone
		return a.Type
	}
	return a.Type + "." + a.Name
}

// Strings spells some addresses.
func Strings(addresses []Address) (spelled []string) {
	for _, address := range addresses {
		spelled = append(spelled, address.String())
	}
	return spelled
}

// FromWords reads the address at the start of a reference such as data.t.n.id,
// and returns how many words spell it. That is 0 if there are too few.
func FromWords(words ...string) (_ Address, length int) {
	if len(words) > 0 && words[0] == Self.Type {
		return Self, 1
	}
	if len(words) < 2 {
		return Address{}, 0
	}
	switch kind := kindOf(words[0]); kind {
	case KindResource, KindBuiltIn:
		return Address{kind, words[0], words[1]}, 2
	case KindData, KindEphemeral, KindAction:
		if len(words) < 3 {
			return Address{}, 0
		}
		return Address{kind, words[1], words[2]}, 3
	default:
		return Address{Kind: kind, Name: words[1]}, 2
	}
}

func kindOf(word string) Kind {
	switch word {
	case "each", "count", "path", "terraform", "tofu":
		return KindBuiltIn
	}
	for kind, prefix := range prefixes {
		if prefix != "" && prefix == word {
			return Kind(kind)
		}
	}
	return KindResource
}

// OfBlock returns the address of a top-level block, or the zero Address if it has none.
func OfBlock(kind string, labels []string) Address {
	switch {
	case len(labels) == 2 && kind == "resource":
		return Resource(labels[0], labels[1])
	case len(labels) == 2 && (kind == "data" || kind == "ephemeral" || kind == "action"):
		return Address{kindOf(kind), labels[0], labels[1]}
	case len(labels) == 1 && kind == "variable":
		return Variable(labels[0])
	case len(labels) == 1 && (kind == "module" || kind == "output"):
		return Address{Kind: kindOf(kind), Name: labels[0]}
	}
	return Address{}
}

// Parse reads an address that has no module path and no instance key.
func Parse(text string) (Address, bool) {
	words := strings.Split(text, ".")
	for _, word := range words {
		if !hclsyntax.ValidIdentifier(word) {
			return Address{}, false
		}
	}
	address, length := FromWords(words...)
	if length != len(words) {
		return Address{}, false
	}
	return address, true
}

// Move is a change of a resource's address within its module.
type Move struct{ From, To Address }

// Rename is the new name that an attribute gets when its resource moves to another type.
type Rename struct{ FromType, ToType, From, To string }

// CallPath leads from a root to a module, without instance keys, such as
// module.a.module.b. It is empty for the root itself.
type CallPath string

// Child returns the path of a call in the module.
func (p CallPath) Child(name string) CallPath { return CallPath(Absolute{p, Module(name)}.String()) }

// Contains reports whether another path is this one, or leads on from it.
func (p CallPath) Contains(other CallPath) bool {
	return p == "" || strings.HasPrefix(string(other)+".", string(p)+".")
}

// Names returns the names of the calls, from the root on.
func (p CallPath) Names() []string {
	return strings.Split("."+string(p), "."+prefixes[KindModule]+".")[1:]
}

// Absolute is an address as a root module sees it, with all its instances.
type Absolute struct {
	Call CallPath
	Address
}

func (a Absolute) String() string {
	if a.Call == "" {
		return a.Address.String()
	}
	return string(a.Call) + "." + a.Address.String()
}

var instanceKey = regexp.MustCompile(`\[("(\\.|[^"\\])*"|\d+)\]`)

// WithoutKeys drops the instance keys from an address as the engines print it.
func WithoutKeys(text string) string { return instanceKey.ReplaceAllString(text, "") }

// ParseAbsolute reads an address as the engines print it, and drops its instance keys.
func ParseAbsolute(text string) (Absolute, bool) {
	var call CallPath
	words := strings.Split(WithoutKeys(text), ".")
	for len(words) > 2 && words[0] == prefixes[KindModule] {
		call, words = call.Child(words[1]), words[2:]
	}
	address, length := FromWords(words...)
	return Absolute{call, address}, length == len(words)
}
