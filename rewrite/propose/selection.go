package propose

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/transforms"
)

// selected takes the switches of the configuration file. The suggested
// transforms are those of a group about which the user has said nothing.
func (r Request) selected(switched map[string]bool) (chosen, suggested []rewrite.Transform, _ error) {
	if r.CustomTransform != nil {
		return []rewrite.Transform{*r.CustomTransform}, nil, nil
	}
	for _, name := range slices.Concat(r.Only, r.With, r.Skip) {
		if err := CheckName(name); err != nil {
			return nil, nil, err
		}
	}
	asked := slices.Concat(r.Only, r.With)
	for _, t := range transforms.All {
		if isNamed(t, r.Only) {
			asked = append(asked, t.AlsoSelects...)
		}
	}
	for _, t := range transforms.All {
		on, isSwitched := switched[t.Name]
		if !isSwitched {
			on, isSwitched = switched[t.Group]
		}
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
	return chosen, suggested, nil
}

func isNamed(t rewrite.Transform, names []string) bool {
	return slices.Contains(names, t.Name) || t.Group != "" && slices.Contains(names, t.Group)
}

// CheckName returns an error, with a suggestion, unless a transform or a group has the name.
func CheckName(name string) error {
	known := transforms.NamesAndGroups()
	if slices.Contains(known, name) {
		return nil
	}
	return fmt.Errorf("there is no transform %q.%s `tfmend list` shows them all", name, suggest.Hint(name, known))
}

// isSuppressed asks for both names, so that both comments count as used.
func isSuppressed(comments *config.Suppressions, item rewrite.Item) bool {
	byName := comments.Suppressed(item.Transform, item.Place.Start)
	group := transforms.GroupOf(item.Transform)
	return group != "" && comments.Suppressed(group, item.Place.Start) || byName
}

// withWholeGroups adds each group whose transforms are all among the names.
func withWholeGroups(names []string) []string {
	for _, group := range transforms.Groups() {
		if !slices.ContainsFunc(transforms.Members(group), func(member string) bool { return !slices.Contains(names, member) }) {
			names = append(names, group)
		}
	}
	return names
}

func (p *Proposer) signs() (signs []string) {
	for _, s := range p.settings {
		for _, t := range s.suggested {
			signs = append(signs, t.Signs...)
		}
	}
	slices.Sort(signs)
	return slices.Compact(signs)
}

// maxSuggestionTries bounds the modules that a run loads only for a suggestion.
const maxSuggestionTries = 25

// Suggestion returns one finding of a transform that did not run and whose group
// the user may want. A sign in a comment or in excluded code gives none.
func (p *Proposer) Suggestion() (_ rewrite.Item, found bool) {
	if len(p.Tree.Signed) == 0 {
		return rewrite.Item{}, false
	}
	changed, _ := p.changedSince() // Propose has reported its error
	dirs := slices.DeleteFunc(slices.Sorted(slices.Values(p.Tree.Signed)), func(dir string) bool {
		return p.Excludes(dir) || changed != nil && !changed[dir]
	})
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
