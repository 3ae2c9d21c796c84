package status

import (
	"cmp"
	"regexp"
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
	initialise
	migrate
	leaveOldEngine
)

func (c *code) nextStep(t *target.Target, d Deployment, modules []*module.Module, left leftInState) Step {
	needs := func(holds func(Need) bool) bool { return slices.ContainsFunc(d.Needs, holds) }
	fixers, toFix := c.fixes(modules, func(name string) bool { return !transforms.RemovesProvider(name) })
	removers, toClean := c.fixes(modules, transforms.RemovesProvider)
	switch {
	case d.Unknown == "" && d.Needs != nil && t.PredatesLockFile():
		return Step{"Initialise it with this engine, which cannot plan without a lock file.", c.command(t, "init"), leaveOldEngine}
	case toFix != nil && !slices.Equal(fixers, []string{transforms.ScriptAddresses.Name}):
		return c.migrateStep(fixers, toFix, c.proofFlags(d, modules))
	case t.Unit() != nil && t.Unit().MissingFrom != "":
		generate := shell.Line("terragrunt", "stack", "generate", "--working-dir", c.proposer.Tree.Show(t.Unit().MissingFrom))
		return Step{"Generate the units of the stack, so that their states can be read.", generate, initialise}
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
	case left.undeclared:
		return c.applyStep(t)
	case toClean != nil:
		return Step{"Remove the declarations of the providers that nothing needs.", c.tfmend(toClean, "fix", "--verify", "--only", strings.Join(removers, ",")), dropDeclarations}
	case len(left.generated) > 0:
		return Step{"Take the provider out of what Terragrunt generates at " + left.generated[0] + ".", "", byHand}
	case needs(func(n Need) bool { return n.LockFile != "" && len(n.Code)+len(n.Declared)+len(n.State) == 0 }) && !c.remoteMayNeed(t):
		why := "Drop the provider from the lock file."
		if t.IsUnit { // its installed modules lie in Terragrunt's copy
			why += " If it stays, a remote module declares it."
		}
		return Step{why, c.command(t, "init"), dropFromLockFile}
	case needs(func(n Need) bool { return len(n.Code)+len(n.Declared) > 0 }):
		return Step{"tfmend cannot migrate the rest, or your settings leave it out. This shows why.", c.tfmend(nil, "check", "--only", strings.Join(transforms.Migration(), ",")), byHand}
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

func (c *code) migrateStep(fixers, dirs, proofFlags []string) Step {
	args := append([]string{"fix"}, proofFlags...)
	only := []string{transforms.NullResource.Name}
	for _, name := range fixers {
		if group := cmp.Or(transforms.GroupOf(name), name); !slices.Contains(only, group) {
			only = append(only, group)
		}
	}
	return Step{"Migrate the code.", c.tfmend(dirs, append(args, "--only", strings.Join(only, ","))...), migrate}
}

// applyStep leaves out the -var options, whose values may be secret.
func (c *code) applyStep(t *target.Target) Step {
	why, args := "Apply the migration in a change of its own.", []string{"apply"}
	for i, arg := range t.Args {
		if !setsVariable.MatchString(arg) && (i == 0 || strings.TrimLeft(t.Args[i-1], "-") != "var") {
			args = append(args, arg)
		}
	}
	if len(args) <= len(t.Args) {
		why += " Add your -var options."
	}
	if t.UnreadVarFiles != nil && engine.VariableFiles(t.Args) == nil {
		why += " Add -var-file if it needs " + strings.Join(t.UnreadVarFiles, " or ") + "."
	}
	return Step{why, c.command(t, args...), apply}
}

var setsVariable = regexp.MustCompile(`^--?var(=|$)`)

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
		return !c.proposer.Deployments.LockedVersion(t.Dir, provider).Exists() &&
			slices.ContainsFunc(modules, func(m *module.Module) bool { return m.ProviderUsers(provider) != nil })
	})
}

// remoteMayNeed reports whether init would keep a provider for the sake of a remote module.
func (c *code) remoteMayNeed(t *target.Target) bool {
	return c.proposer.Deployments.InstalledModulesNeed(t.Deployment, transforms.RetiredProviders)
}

// tfmend spells a command for the user's paths, and for any of dirs that lie outside them.
func (c *code) tfmend(dirs []string, args ...string) string {
	request := c.proposer.Request()
	if request.Engine != "" {
		args = append(args, "--engine", request.Engine)
	}
	for _, glob := range request.Exclude {
		args = append(args, "--exclude", glob)
	}
	paths := request.Paths
	for _, dir := range dirs {
		if !c.proposer.Tree.Covers(dir) {
			paths = slices.Concat(paths, request.PathsOrDefault()[len(paths):], []string{c.proposer.Tree.Show(dir)})
		}
	}
	return shell.Line(slices.Concat([]string{"tfmend"}, args, paths)...)
}

// command spells one of the engine's commands for a deployment.
func (c *code) command(t *target.Target, args ...string) string {
	var line string
	if t.NeedsWorkspace && args[0] != "init" {
		line += "TF_WORKSPACE=" + shell.Word(t.Workspace) + " "
	}
	if t.DataDir != "" {
		line += "TF_DATA_DIR=" + shell.Word(t.DataDir) + " "
	}
	dir := c.proposer.Tree.Show(t.Dir)
	switch {
	case t.IsUnit && t.Program != "":
		return line + shell.Line(slices.Concat([]string{"terragrunt", "run", "--tf-path", t.Program, "--working-dir", dir, "--"}, args)...)
	case t.IsUnit:
		return line + shell.Line(slices.Concat([]string{"terragrunt", "run", "--working-dir", dir, "--"}, args)...)
	case dir == ".":
		return line + shell.Line(append([]string{t.Program}, args...)...)
	}
	return line + shell.Line(append([]string{t.Program, "-chdir=" + dir}, args...)...)
}
