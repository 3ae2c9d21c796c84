package target

import "strings"

// Doubts says why the plans of a target may not be those of its deployment, as clauses with the next step.
func (t *Target) Doubts() (doubts []string) {
	if t.UnreadVarFiles != nil {
		doubts = append(doubts, "no plan used "+strings.Join(t.UnreadVarFiles, " or ")+". "+
			"Name each variable file in a root block, or --exclude one that no deployment uses")
	}
	switch changed := t.changedFiles(); {
	case t.unit == nil:
	case t.unit.MissesTemplateChanges(changed):
		doubts = append(doubts, "the fix changes the template that its stack copies, and the plans are of the old copy. "+
			"Run `terragrunt stack generate` after the write, and plan by hand")
	case t.unit.MissesChanges(changed):
		doubts = append(doubts, "Terragrunt does not notice a change behind a symlink, and plans its old copy. "+
			"Touch a file of the unit's source after the write, and plan by hand")
	}
	return doubts
}

func (t *Target) changedFiles() (paths []string) {
	for _, result := range t.Modules {
		for _, change := range result.Changes {
			if !change.IsScript {
				paths = append(paths, change.Path)
			}
		}
	}
	return paths
}
