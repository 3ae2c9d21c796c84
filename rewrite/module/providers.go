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
	source = "/" + strings.ToLower(source)
	return source == "/"+name || strings.HasSuffix(source, "/hashicorp/"+name)
}

// LocalNames returns the names by which the module knows one of HashiCorp's providers.
func (m *Module) LocalNames(provider string) (names []string) {
	sources := m.ProviderSources(provider)
	if _, isSet := sources[provider].StringLiteral(); !isSet {
		names = append(names, provider)
	}
	for name, source := range sources {
		if text, _ := source.StringLiteral(); IsHashiCorpProvider(text, provider) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// ProviderConstraints returns the version constraints on one of HashiCorp's providers.
func (m *Module) ProviderConstraints(provider string) (values []syntax.Expr) {
	for _, name := range m.LocalNames(provider) {
		for _, entry := range m.RequiredProviders(name) {
			if _, isPlain := entry.Value.StringLiteral(); entry.Name == name && isPlain {
				values = append(values, entry.Value)
			} else if entry.Name == name {
				values = append(values, entry.Value.Field("version"))
			}
		}
		for _, b := range m.Blocks("provider", name) {
			if slices.Equal(b.Labels, []string{name}) {
				values = append(values, b.Get("version"))
			}
		}
	}
	return slices.DeleteFunc(values, func(value syntax.Expr) bool { return !value.Exists() })
}
