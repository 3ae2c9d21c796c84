package target

import "strings"

// Doubts says why the plans of a target may not be those of its deployment, as clauses with the next step.
func (t *Target) Doubts() (doubts []string) {
	if t.mayLackVarFiles() {
		doubts = append(doubts, "it was planned without "+strings.Join(t.UnreadVarFiles, " or ")+", and has changes pending. "+
			"Name its variable files in a root block, or set var_files = [] there if it needs none")
	}
	if t.plansOldCopy() {
		doubts = append(doubts, "Terragrunt does not notice a change behind a symlink, and plans its old copy. "+
			"Touch a file of the unit's source after the write, and plan by hand")
	}
	return doubts
}

// mayLackVarFiles reports whether the state seems to have been applied with other values than the
// defaults that it was planned with. A change that those cause in both plans can hide what a fix does.
func (t *Target) mayLackVarFiles() bool {
	before := t.Before.Plan
	return len(t.UnreadVarFiles) > 0 && before != nil && before.HasAnyState() && before.HasChanges()
}

func (t *Target) plansOldCopy() bool {
	var paths []string
	for _, result := range t.Modules {
		for _, change := range result.Changes {
			if !change.IsScript {
				paths = append(paths, change.Path)
			}
		}
	}
	return t.unit != nil && t.unit.MissesChanges(paths)
}
