package status

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/shell"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/transforms"
)

// Step is something that is left to do. The zero Step is nothing.
type Step struct {
	Why     string
	Command string // for a POSIX shell, from the working directory; "" if no command helps

	urgency urgency
}

// IsLeft reports whether there is anything to do.
func (s Step) IsLeft() bool { return s.urgency != done }

// urgency orders the steps of all deployments: each must wait for those above it.
type urgency int

const (
	done urgency = iota
	byHand
	dropFromLockFile
	dropDeclarations
	mendScripts
	readState
	apply
	convertLater // what guard will leave
	initialise
	guard
	migrate
	convert // until then, no plan can prove a fix
	leaveOldEngine
)

func (c *code) nextStep(t *target.Target, d Deployment, modules []*module.Module, left leftInState) Step {
	needs := func(holds func(Need) bool) bool { return slices.ContainsFunc(d.Needs, holds) }
	fixers, toFix := c.fixes(modules, func(name string) bool { return !transforms.RemovesProvider(name) })
	removers, toClean := c.fixes(modules, transforms.RemovesProvider)
	var template Need
	if at := slices.IndexFunc(d.Needs, func(n Need) bool { return n.Provider == "template" }); at >= 0 {
		template = d.Needs[at]
	}
	switch {
	case d.Unknown == "" && d.Needs != nil && t.PredatesLockFile():
		return Step{"Initialise it with this engine, which cannot plan without a lock file.", c.command(t, "init"), leaveOldEngine}
	case left.guarded:
		return c.convertStep(t, convert)
	case toFix != nil && !slices.Equal(fixers, []string{transforms.ScriptAddresses.Name}):
		return c.migrateStep(d, modules)
	case c.toGuard(modules) != nil:
		return c.guardStep(c.toGuard(modules))
	case t.Unit() != nil && t.Unit().MissingFrom != "":
		generate := shell.Line("terragrunt", "stack", "generate", "--working-dir", c.proposer.Tree.Show(t.Unit().MissingFrom))
		return Step{"Generate the units of the stack, so that their states can be read.", generate, initialise}
	case t.Before.Failure != nil && t.Before.Failure.NotInitialised && !t.IsUnit && template.LockFile != "" && template.Code == nil:
		return c.initWithoutTemplatesStep(t, template.Declared != nil)
	case t.Before.Failure != nil && t.Before.Failure.NotInitialised, t.ModuleDir != "" && !c.proposer.Deployments.IsInUse(t.Deployment):
		return Step{"Initialise it, so that its state can be read. If it is not a root, exclude it.", c.command(t, "init"), initialise}
	case t.Before.Failure != nil && t.Before.Failure.Remedy != "":
		return Step{t.Before.Failure.Remedy + ".", "", readState}
	case d.Unknown != "" && t.Before.Failure != nil:
		return Step{"Find out why its state cannot be read.", c.command(t, "state", "list"), readState}
	case d.Unknown != "":
		return Step{"Check its state yourself, or exclude it.", "", byHand}
	case c.lacksNewProvider(t, modules):
		return Step{"Install the provider that the fixes brought in.", c.command(t, "init"), initialise}
	case template.State != nil && template.Code == nil && template.LockFile == "" && left.remote == "" && !t.IsUnit && c.proposer.Deployments.HasLockFile(t.Dir):
		return Step{"Take the template provider's data sources out of the state, since that provider is not installed.", c.forgetTemplates(t), initialise}
	case left.undeclared:
		return c.applyStep(t)
	case toClean != nil:
		return c.removeStep(removers, toClean)
	case len(left.generated) > 0:
		return Step{"Take the provider out of what Terragrunt generates at " + left.generated[0] + ".", "", byHand}
	case needs(func(n Need) bool { return n.LockFile != "" && len(n.Code)+len(n.Declared)+len(n.State) == 0 }) && !c.remoteMayNeed(t):
		return c.lockFileStep(t)
	case needs(func(n Need) bool { return len(n.Code)+len(n.Declared) > 0 }):
		return c.checkStep()
	case left.remote != "":
		return Step{"Upgrade " + left.remote + ", whose code is not in this repository, to a release without the provider, and apply that.", "", byHand}
	case d.Needs != nil:
		return Step{"A remote module may still declare the provider. This shows which.", c.command(t, "providers"), byHand}
	}
	return Step{}
}

