package status

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/target"
	"github.com/tfmend/tfmend/transforms"
)

// laterSteps returns the steps that can be foreseen to follow a deployment's next one.
func (c *code) laterSteps(t *target.Target, d Deployment, modules []*module.Module, left leftInState) []Step {
	var steps []Step
	fixers, _ := c.fixes(modules, func(name string) bool {
		return !transforms.RemovesProvider(name) && name != transforms.ScriptAddresses.Name
	})
	toGuard := c.toGuard(modules)
	if fixers != nil {
		steps = append(steps, c.migrateStep(d, modules))
	}
	if toGuard != nil {
		steps = append(steps, c.guardStep(toGuard), c.convertStep(t, convertLater))
	}
	if fixers != nil || left.undeclared {
		steps = append(steps, c.applyStep(t))
	}
	var removers []string
	for _, need := range d.Needs {
		isGuarded := need.Provider == "null" && (toGuard != nil || c.hasGuards(modules))
		if need.Declared != nil || isGuarded {
			removers = append(removers, need.Provider+"-provider")
		}
	}
	switch {
	case c.leavesWork(modules):
		steps = append(steps, c.checkStep())
	case left.remote == "" && len(left.generated) == 0:
		if removers != nil {
			_, dirs := c.fixes(modules, func(string) bool { return true })
			steps = append(steps, c.removeStep(removers, slices.Concat(dirs, toGuard)))
		}
		if slices.ContainsFunc(d.Needs, func(n Need) bool { return n.LockFile != "" }) && !c.remoteMayNeed(t) {
			steps = append(steps, c.lockFileStep(t))
		}
	}
	return slices.DeleteFunc(steps, func(s Step) bool { return s.urgency >= d.Next.urgency })
}

func (c *code) hasGuards(modules []*module.Module) bool {
	return slices.ContainsFunc(modules, func(m *module.Module) bool {
		return slices.ContainsFunc(c.results[m.Dir].Items, func(item rewrite.Item) bool { return item.RemovesGuard })
	})
}

// leavesWork reports whether a finding is manual with and without guards.
func (c *code) leavesWork(modules []*module.Module) bool {
	return slices.ContainsFunc(modules, func(m *module.Module) bool {
		return slices.ContainsFunc(c.withGuards(m.Dir).Items, func(item rewrite.Item) bool { return item.Grade == rewrite.GradeManual })
	})
}

// checklistOf orders the steps that are left, and keeps the first of those that are alike.
func checklistOf(steps []Step) (checklist []Step) {
	slices.SortStableFunc(steps, func(a, b Step) int { return int(b.urgency - a.urgency) })
	seen := map[Step]bool{}
	for _, step := range steps {
		if step.IsLeft() && !seen[step] {
			seen[step], checklist = true, append(checklist, step)
		}
	}
	return checklist
}

func (c *code) removeStep(removers, dirs []string) Step {
	return c.withPlanArgs(Step{"Remove the declarations of the providers that nothing needs, and any guards.",
		c.tfmend(dirs, "fix", "--verify", "--only", strings.Join(removers, ",")), dropDeclarations})
}

func (c *code) lockFileStep(t *target.Target) Step {
	why := "Drop the provider from the lock file, and commit that."
	if t.IsUnit { // its installed modules lie in Terragrunt's copy
		why += " If it stays, a remote module declares it."
	}
	return Step{why, c.command(t, "init"), dropFromLockFile}
}

func (c *code) checkStep() Step {
	return Step{"tfmend cannot migrate the rest, or your settings leave it out. This shows why.", c.tfmend(nil, "check", "--only", strings.Join(transforms.Migration(), ",")), byHand}
}

func (c *code) guardStep(dirs []string) Step {
	return Step{"Migrate the code with guards, since its engine cannot move between types.", c.tfmend(dirs, "fix", "--without-moved", "--only", transforms.NullResource.Name), guard}
}
