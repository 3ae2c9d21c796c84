package move

import (
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
)

// KeepsNulls is the first null provider that stores empty triggers, and keys whose value is null.
var KeepsNulls = deployment.ProviderVersion{Provider: module.ParseProvider("null"), Version: "3.2.0"}

// oldProvider grades triggers that an old provider may have stored otherwise than they are written.
func (mv *mover) oldProvider() {
	if mv.r.Ignores(mv.argument) || !mv.triggers.Exists() || mv.triggers.IsNull() {
		return
	}
	if !mv.mayBeEmpty() && mv.pass.Types.Of(mv.triggers).Element().NotNull || mv.isAlwaysReplaced() {
		return
	}
	if older := mv.pass.Deployments.OlderProvider(mv.pass.Module.Dir, KeepsNulls); older != "" {
		mv.RaiseUntilPlanned(mv.r.Header, "the null provider is held at "+older+", and before "+KeepsNulls.Version+
			" it stores neither empty triggers nor a null value. If these have either, the move replaces the resource. Upgrade the provider and apply first"+mv.howToFindOut())
	}
}
