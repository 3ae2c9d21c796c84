package status

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/shell"
	"github.com/tfmend/tfmend/rewrite/target"
)

// AskStep is the step after a fix that migrates: status, with what the user has told that fix.
func AskStep(proposer *propose.Proposer, selection target.Selection) Step {
	c := &code{proposer: proposer, selection: selection}
	return c.withPlanArgs(Step{"See what each deployment needs now.", c.tfmend(nil, append([]string{"status"}, c.workspaceFlag()...)...), byHand})
}

// PlanStep is the step after any other fix, which takes effect with the next apply.
func PlanStep(proposer *propose.Proposer, proposal propose.Proposal, selection target.Selection, isProven bool) Step {
	program := "terraform"
	if changed := proposer.ChangedModules(proposal); len(changed) > 0 {
		program = cmp.Or(proposer.ChosenProgram(changed[0].Dir), string(proposer.Deployments.Engine(changed[0].Dir)))
	}
	if isProven {
		args, reminder := withoutValues(selection.PlanArgs)
		return Step{"Apply the change in each root that it reaches." + reminder, shell.Line(append([]string{program, "apply"}, args...)...), byHand}
	}
	switch {
	case proposal.Applies(func(item rewrite.Item) bool { return item.NeedsUpgrade }):
		return Step{"Upgrade the providers in each root that the change reaches, and then read its plan.", shell.Line(program, "init", "-upgrade"), byHand}
	case proposal.Applies(func(item rewrite.Item) bool { return item.NeedsInit }):
		return Step{"Install the modules in each root that the change reaches, and then read its plan.", shell.Line(program, "init"), byHand}
	}
	return Step{"Read the plan of each root that the change reaches.", shell.Line(program, "plan"), byHand}
}

func (c *code) workspaceFlag() []string {
	if c.selection.Workspaces == nil {
		return nil
	}
	return []string{"--workspace", strings.Join(c.selection.Workspaces, ",")}
}

// withPlanArgs ends one of tfmend's commands with the user's arguments for the plan.
func (c *code) withPlanArgs(step Step) Step {
	args, reminder := withoutValues(c.selection.PlanArgs)
	if step.Why += reminder; args != nil {
		step.Command += " -- " + shell.Line(args...)
	}
	return step
}

var setsVariable = regexp.MustCompile(`^--?var(=|$)`)

// withoutValues leaves out the -var options, whose values may be secret. If there are any, the reminder says so.
func withoutValues(args []string) (kept []string, reminder string) {
	for i, arg := range args {
		if !setsVariable.MatchString(arg) && (i == 0 || strings.TrimLeft(args[i-1], "-") != "var") {
			kept = append(kept, arg)
		}
	}
	if len(kept) < len(args) {
		reminder = " Add your -var options."
	}
	return kept, reminder
}

// backupFile returns a name that is free, and that the usual .gitignore leaves out.
func backupFile(t *target.Target) string {
	stem := "tfmend-" + cmp.Or(t.Workspace, deployment.DefaultWorkspace)
	if t.DataDir != "" {
		stem += "-" + strings.TrimLeft(filepath.Base(t.DataDir), ".")
	}
	for n, name := 2, stem; ; n, name = n+1, stem+"."+strconv.Itoa(n) {
		path := filepath.Join(t.Dir, name+".tfstate.backup")
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// convertStep backs a state up, and converts that copy. Under set -C, a second run of the command cannot overwrite the backup.
func (c *code) convertStep(t *target.Target, when urgency) Step {
	dir, backup, convert := c.proposer.Tree.Show(t.Dir), shell.Word(c.proposer.Tree.Show(backupFile(t))), "tfmend state"
	if t.DataDir != "" { // remote modules are installed there
		convert = "TF_DATA_DIR=" + shell.Word(t.DataDir) + " " + convert
	}
	if dir != "." {
		convert += " " + shell.Word(dir)
	}
	return Step{"Merge the code first, since the old code would recreate what is converted. Then back up each state, and convert it. The backup holds secrets, so keep it out of git.",
		"(set -C; " + c.command(t, "state", "pull") + " > " + backup + ") && " + convert + " < " + backup + " | " + c.command(t, "state", "push", "-"), when}
}

// forgetTemplates spells the removal of the template provider's data sources from a state, which needs no provider.
func (c *code) forgetTemplates(t *target.Target) string {
	return c.command(t, "state", "list") + ` | grep -E '(^|\.)data\.template_' | while read -r address; do ` + c.command(t, "state", "rm") + ` "$address"; done`
}

// initWithoutTemplatesStep is init for a root that needs the template provider for its state alone. No command
// runs while the lock file lists a provider that is not installed, so that file is put aside for a moment.
func (c *code) initWithoutTemplatesStep(t *target.Target, isDeclared bool) Step {
	lock := filepath.Join(c.proposer.Tree.Show(t.Dir), ".terraform.lock.hcl")
	aside, init := lock+".aside", c.command(t, "init")
	wayOut := shell.Line("mv", lock, aside) + " && { " + c.forgetTemplates(t) + "; " + shell.Line("mv", aside, lock) + "; } && " + init
	if isDeclared {
		wayOut = c.tfmend(nil, "fix", "--only", "template-provider") + " && " + wayOut
	}
	return Step{"Initialise it. Where the template provider cannot be installed, as on Apple silicon, this first takes its data sources out of the state with `state rm`.",
		init + " || { " + wayOut + "; }", initialise}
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
		if !c.proposer.Tree.Covers(dir) && !slices.Contains(paths, c.proposer.Tree.Show(dir)) {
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
