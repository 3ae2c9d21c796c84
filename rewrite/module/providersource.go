package module

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Provider is a source address without its host, in lower case.
type Provider struct{ Namespace, Type string }

// ParseProvider reads a source address. A type alone is one of HashiCorp's.
func ParseProvider(source string) Provider {
	parts := strings.Split("hashicorp/"+strings.ToLower(source), "/")
	return Provider{parts[len(parts)-2], parts[len(parts)-1]}
}

func (p Provider) String() string { return p.Namespace + "/" + p.Type }

// ProviderNamed returns the provider that a local name stands for.
func (m *Module) ProviderNamed(name string) Provider {
	source, _ := m.ProviderSources(name)[name].StringLiteral()
	return ParseProvider(cmp.Or(source, name))
}

// ProviderOfBlock returns the provider of a resource, a data source or a provider block.
func (m *Module) ProviderOfBlock(d *Decl) Provider {
	if d.Kind == "provider" {
		return m.ProviderNamed(d.Labels[0])
	}
	return m.ProviderNamed(cmp.Or(ProviderOf(d.Get("provider")), d.Address.Provider()))
}

// NamesOf returns the names by which the module knows a provider.
func (m *Module) NamesOf(provider Provider) (names []string) {
	candidates := []string{provider.Type}
	for _, entry := range m.RequiredProviders(provider.Type) {
		candidates = append(candidates, entry.Name)
	}
	slices.Sort(candidates)
	return slices.DeleteFunc(slices.Compact(candidates), func(name string) bool { return m.ProviderNamed(name) != provider })
}

// ConstraintsOn returns the version constraints on a provider.
func (m *Module) ConstraintsOn(provider Provider) (values []syntax.Expr) {
	for _, name := range m.NamesOf(provider) {
		entries, blocks := m.DeclarationsNamed(name)
		for _, entry := range entries[max(0, len(entries)-1):] { // an override takes the place of an entry
			if _, isPlain := entry.Value.StringLiteral(); isPlain {
				values = append(values, entry.Value)
			} else {
				values = append(values, entry.Value.Field("version"))
			}
		}
		for _, b := range blocks {
			values = append(values, b.Get("version"))
		}
	}
	return slices.DeleteFunc(values, func(value syntax.Expr) bool { return !value.Exists() })
}

// ProviderConfigurations returns the provider blocks, each with its overrides. They have no address.
func (m *Module) ProviderConfigurations() (found []*Decl) {
	for _, b := range m.Blocks("provider") {
		base := slices.IndexFunc(found, (&Decl{Block: b}).IsSameConfiguration)
		switch {
		case len(b.Labels) != 1:
		case base >= 0 && m.File(b.File.Path).Override:
			found[base].All = append(found[base].All, b)
		default:
			found = append(found, &Decl{Block: b, All: []*syntax.Block{b}})
		}
	}
	return found
}

// IsSameConfiguration reports whether two provider blocks have one name and one alias.
func (d *Decl) IsSameConfiguration(other *Decl) bool {
	alias, _ := d.Block.Get("alias").StringLiteral()
	otherAlias, _ := other.Block.Get("alias").StringLiteral()
	return slices.Equal(d.Labels, other.Labels) && alias == otherAlias
}
