package transforms

import (
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/transforms/packs"
)

// Legacy is the group of the transforms that bring old code to a current engine.
const Legacy = "legacy"

// Groups returns the names of the groups. A pack is a group too.
func Groups() []string { return append([]string{Legacy, packs.Group}, Members(packs.Group)...) }

// NamesAndGroups returns every name by which a user can choose built-in transforms.
var NamesAndGroups = sync.OnceValue(func() []string {
	names := append(Names(), Groups()...)
	for _, pack := range packs.All {
		names = append(names, pack.RuleNames()...)
	}
	return slices.Clip(names)
})

// Members returns the names of a group's transforms, or of its packs.
func Members(group string) (names []string) {
	for _, t := range All {
		if t.Group == group {
			names = append(names, t.Name)
		}
	}
	for _, pack := range packs.All {
		switch group {
		case packs.Group:
			names = append(names, pack.Name)
		case pack.Name:
			names = pack.RuleNames()
		}
	}
	return names
}

// GroupOf returns the group of a transform of All, or "".
func GroupOf(name string) string {
	for _, t := range All {
		if t.Name == name {
			return t.Group
		}
	}
	return ""
}

// Candidates returns, in the order in which they run, the transforms that some names may
// select: those of All, a user's rules, and the rules of each pack that a name leads to.
func Candidates(rules []rewrite.Transform, names []string) []rewrite.Transform {
	// A rule sees code that a current engine loads, and its blocks before a built-in fix takes them away.
	all := slices.Insert(slices.Clone(All), 1+slices.Index(Names(), OldSyntax.Name), rules...)
	for _, pack := range packs.All {
		if slices.ContainsFunc(names, pack.IsNamedBy) {
			all = append(all, pack.Transforms()...)
		}
	}
	return all
}

// Explain returns the page of a transform, a rule or a group in Markdown, or "" for an unknown name.
func Explain(name string, rules []rewrite.Transform) string {
	page, members := Page(name), ""
	for _, t := range Candidates(rules, []string{name}) {
		switch {
		case t.Name == name:
			return t.Page
		case t.Pack == name:
			page = "# " + name + "\n\nThe upgrades of the " + name + " provider. `tfmend explain " + packs.Group + "` says how they are graded.\n"
			fallthrough
		case t.Group == name && t.Pack == "":
			members += "- `" + t.Name + "`: " + t.Summary + "\n"
		}
	}
	if members == "" {
		return page
	}
	return page + "\n## Transforms\n\n" + members
}
