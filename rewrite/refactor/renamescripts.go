package refactor

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/script"
)

// scripts edits the commands that mean the renamed address, and names those that may.
func (r renaming) scripts() {
	x, dir := r.Deployments, r.Module.Dir
	var reasons []string
	places := map[string][]string{}
	for _, group := range x.ScriptsNaming(dir, r.from) {
		if group[0].IsType && r.from.Type == r.to.Type {
			continue
		}
		dirs, isCertain := x.ModulesMeantBy(dir, group[0])
		if len(dirs) > 0 && !slices.Contains(dirs, dir) && !group[0].NameIsOpen && x.IsInRepoOf(dir, group[0]) {
			continue
		}
		for _, m := range group {
			if reason := r.mention(m, dirs, isCertain); reason != "" {
				if places[reason] == nil {
					reasons = append(reasons, reason)
				}
				places[reason] = append(places[reason], x.PlaceOfMention(m))
			}
		}
	}
	for _, reason := range reasons {
		r.review(places[reason], reason)
	}
}

// mention edits an address if that is right, and returns what the user must check, or "". dirs holds the modules that it may mean.
func (r renaming) mention(m script.Mention, dirs []string, isCertain bool) string {
	x, from, to := r.Deployments, r.from.String(), r.to.String()
	file := x.ScriptOf(m)
	switch {
	case m.IsType:
		return "names the type " + r.from.Type + ", and would no longer match this resource; make that line match " + r.to.Type + " too"
	case m.NameIsOpen:
		return "builds an address that may be " + from + "; make it give " + to
	case !x.IsInRepoOf(r.Module.Dir, m):
		return "names " + from + ", and lies outside this module's repository; change it to " + to + " when it gets this change"
	case len(dirs) != 1 || x.DirOutside(m).IsModule:
		return "names " + from + ", perhaps of another module; change it to " + to + " if it means this one"
	case m.Role == script.MoveOperand:
		return "names " + from + " in a `state mv`; remove the command if every state has run it"
	case m.Role == script.NoArgument || file == nil || !r.MayEdit(file):
		return "names " + from + "; change it to " + to
	}
	r.f.EditIn(file, edit.Replace(file.Range(m.Start, m.Start+len(from)), to))
	switch {
	case m.Role == script.StateOperand:
		return "now names " + to + " in a command that ignores moved blocks; apply the rename in every state before that command runs again"
	case !isCertain:
		return "now names " + to + ", but tfmend cannot tell in which directory the command runs; check that it means this module"
	}
	return ""
}
