// Package schema says what the common providers' schemas say about an attribute.
// It reads a generated table, one line at a time and only when asked, and runs no provider.
package schema

import (
	_ "embed"
	"slices"
	"sort"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
)

//go:generate go run ../../golden/schemas table.tsv

// table has sorted lines of a key, a tab and a Block in JSON. The line "versions" names the providers.
//
//go:embed table.tsv
var table string

// Kind is the outermost part of an attribute's type.
type Kind string

// The kinds. The zero Kind is that of an attribute that takes any type, or that tfmend does not know.
const (
	String Kind = "string"
	Number Kind = "number"
	Bool   Kind = "bool"
	Map    Kind = "map"
	List   Kind = "list" // or a set
	Object Kind = "object"
)

// Block is a type of resource or data source, a nested block, or an object. A nil Block knows no attribute.
type Block struct {
	Kinds        map[Kind][]string `json:"kinds,omitempty"`
	OfStrings    []string          `json:"ofStrings,omitempty"` // the maps and lists whose elements are strings
	Blocks       []string          `json:"blocks,omitempty"`    // what is written as a nested block
	Nested       map[string]string `json:"nested,omitempty"`    // the key of what describes a block's or an object's attributes
	Single       []string          `json:"single,omitempty"`    // the nested blocks of which there is one at most
	Required     []string          `json:"required,omitempty"`
	ReadOnly     []string          `json:"readOnly,omitempty"`
	Sensitive    []string          `json:"sensitive,omitempty"`
	Deprecated   []string          `json:"deprecated,omitempty"`
	IsDeprecated bool              `json:"isDeprecated,omitempty"` // as a whole
	// HoldsSensitive says that an attribute is sensitive here or at any depth below.
	HoldsSensitive bool `json:"holdsSensitive,omitempty"`
}

// Attribute is an attribute or a nested block. The zero Attribute is one that tfmend does not know.
type Attribute struct {
	IsKnown, IsBlock, IsSensitive, IsDeprecated bool
	IsSingle, IsReadOnly                        bool

	Kind      Kind
	OfStrings bool
	Nested    *Block // the attributes of its objects or blocks
}

var blocks memo.Map[string, *Block]

// Key returns the start of the line about a resource or a data source.
func Key(address addr.Address) string {
	address.Name = "*"
	return address.String()
}

// ProviderKey is Key for the block of one of HashiCorp's providers.
func ProviderKey(provider string) string { return "provider." + provider }

// OfProvider returns the schema of a provider's own block, or nil.
func OfProvider(provider string) *Block { return read(ProviderKey(provider)) }

// Of returns the schema of a resource or a data source, or nil if the table lacks its type.
func Of(address addr.Address) *Block { return read(Key(address)) }

func read(key string) *Block {
	return blocks.Get(key, func() (block *Block) {
		decode(key, &block)
		return block
	})
}

// firstLineFrom bisects the table's bytes, so that no run has to split it.
func firstLineFrom(prefix string) string {
	lineAround := func(at int) string {
		line, _, _ := strings.Cut(table[strings.LastIndexByte(table[:at], '\n')+1:], "\n")
		return line
	}
	return lineAround(sort.Search(len(table), func(at int) bool { return lineAround(at) >= prefix }))
}

// Attribute returns what the schema says about a name.
func (b *Block) Attribute(name string) (a Attribute) {
	if b == nil {
		return a
	}
	for kind, names := range b.Kinds {
		if slices.Contains(names, name) {
			a.IsKnown, a.Kind = true, kind
		}
	}
	a.IsBlock, a.IsSensitive, a.OfStrings = slices.Contains(b.Blocks, name), slices.Contains(b.Sensitive, name), slices.Contains(b.OfStrings, name)
	a.IsDeprecated, a.IsSingle, a.IsReadOnly = slices.Contains(b.Deprecated, name), slices.Contains(b.Single, name), slices.Contains(b.ReadOnly, name)
	if key := b.Nested[name]; key != "" {
		a.Nested = read(key)
	}
	return a
}

// At follows a path of names through nested blocks and objects. With none, it returns the block itself.
func (b *Block) At(names []string) Attribute {
	a := Attribute{IsKnown: b != nil, IsBlock: true, Nested: b}
	for _, name := range names {
		a = a.Nested.Attribute(name)
	}
	return a
}

// Lookup follows attribute names into a resource or a data source, as far as its schema describes them.
// What lies in a sensitive or a deprecated attribute is so too.
func Lookup(address addr.Address, names ...string) (a Attribute) {
	a.Nested = Of(address)
	if a.Nested == nil && len(names) > 0 {
		return supplement(address, names[0])
	}
	a.IsKnown, a.IsDeprecated = a.Nested != nil, a.Nested != nil && a.Nested.IsDeprecated
	for _, name := range names {
		inner := a.Nested.Attribute(name)
		if a.Nested == nil || a.Kind == Map && !inner.IsKnown { // the name is a key
			continue
		}
		inner.IsSensitive, inner.IsDeprecated = inner.IsSensitive || a.IsSensitive, inner.IsDeprecated || a.IsDeprecated
		a = inner
	}
	return a
}
