package module

import (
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

// IsNullProvider reports whether a source is hashicorp/null, at any host.
func IsNullProvider(source string) bool {
	source = "/" + strings.ToLower(source)
	return source == "/null" || strings.HasSuffix(source, "/hashicorp/null")
}
