package propose

import (
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms"
)

// selected takes the configuration files, nearest first. The suggested
// transforms are those of a group about which the user has said nothing.
func (r Request) selected(files []config.Config, rules []rewrite.Transform) (chosen, suggested []rewrite.Transform) {
	if r.CustomTransform != nil {
		return []rewrite.Transform{*r.CustomTransform}, nil
	}
	asked := slices.Concat(r.Only, r.With)
	for _, t := range transforms.All {
		if isNamed(t, r.Only) {
			asked = append(asked, t.AlsoSelects...)
		}
	}
	named := slices.Clone(asked)
	for _, file := range files {
		named = slices.AppendSeq(named, maps.Keys(file.Transforms))
	}
	for _, t := range transforms.Candidates(rules, named) {
		on, isSwitched := switchOf(t, files)
		switch {
		case isNamed(t, r.Skip):
		case isNamed(t, asked):
			chosen = append(chosen, t)
		case len(r.Only) > 0:
		case on, !isSwitched && !t.OptIn:
			chosen = append(chosen, t)
		case !isSwitched && t.Signs != nil:
			suggested = append(suggested, t)
		}
	}
	return chosen, suggested
}

// switchOf asks the nearest file that names a transform or its group.
func switchOf(t rewrite.Transform, files []config.Config) (on, isSwitched bool) {
	for _, file := range files {
		for _, name := range t.Names() {
			if on, isSwitched := file.Transforms[name]; isSwitched {
				return on, true
			}
		}
	}
	return false, false
}

func isNamed(t rewrite.Transform, names []string) bool {
	return slices.ContainsFunc(t.Names(), func(name string) bool { return slices.Contains(names, name) })
}

// isSuppressed asks for every name of the item's transform, so that all such comments count as used.
func isSuppressed(comments *config.Suppressions, item rewrite.Item, running []rewrite.Transform) (found bool) {
	if comments == nil {
		return false
	}
	for _, name := range running[slices.IndexFunc(running, func(t rewrite.Transform) bool { return t.Name == item.Transform })].Names() {
		found = comments.Suppressed(name, item.Place.Start) || found
	}
	return found
}

// withWholeGroups adds each group whose transforms are all among the names.
func withWholeGroups(names []string) []string {
	for _, group := range slices.Backward(transforms.Groups()) { // a pack comes before its group
		if !slices.ContainsFunc(transforms.Members(group), func(member string) bool { return !slices.Contains(names, member) }) {
			names = append(names, group)
		}
	}
	return names
}

func (p *Proposer) signs() (signs []syntax.Needle) {
	for _, s := range p.inUse {
		for _, t := range s.suggested {
			signs = append(signs, t.Signs...)
		}
	}
	return eachOnce(signs)
}

// maxSuggestionTries bounds the modules that a run loads only for a suggestion.
const maxSuggestionTries = 25

// Suggestion returns one finding of a transform that did not run and whose group
// the user may want. A sign in a comment or in excluded code gives none.
func (p *Proposer) Suggestion() (_ rewrite.Item, found bool) {
	if p.request.OnlyNew {
		return rewrite.Item{}, false
	}
	dirs := slices.DeleteFunc(slices.Sorted(slices.Values(p.Tree.Signed)), p.leavesOut)
	for _, dir := range dirs[:min(len(dirs), maxSuggestionTries)] {
		for _, t := range p.settings.at(dir).suggested {
			onlyLooks := Choices{Transform: &t, Accepts: func(rewrite.Item) bool { return false }}
			if items := p.run(dir, terms{Choices: onlyLooks}).Items; len(items) > 0 {
				items[0].Place.Path = p.Tree.Show(items[0].Place.Path)
				return items[0], true
			}
		}
	}
	return rewrite.Item{}, false
}
