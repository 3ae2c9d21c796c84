package module

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// RequiredProviders returns the entries of required_providers in the terraform
// blocks that hold a word.
func (m *Module) RequiredProviders(word string) (entries []*syntax.Arg) {
	for _, b := range m.Blocks("terraform", word, "required_providers") {
		for _, required := range b.Nested("required_providers") {
			entries = append(entries, required.Args...)
		}
	}
	return entries
}

// ProviderSources is RequiredProviders as a source for each local name.
func (m *Module) ProviderSources(word string) map[string]syntax.Expr {
	sources := map[string]syntax.Expr{}
	for _, entry := range m.RequiredProviders(word) {
		sources[entry.Name] = entry.Value.Field("source")
	}
	return sources
}

// ProviderOf returns the local name in a reference to a provider configuration, or "".
func ProviderOf(e syntax.Expr) string {
	if _, steps := e.Path(); steps != nil {
		return steps[0].Name
	}
	text, _ := e.StringLiteral()
	name, _, _ := strings.Cut(text, ".")
	return name
}

// IsHashiCorpProvider reports whether a source is that of one of HashiCorp's providers, at any host.
func IsHashiCorpProvider(source, name string) bool {
	return ParseProvider(source) == ParseProvider(name)
}

// LocalNames returns the names by which the module knows one of HashiCorp's providers.
func (m *Module) LocalNames(provider string) []string { return m.NamesOf(ParseProvider(provider)) }

// DeclarationsNamed returns the entries of required_providers and the provider blocks with a local name.
func (m *Module) DeclarationsNamed(name string) (entries []*syntax.Arg, blocks []*syntax.Block) {
	entries = slices.DeleteFunc(m.RequiredProviders(name), func(entry *syntax.Arg) bool { return entry.Name != name })
	blocks = slices.DeleteFunc(m.Blocks("provider", name), func(b *syntax.Block) bool { return !slices.Equal(b.Labels, []string{name}) })
	return entries, blocks
}

// ProviderDeclarations is DeclarationsNamed for every name of one of HashiCorp's providers.
func (m *Module) ProviderDeclarations(provider string) (entries []*syntax.Arg, blocks []*syntax.Block) {
	for _, name := range m.LocalNames(provider) {
		namedEntries, namedBlocks := m.DeclarationsNamed(name)
		entries, blocks = append(entries, namedEntries...), append(blocks, namedBlocks...)
	}
	return entries, blocks
}

// ProviderUsers returns the resources and data sources whose type is a provider's, also those in check blocks.
func (m *Module) ProviderUsers(provider string) []*syntax.Block {
	prefix := provider + "_"
	users := append(m.Blocks("resource", prefix), m.Blocks("data", prefix)...)
	for _, check := range m.Blocks("check", prefix) {
		users = append(users, check.Nested("data")...)
	}
	users = slices.DeleteFunc(users, func(b *syntax.Block) bool { return AddressOf(b).Provider() != provider })
	if len(users) == 0 {
		return nil
	}
	return users
}