// proofFlags asks for a proof unless it is known that there can be none. One
// unknown state must not cost the others theirs, since the command fixes them all.
func (c *code) proofFlags(d Deployment, modules []*module.Module) []string {
	switch {
	case c.addsProvider(modules), !c.anyIsReadable:
		return nil
	case d.Unknown != "":
		return []string{"--verify", "--allow-unproven"}
	}
	return []string{"--verify"}
}

func (c *code) migrateStep(d Deployment, modules []*module.Module) Step {
	fixers, dirs := c.fixes(modules, func(name string) bool { return !transforms.RemovesProvider(name) })
	only := []string{transforms.NullResource.Name}
	for _, name := range fixers {
		if group := cmp.Or(transforms.GroupOf(name), name); !slices.Contains(only, group) {
			only = append(only, group)
		}
	}
	proof := c.proofFlags(d, modules)
	args := slices.Concat([]string{"fix"}, proof, []string{"--only", strings.Join(only, ",")})
	if proof == nil {
		return Step{"Migrate the code.", c.tfmend(dirs, args...), migrate}
	}
	return c.withPlanArgs(Step{"Migrate the code.", c.tfmend(dirs, append(args, c.workspaceFlag()...)...), migrate})
}

func (c *code) applyStep(t *target.Target) Step {
	args, reminder := withoutValues(t.Args)
	why := "Apply the migration in a change of its own." + reminder
	if t.UnreadVarFiles != nil && engine.VariableFiles(t.Args) == nil {
		why += " Add -var-file if it needs " + strings.Join(t.UnreadVarFiles, " or ") + "."
	}
	for _, move := range transforms.NullResource.Moves {
		if place := c.proposer.Deployments.Scripts(t.Dir, move.From).FirstTarget; place != "" {
			why += " Until then, the -target at " + place + " can fail."
		}
	}
	return Step{why, c.command(t, append([]string{"apply"}, args...)...), apply}
}

func (c *code) scriptStep(scripts []rewrite.Mention) Step {
	if scripts == nil {
		return Step{}
	}
	var modules []*module.Module
	for _, result := range c.inOrder() {
		modules = append(modules, c.proposer.Deployments.Module(result.Dir))
	}
	mender := transforms.ScriptAddresses.Name
	if _, dirs := c.fixes(modules, func(name string) bool { return name == mender }); dirs != nil {
		return Step{"Change the old addresses in the scripts.", c.tfmend(dirs, "fix", "--only", mender), mendScripts}
	}
	return Step{"Change the old addresses in the scripts. tfmend cannot tell how these lines use them.", "", byHand}
}

// addsProvider reports whether a fix brings in a provider, so that no plan can follow it without init.
func (c *code) addsProvider(modules []*module.Module) bool {
	return slices.ContainsFunc(modules, func(m *module.Module) bool {
		return slices.ContainsFunc(rewrite.Applied(c.results[m.Dir].Items), func(item rewrite.Item) bool { return item.AddsProviders != nil })
	})
}

func (c *code) lacksNewProvider(t *target.Target, modules []*module.Module) bool {
	return !t.IsUnit && slices.ContainsFunc(transforms.SuccessorProviders, func(provider string) bool {
		return !c.proposer.Deployments.LockedVersion(t.Dir, module.ParseProvider(provider)).Exists() &&
			slices.ContainsFunc(modules, func(m *module.Module) bool { return m.ProviderUsers(provider) != nil })
	})
}

// remoteMayNeed reports whether init would keep a provider for the sake of a remote module.
func (c *code) remoteMayNeed(t *target.Target) bool {
	return c.proposer.Deployments.InstalledModulesNeed(t.Deployment, transforms.RetiredProviders)
}
