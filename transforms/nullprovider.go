package transforms

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// NullProvider removes the declarations of a null provider that nothing uses.
var NullProvider = rewrite.Transform{
	Name:    "null-provider",
	Needles: []string{"null"},
	OptIn:   true,
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		m := p.Module
		for _, name := range m.LocalNames("null") {
			if declarations := nullDeclarations(m, name); declarations != nil && !usesNull(m) && !passesNull(p, name) {
				found = append(found, declarations...)
			}
		}
		return found
	},
}

// usesNull also holds if a block that might use the provider cannot be read.
func usesNull(m *module.Module) bool {
	users := append(m.Blocks("resource", "null_"), m.Blocks("data", "null_")...)
	for _, check := range m.Blocks("check", "null_") {
		users = append(users, check.Nested("data")...)
	}
	return len(m.FaultsIn("resource", "null_"))+len(m.FaultsIn("data", "null_"))+len(m.FaultsIn("check", "null_")) > 0 ||
		len(m.TestBlocks("mock_provider", `"null"`))+len(m.TestBlocks("provider", `"null"`)) > 0 ||
		slices.ContainsFunc(users, func(b *syntax.Block) bool { return module.AddressOf(b).Provider() == "null" })
}

// passesNull reports whether a module below may need the provider: a local one
// that uses it or will go on asking for it, or a remote one that is handed it.
func passesNull(p *rewrite.Pass, name string) bool {
	needs, anyRemote := p.Deployments.AnyBelow(p.Module, func(below *module.Module) bool {
		keepsAsking := !p.Deployments.IsInScope(below.Dir) && len(below.RequiredProviders("configuration_aliases")) > 0
		return below != p.Module && (usesNull(below) || keepsAsking)
	})
	return needs || anyRemote && len(passings(p.Module, name)) > 0
}

// passings returns the entries of providers arguments that hand the provider on.
func passings(m *module.Module, name string) (items []syntax.Item) {
	for _, call := range m.Blocks("module", "providers") {
		passed, _ := call.Get("providers").Object()
		items = append(items, slices.DeleteFunc(passed, func(item syntax.Item) bool { return providerName(item.Value) != name })...)
	}
	return items
}

// providerName allows for null, which parses as the value.
func providerName(e syntax.Expr) string {
	name, _, _ := strings.Cut(strings.Trim(e.Text(), `"`), ".")
	return name
}

func nullDeclarations(m *module.Module, name string) []rewrite.Finding {
	var places []hcl.Range
	var removals []edit.Edit
	remove := func(at hcl.Range, removal edit.Edit) {
		places, removals = append(places, at), append(removals, removal)
	}
	for _, entry := range m.RequiredProviders(name) {
		if entry.Name == name {
			remove(entry.NameRange, edit.RemoveArg(entry))
		}
	}
	for _, b := range m.Blocks("provider", name) {
		if slices.Equal(b.Labels, []string{name}) {
			remove(b.Header, edit.RemoveBlock(b))
		}
	}
	for _, item := range passings(m, name) {
		if passed, _ := item.Key.Arg.Value.Object(); len(passed) == 1 {
			remove(item.Key.Range(), edit.RemoveArg(item.Key.Arg))
		} else {
			remove(item.Key.Range(), edit.RemoveItem(item))
		}
	}
	if places == nil {
		return nil
	}
	f := rewrite.Review(places[0], "nothing uses the null provider, so its declarations go; every state must have applied the move first, or its next plan can fail", removals...)
	return []rewrite.Finding{f}
}
