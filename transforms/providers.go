package transforms

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// NullProvider removes the declarations of a null provider that nothing uses.
var NullProvider = providerRemoval("null")

// TemplateProvider does the same for the template provider.
var TemplateProvider = providerRemoval("template")

// providerRemoval is the transform for one of RetiredProviders.
func providerRemoval(provider string) rewrite.Transform {
	return rewrite.Transform{
		Name:  provider + "-provider",
		OptIn: true, // and without needles, since only the code that Terragrunt generates may name the provider
		Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
			if found = guardRemovals(p, provider); found != nil {
				return found // the declarations follow in a later pass
			}
			for _, name := range p.Module.LocalNames(provider) {
				places, removals := declarationsOf(p.Module, name)
				if places == nil {
					continue
				}
				if holder := holderOf(p, provider, name); holder != "" {
					found = append(found, rewrite.Notice(places[0], "The "+provider+" provider stays, because "+holder+"."))
					continue
				}
				f := rewrite.ReviewUntilPlanned(places[0], "nothing uses the "+provider+" provider", removals...)
				f.Title = "removes its declarations; every state must have applied the migration first, which --verify checks"
				f.RemovesProviders = []string{provider}
				found = append(found, f)
			}
			// An engine installs the provider of a resource that has no declaration too.
			if users := p.Module.ProviderUsers(provider); found == nil && users != nil {
				found = append(found, rewrite.Notice(users[0].Header, "The "+provider+" provider stays, because "+module.AddressOf(users[0]).String()+" uses it."))
			}
			return append(found, joinedDeclarations(p, provider)...)
		},
	}
}

// guardRemovals removes the guards that fix --without-moved has left, if plans will judge that.
func guardRemovals(p *rewrite.Pass, provider string) (found []rewrite.Finding) {
	if p.Options.WithoutMoved { // no state is converted in the run that writes the guards
		return nil
	}
	for _, guard := range deployment.Guards(p.Module, move.OldType) {
		if guard.From.Provider() != provider {
			continue
		}
		f := rewrite.ReviewUntilPlanned(guard.Block.Header, "this guard keeps the "+provider+" provider in use", edit.RemoveBlock(guard.Block))
		f.Title, f.RemovesGuard = "removes it, if plans show that every state is converted", true
		if !p.Options.Verified {
			f.Raise(rewrite.GradeManual, f.At, "without this guard, a state that is not converted would plan a destroy; `tfmend fix --verify --only "+provider+"-provider` checks every state and removes it")
		}
		found = append(found, f)
	}
	return found
}

// joinedDeclarations tells of the declarations that Terragrunt adds to the module.
func joinedDeclarations(p *rewrite.Pass, provider string) (found []rewrite.Finding) {
	var places []string
	for _, joined := range p.Deployments.Joined(p.Module.Dir) {
		_, declarations := joined.ProviderPlaces(provider)
		places = append(places, declarations...)
	}
	if places == nil || len(p.Module.Files()) == 0 {
		return nil
	}
	slices.Sort(places)
	return []rewrite.Finding{rewrite.Notice(p.Module.Files()[0].Range(0, 0), "Terragrunt adds a declaration of the "+provider+" provider to this module, at "+
		strings.Join(slices.Compact(places), " and ")+". Remove it there once nothing uses the provider, and every state has applied the migration.")}
}

// holderOf says what may need the provider, or returns "": the module, a local one
// below that uses it or will go on asking for it, or a remote one that is handed it.
func holderOf(p *rewrite.Pass, provider, name string) (holder string) {
	index := p.Deployments
	for _, joined := range index.Joined(p.Module.Dir) {
		if uses, _ := joined.ProviderPlaces(provider); uses != nil {
			return "the code that Terragrunt adds at " + uses[0] + " uses it"
		}
	}
	_, anyRemote := index.AnyBelow(p.Module, func(m *module.Module) bool {
		holder = useOf(p, m, provider)
		if holder == "" && m != p.Module && !index.IsInScope(m.Dir) && len(m.RequiredProviders("configuration_aliases")) > 0 {
			holder = index.Show(m.Dir) + " may ask for it, and lies outside the given paths"
		}
		return holder != ""
	})
	if holder == "" && anyRemote && len(passings(p.Module, name)) > 0 {
		return "it is passed on, and a module below is remote"
	}
	return holder
}

func useOf(p *rewrite.Pass, m *module.Module, provider string) string {
	for _, kind := range []string{"resource", "data", "check"} {
		if faults := m.FaultsIn(kind, provider+"_"); len(faults) > 0 {
			return p.Deployments.Show(faults[0].Path) + " cannot be read, and may use it"
		}
	}
	users := m.ProviderUsers(provider)
	if m != p.Module && p.Options.Verified && p.RunsIn(provider+"-provider", m.Dir) {
		users = deployment.Unguarded(m, users)
	}
	if len(users) > 0 {
		return module.AddressOf(users[0]).String() + " in " + p.Deployments.Show(users[0].File.Path) + " uses it"
	}
	quoted := `"` + provider + `"`
	if tests := append(m.TestBlocks("mock_provider", quoted), m.TestBlocks("provider", quoted)...); tests != nil {
		return "the test " + p.Deployments.Show(tests[0].File.Path) + " configures it"
	}
	return ""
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

// declarationsOf returns where a module declares, configures or passes a provider, and the edits that remove that.
func declarationsOf(m *module.Module, name string) (places []hcl.Range, removals []edit.Edit) {
	remove := func(at hcl.Range, removal edit.Edit) {
		places, removals = append(places, at), append(removals, removal)
	}
	entries, blocks := m.DeclarationsNamed(name)
	for _, entry := range entries {
		remove(entry.NameRange, edit.RemoveArg(entry))
	}
	for _, b := range blocks {
		remove(b.Header, edit.RemoveBlock(b))
	}
	for _, item := range passings(m, name) {
		if passed, _ := item.Key.Arg.Value.Object(); len(passed) == 1 {
			remove(item.Key.Range(), edit.RemoveArg(item.Key.Arg))
		} else {
			remove(item.Key.Range(), edit.RemoveItem(item))
		}
	}
	return places, removals
}
