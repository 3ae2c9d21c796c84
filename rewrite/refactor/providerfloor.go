package refactor

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// RaiseProviderFloor raises the module's constraint on a provider. It makes the finding manual
// if a constraint rules the version out, and review if the user may have to upgrade.
func RaiseProviderFloor(p *rewrite.Pass, f *rewrite.Finding, wanted deployment.ProviderVersion) {
	x, dir := p.Deployments, p.Module.Dir
	needs := "this fix needs " + wanted.Type + " " + wanted.Version
	if obstacle := x.ConstraintAgainst(dir, wanted); obstacle != "" {
		f.Raise(rewrite.GradeManual, f.At, needs+", which the constraint "+obstacle+" rules out; raise that constraint, and run again")
		return
	}
	if obstacle := x.InstalledConstraintAgainst(dir, wanted); obstacle != "" {
		f.Raise(rewrite.GradeManual, f.At, needs+", which the constraint "+obstacle+" rules out; upgrade that module, run `init -upgrade`, and run again")
		return
	}
	upgrade := func(why string) {
		f.NeedsUpgrade = true
		f.Raise(rewrite.GradeReview, f.At, needs+", and "+why+"; `init -upgrade` is next, and an upgrade can change a plan by itself")
	}
	major := deployment.ProviderVersion{Provider: wanted.Provider, Version: constraint.Major(wanted.Version)}
	older, unlocked := x.Locks(dir, wanted)
	switch {
	case older != "":
		upgrade("the lock file has " + older)
	case requires(x.Module(dir), major):
	case x.Roots(dir) == nil, slices.ContainsFunc(unlocked, func(root deployment.Root) bool { return !rootRequires(x, root, major) }):
		upgrade("no lock file shows which version is in use")
	}
	if f.NeedsUpgrade {
		if place := x.GeneratedConfiguration(dir, wanted.Provider); place != "" {
			f.Note("Terragrunt generates a provider block at " + place + ", which tfmend does not upgrade.")
		}
	}
	if raised := raisedProviderConstraint(p.Module, wanted); raised != nil && !requires(p.Module, wanted) {
		f.Optional = append(f.Optional, rewrite.OptionalEdit{Edit: raised, IfLeftOut: "the constraint on " + wanted.Type + " is not raised"})
		f.Advise("The fix raises the constraint on " + wanted.Type + ". If others use the module, that can be a breaking release.")
	}
}

func requires(m *module.Module, wanted deployment.ProviderVersion) bool {
	return slices.ContainsFunc(m.ConstraintsOn(wanted.Provider), func(value syntax.Expr) bool {
		text, _ := value.StringLiteral()
		return constraint.Requires(text, wanted.Version)
	})
}

func rootRequires(x *deployment.Index, root deployment.Root, wanted deployment.ProviderVersion) bool {
	return requires(x.Module(root.ModuleDir), wanted) || root.IsUnit && requires(x.Generated(x.UnitIn(root.Dir)).Module, wanted)
}

// raisedProviderConstraint returns nil for a module that lists no providers at all: its callers choose them.
func raisedProviderConstraint(m *module.Module, wanted deployment.ProviderVersion) edit.Edit {
	for _, value := range m.ConstraintsOn(wanted.Provider) {
		if text, isString := value.StringLiteral(); isString {
			return edit.SetValue(value, edit.Quoted(constraint.ProviderRaise(text, wanted.Version)))
		}
	}
	floor := edit.Quoted(">= " + wanted.Version)
	for _, name := range m.NamesOf(wanted.Provider) {
		if entries, _ := m.DeclarationsNamed(name); len(entries) > 0 {
			entry := entries[len(entries)-1].Value
			if _, isObject := entry.Object(); !isObject {
				return nil
			}
			return edit.AddMember(syntax.Body{Object: entry.Inner()}, edit.NewArgument(entry.File(), "version", floor, false))
		}
	}
	others := m.RequiredProviders("required_providers")
	if len(others) == 0 || m.ProviderNamed(wanted.Type) != wanted.Provider {
		return nil
	}
	list, code := others[0].Block, "{\nsource = "+edit.Quoted(wanted.String())+"\nversion = "+floor+"\n}"
	if _, isPlain := others[0].Value.StringLiteral(); isPlain { // as Terraform 0.12 needs it
		code = floor
	}
	return edit.AddMember(syntax.Body{Block: list}, edit.NewArgument(list.File, wanted.Type, code, false))
}
